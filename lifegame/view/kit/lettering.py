"""Measuring, shortening, wrapping and rendering text. All text is plain: nothing is markup."""

from bisect import bisect_right
from functools import lru_cache

import pygame

from lifegame.view.kit.style import Colour

_LONGEST_LINE = 400


def printable(text: str) -> str:
    """The text on one line, without what a font cannot take: controls and lone surrogates."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@lru_cache(maxsize=2048)
def shortened(text: str, font: pygame.Font, width: int) -> str:
    """As much of the text as fits the width, with an ellipsis if that is not all."""
    text = printable(text[:_LONGEST_LINE])
    if font.size(text)[0] <= width:
        return text
    return text[: _fitting(text, font, width - font.size("…")[0])].rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, font: pygame.Font, width: int, limit: int) -> tuple[str, ...]:
    """The text broken into at most `limit` lines. The last takes whatever is left."""
    lines: list[str] = []
    rest = printable(text[: _LONGEST_LINE * limit]).strip()
    while len(lines) < limit - 1:
        end = max(1, _fitting(rest[:_LONGEST_LINE], font, width))
        if end >= len(rest):
            break
        space = rest.rfind(" ", 0, end + 1)
        end = space if space > 0 else end
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return (*lines, rest) if rest else tuple(lines)


@lru_cache(maxsize=1024)
def rendered(text: str, font: pygame.Font, colour: Colour) -> pygame.Surface:
    # SDL refuses to render text that has no width, such as a lone combining mark.
    return font.render(text if font.size(text)[0] else " ", True, colour)


def _fitting(text: str, font: pygame.Font, width: int) -> int:
    """How many characters fit the width."""
    return bisect_right(range(1, len(text) + 1), width, key=lambda end: font.size(text[:end])[0])
