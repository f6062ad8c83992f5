"""The errors and warnings that carry a sentence for the user."""


class LifeError(Exception):
    """Something cannot be done. The message is a sentence that names the cause."""


class InputError(LifeError, ValueError):
    """A file, a text or an argument is not what it must be."""


class TooLargeError(LifeError):
    """The work is past a limit, or does not fit under the memory cap."""


class LifeWarning(UserWarning):
    """The work was done, but not wholly as asked: something was left out or assumed."""
