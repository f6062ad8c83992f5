"""Life 1.06: one `x y` pair a line. Lists of pairs from spreadsheets and programs read likewise."""

import re
from collections.abc import Iterator

import numpy as np

from lifegame.engine.exchange import runs
from lifegame.engine.rule import LIFE
from lifegame.formats.canvas import Canvas, too_far
from lifegame.formats.digits import codes_of, numbers_in, spelled
from lifegame.formats.document import Document
from lifegame.formats.life105 import read_comment
from lifegame.formats.limits import MAX_COORDINATE
from lifegame.formats.line_formats import body_chunks, marker
from lifegame.formats.notes import Notes, Reading
from lifegame.formats.text import Text, quoted
from lifegame.jobs import Job

find = marker(rb"#Life *1\.06")

_PAIR = rb"[-+]?\d++(?:[ \t]*+[,;][ \t]*+|[ \t]++)[-+]?\d++"
_PAIR_LINE = re.compile(rb"^[ \t]*+%s[ \t]*+$" % _PAIR, re.MULTILINE)
_PAIRS = re.compile(rb"(?:[\s\[({,]*+%s[ \t]*+(?:[\])}]|\n))*+[\s\])},]*+" % _PAIR)
_COLUMNS = re.compile(
    rb"(?:\s++|#.*+|~~~)*+"
    rb'(?:"?(?:(?P<xy>x\W++y)|(?P<yx>y\W++x|row\W++col(?:umn)?))"?[ \t]*+\n'
    rb"|\w++ *+= *+(?=[\[({]))?",
    re.IGNORECASE,
)
_SAMPLE = 1 << 16
_BATCH = 1 << 15


def find_list(data: bytes, start: int, stop: int) -> int | None:
    """Pairs with no opening line count only if the text is nothing else, and is no 0/1 matrix."""
    columns = _COLUMNS.match(data, start, stop)
    if not columns:
        return None
    sample = data[columns.end() : min(stop, columns.end() + _SAMPLE)]
    pairs = _PAIRS.match(sample)
    if not pairs or (pairs.end() < _SAMPLE - 100 and sample[pairs.end() :].strip(b"~\n")):
        return None
    numbers = re.findall(rb"-?\d+", pairs[0])
    is_named = columns["xy"] or columns["yx"]
    is_matrix = set(numbers) <= {b"0", b"1"} or any(re.match(rb"0\d", n) for n in numbers)
    return start if numbers and (is_named or (len(numbers) >= 6 and not is_matrix)) else None


def read(text: Text, start: int) -> Job[Reading]:
    return _reading_pairs(Notes(text), start, text.line_at(start).end, swapped=False)


def read_list(text: Text, start: int) -> Job[Reading]:
    notes, columns = Notes(text), _COLUMNS.match(text.data, start)
    assert columns
    if not (columns["xy"] or columns["yx"]):
        notes.notice("The numbers were read as the x and y of live cells.")
    return _reading_pairs(notes, start, columns.end(), swapped=bool(columns["yx"]))


def _reading_pairs(notes: Notes, start: int, end: int, swapped: bool) -> Job[Reading]:
    text = notes.text
    canvas = Canvas(text)
    unfinished = b""  # of a list so long that its one line comes in several chunks
    for offset, chunk in body_chunks(text, end, _PAIR_LINE, lambda line: read_comment(notes, line)):
        end, offset, chunk = offset + len(chunk), offset - len(unfinished), unfinished + chunk
        valid = _PAIRS.match(chunk)
        assert valid
        chunk, unfinished = chunk[: valid.end()], chunk[valid.end() :]
        if b"\n" in unfinished or len(unfinished) > 100:
            cause = f"{quoted(unfinished.splitlines()[0])} is not a cell's x and y."
            raise text.error(offset + len(chunk), cause)
        numbers, places = numbers_in(chunk)
        for place in places[np.abs(numbers) > MAX_COORDINATE][:1]:
            raise too_far(text, offset + place)
        x, y = numbers.reshape(-1, 2).T[:: -1 if swapped else 1].copy()
        canvas.add_runs(offset, x, y, np.ones_like(x))
        yield text.progress(offset)
    return notes.reading(canvas.pattern(), start, end)


def write(document: Document) -> Iterator[bytes]:
    rule = document.pattern.rule
    yield b"#Life 1.06\n" + (b"" if rule == LIFE else f"#R {rule}\n".encode())
    for x, y, length in runs(document.pattern):
        ends = np.cumsum(length)
        for first in range(0, int(ends[-1]), _BATCH):
            cell = np.arange(first, min(first + _BATCH, int(ends[-1])))
            run = np.searchsorted(ends, cell, side="right")
            pairs = np.column_stack((x[run] + length[run] - (ends[run] - cell), y[run]))
            yield spelled(pairs.ravel(), np.tile(codes_of(b" \n"), len(cell)))
