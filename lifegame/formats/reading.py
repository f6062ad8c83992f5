"""Reading a pattern from a file, a stream or pasted text, whose content decides the format."""

import io
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lifegame.engine.rule import LIFE
from lifegame.errors import InputError, TooLargeError
from lifegame.formats import (
    apgcode,
    life105,
    life106,
    macrocell,
    matrix,
    mcell,
    nested_lists,
    plaintext,
    rle,
    rle_header,
)
from lifegame.formats.document import Document, plain
from lifegame.formats.limits import MAX_PREAMBLE
from lifegame.formats.line_formats import Finder
from lifegame.formats.markup import unwrapped
from lifegame.formats.notes import Reading
from lifegame.formats.text import FENCE, Text, decoded
from lifegame.formats.unpacking import unpacking
from lifegame.jobs import Job


class _Reader(NamedTuple):
    what: str
    find: Finder
    read: Callable[[Text, int], Job[Reading]]


# Formats that announce themselves are trusted above those known only by their look.
# Within a group, the pattern that comes first in the text wins.
_ANNOUNCED = (
    _Reader("RLE", rle_header.find_header, rle.read),
    _Reader("macrocell", macrocell.find, macrocell.read),
    _Reader("Life 1.06", life106.find, life106.read),
    _Reader("Life 1.05", life105.find, life105.read),
    _Reader("MCell", mcell.find, mcell.read),
)
_BY_LOOK = (
    (_Reader("list of cells", life106.find_list, life106.read_list),),
    (
        _Reader("matrix", matrix.find, matrix.read),
        _Reader("picture", plaintext.find, plaintext.read),
        _Reader("matrix", nested_lists.find, nested_lists.read),
        _Reader("RLE", rle_header.find_bare, rle.read),
    ),
    (_Reader("apgcode", apgcode.find, apgcode.read),),
)
_CONTROL = re.compile(rb"^[ \t]*+[!#].*|([\x00-\x08\x0e-\x1a\x1c-\x1f])", re.MULTILINE)
_SOMETHING = re.compile(rb"[^\s~]")
_RULE = re.compile(
    rb"\b(?!B3/?S23\b(?!:))B\d[\w-]{0,99}/S[\w:,*+-]{0,99}|\bHighLife\b", re.IGNORECASE
)


def reading_file(path: str | os.PathLike[str]) -> Job[Document]:
    origin = os.fspath(path)
    try:
        if "\0" in origin:
            raise FileNotFoundError
        with Path(path).open("rb") as file:
            return (yield from reading_stream(file, origin))
    except FileNotFoundError:
        raise InputError(f"{plain(origin)}: There is no such file.") from None
    except OSError as error:
        raise InputError(f"{plain(origin)}: It cannot be read. {error.strerror}.") from None


def reading_text(text: str | bytes, origin: str = "The text") -> Job[Document]:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return reading_stream(io.BytesIO(data), origin)


def reading_stream(stream: BinaryIO, origin: str) -> Job[Document]:
    origin = plain(origin)
    try:
        text = unwrapped(Text((yield from unpacking(stream, origin)), origin))
        found = _find(text.data, 0, len(text.data))
        if not found:
            raise InputError(f"{origin}: {_why_nothing(text.data)}")
        start, reader = found
        reading = yield from reader.read(text, start)
    except MemoryError:
        raise TooLargeError(f"{origin}: There is not enough memory to read it.") from None
    return _with_surroundings(text, reader.what, reading)


def _find(data: bytes, start: int, stop: int) -> tuple[int, _Reader] | None:
    stop = min(stop, start + MAX_PREAMBLE)
    for group in (_ANNOUNCED, *(() if _is_binary(data) else _BY_LOOK)):
        best = None
        for reader in group:
            # A finder needs to see a little of what follows a start, but not the whole file.
            offset = reader.find(data, start, min(stop, best[0] + 4096) if best else stop)
            if offset is not None and not (best and best[0] <= offset):
                best = offset, reader
        if best:
            return best
    return None


def _is_binary(data: bytes) -> bool:
    return any(_CONTROL.findall(data[:4096]))


def _why_nothing(data: bytes) -> str:
    if not data or data.isspace():
        return "It is empty."
    if _is_binary(data):
        return "It is binary data, not a pattern."
    return (
        "No pattern was recognised in the text. RLE, plaintext, Life 1.05 and 1.06, macrocell, "
        "MCell, apgcodes and 0/1 matrices can be read."
    )


def _with_surroundings(text: Text, what: str, reading: Reading) -> Document:
    """Tell the user about whatever else the text holds."""
    document, start, end = reading
    data = text.data
    before, after = _SOMETHING.search(data, 0, start), _SOMETHING.search(data, end)
    if not (before or after):
        return document
    first, last = text.line_number(start), text.line_number(max(start, end - 1))
    taken = f"the {what} on " + (f"lines {first} to {last}" if last > first else f"line {first}")
    other = (before and _find(data, 0, start)) or (after and _find(data, end, len(data)))
    notices = []
    if other:
        line = text.line_number(other[0])
        notices.append(f"There is a second pattern on line {line}; only {taken} was read.")
    elif what == "RLE" and not before and FENCE not in data[end:] and len(data) - end < 10**5:
        # What follows the ! of an RLE file is its author's commentary.
        remarks = map(decoded, data[end:].strip().split(b"\n"))
        document = replace(document, comments=(*document.comments, *remarks))
    else:
        notices.append(f"Read {taken}, and left out the text around it.")
    rule = _RULE.search(data, 0, start) or _RULE.search(data, end, end + MAX_PREAMBLE)
    if (
        rule
        and document.pattern.rule == LIFE
        and b"rule" not in data[start : start + 10**5][: end - start].lower()
    ):
        mention = decoded(rule[0]).rstrip(",:")
        notices.append(f"The text mentions {mention}, but the pattern was opened as Life.")
    return replace(document, notices=(*notices, *document.notices))
