"""What the formats share that open with a line of their own and then have one item a line."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from lifegame.formats.limits import MAX_PREAMBLE
from lifegame.formats.text import FENCE, Line, Text

# Given the data and a range in which to look, says where a pattern begins.
Finder: TypeAlias = Callable[[bytes, int, int], int | None]

_OPENING = rb"[ \t]*+(?i:\[M2\]|#Life +1\.0|#MCell)"
_NOT_AN_ITEM = re.compile(rb"^(?:%s|[ \t]*+[#~A-Za-z\x80-\xff]).*" % _OPENING, re.MULTILINE)
_ANOTHER_PATTERN = re.compile(rb"%s|%s|[ \t]*+x *=" % (_OPENING, FENCE))


def marker(opening: bytes) -> Finder:
    """A finder of lines that begin in a certain way."""
    line = re.compile(rb"^[ \t]*+" + opening, re.MULTILINE | re.IGNORECASE)

    def find(data: bytes, start: int, stop: int) -> int | None:
        match = line.search(data, start, stop)
        return match.start() if match else None

    return find


def ends_body(text: Text, line: Line, item: re.Pattern[bytes]) -> bool:
    """Whether a line that is no item comes after the pattern, or else is a fault inside it."""
    if opens_another(line):
        return True
    following = text.data[line.end : line.end + MAX_PREAMBLE]
    another = re.search(rb"(?m)^(?:%s)" % _ANOTHER_PATTERN.pattern, following)
    is_prose = re.match(rb"\s*(?:[A-Za-z]{2}|[AI] [a-z]|[\x80-\xff])", line.content)
    return bool(is_prose) and not item.search(following[: another.start() if another else None])


def opens_another(line: Line) -> bool:
    return bool(_ANOTHER_PATTERN.match(line.content))


def body_chunks(
    text: Text, start: int, item: re.Pattern[bytes], read_comment: Callable[[Line], None]
) -> Iterator[tuple[int, bytes]]:
    """The pattern's lines in chunks. Comments are handed over, and blanked so that offsets hold."""
    for offset, chunk in text.chunks(start):
        body = bytearray(chunk)
        for match in _NOT_AN_ITEM.finditer(chunk):
            line = Line(offset + match.start(), offset + match.end() + 1, match[0])
            if line.content.lstrip().startswith(b"#") and not opens_another(line):
                read_comment(line)
                body[match.start() : match.end()] = b" " * len(match[0])
                continue
            # A line that does not end the pattern stays in the chunk, for the reader to refuse.
            yield offset, bytes(body[: match.start() if ends_body(text, line, item) else None])
            return
        yield offset, bytes(body)
