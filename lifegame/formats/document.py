"""A pattern with the words that travel with it."""

import re
from dataclasses import dataclass

from lifegame.engine.pattern import Pattern

_ESCAPE_SEQUENCE = r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"
_CONTROL = r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
_UNSAFE = re.compile(f"{_ESCAPE_SEQUENCE}|{_CONTROL}")
_SPACING = re.compile(r"[\t\n\r\u2028\u2029]")


def plain(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would take for a command."""
    return _UNSAFE.sub("", _SPACING.sub(" ", text))


@dataclass(frozen=True, slots=True)
class Document:
    """Its words are made plain here, so that no reader or writer has to remember to."""

    pattern: Pattern
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()  # a line each
    notices: tuple[str, ...] = ()  # sentences for the user on what reading assumed or left out

    def __post_init__(self) -> None:
        lines = (line for comment in self.comments for line in re.split(r"\r\n?|\n", comment))
        object.__setattr__(self, "name", plain(self.name).strip())
        object.__setattr__(self, "author", plain(self.author).strip())
        object.__setattr__(self, "comments", tuple(plain(line).rstrip() for line in lines))
        object.__setattr__(self, "notices", tuple(map(plain, self.notices)))
