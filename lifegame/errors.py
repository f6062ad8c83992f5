"""The errors and warnings that carry a sentence for the user."""

from types import UnionType


class LifeError(Exception):
    """Something cannot be done. The message is a sentence that names the cause."""


class InputError(LifeError, ValueError):
    """A file, a text or an argument is not what it must be."""


class WrongTypeError(InputError, TypeError):
    """An argument is of the wrong type."""


class TooLargeError(LifeError):
    """The work is past a limit, or does not fit under the memory cap."""


class LifeWarning(UserWarning):
    """The work was done, but not wholly as asked: something was left out or assumed."""


def check_type(value: object, wanted: type | UnionType, sentence: str) -> None:
    """The sentence says what is wanted, and is finished here: "identify takes a Pattern"."""
    if not isinstance(value, wanted):
        raise WrongTypeError(f"{sentence}, not {value!r:.40}.")
