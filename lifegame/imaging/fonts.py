"""Fonts for pictures. They come with pygame_gui, so pictures look the same on every machine."""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

_BUNDLED = (
    "NotoSans-Bold.ttf",
    "FiraCode-Regular.ttf",
    "NotoSansJP-Bold.otf",
    "NotoSansSC-Bold.otf",
    "NotoSansKR-Bold.ttf",
    "NotoSansArabic-Bold.ttf",
    "NotoSansHebrew-Bold.ttf",
    "NotoSansGeorgian-Bold.ttf",
)
# Tried last, for symbols and scripts that those lack. Pillow looks in the system's font folders.
_SYSTEM = (
    "DejaVuSans.ttf",
    "NotoSansSymbols2-Regular.ttf",
    "seguisym.ttf",
    "Apple Symbols.ttf",
    "Arial Unicode.ttf",
)
_NO_SUCH_CHARACTER = "\U0010fffd"


def label_font(size: int) -> ImageFont.FreeTypeFont:
    """The font for plain labels."""
    return _font(_bundled("NotoSans-Regular.ttf"), size)


def bold_font(text: str, size: int) -> ImageFont.FreeTypeFont:
    """The first font that has every character of the text, or failing that the usual one."""
    return _font(_font_file_for(text) or _bundled(_BUNDLED[0]), size)


def can_draw(text: str) -> bool:
    return _font_file_for(text) is not None


@lru_cache(maxsize=64)
def _font_file_for(text: str) -> str | None:
    for file in (*map(_bundled, _BUNDLED), *_SYSTEM):
        try:
            font = _font(file, 24)
        except OSError:
            continue
        # Pillow cannot list a font's characters, but draws the same box for all that it lacks.
        box = bytes(font.getmask(_NO_SUCH_CHARACTER))
        if all(bytes(font.getmask(mark)) != box for mark in set(text) - {" "}):
            return file
    return None


@lru_cache(maxsize=32)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


def _bundled(name: str) -> str:
    package = find_spec("pygame_gui")  # found but not imported, which would start pygame
    return str(Path(package.origin).parent / "data" / name) if package and package.origin else name
