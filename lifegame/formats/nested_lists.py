"""Matrices as programs print them: lists of lists, NumPy arrays, MATLAB's `[0 1; 1 0]`."""

import re

from lifegame.formats.limits import MAX_LINE
from lifegame.formats.matrix_cells import Matrix
from lifegame.formats.notes import Notes, Reading
from lifegame.formats.rows import Pace
from lifegame.formats.text import Line, Text, in_comment
from lifegame.jobs import Job

_OPEN, _CLOSE, _INSIDE = rb"[\[({]", rb"[\])}]", rb"[^\[\](){}]"
_GAP = rb"(?:[\s,]++|#.*+|//.*+)*+"
_VALUE = rb"""\s*+["']?(?:\d|true|false|[.*#ox]["'])"""
_START = re.compile(
    rb"(?P<outer>%(open)s%(gap)s)(?=%(open)s%(value)s)"
    rb"|^[ \t]*+(?=\[%(value)s%(inside)s*+\]%(gap)s\[%(value)s)"
    rb"|(?P<matlab>\[)(?=[ ,]*+[01][01 ,]*+[;\n][\s01,;]*+\])"
    % {b"open": _OPEN, b"gap": _GAP, b"value": _VALUE, b"inside": _INSIDE},
    re.IGNORECASE | re.MULTILINE,
)
_ROW = re.compile(rb"%s(%s{0,%d}+)%s%s" % (_OPEN, _INSIDE, MAX_LINE, _CLOSE, _GAP))
_MATLAB_ROW = re.compile(rb"([\d ,]{1,%d}+)[;\s]*+" % MAX_LINE)
_TWO_VALUES = re.compile(rb"[ ,]*+\d[ ,]++\d")
_FIELD = re.compile(rb"""["'] ["']|[^\s,]++""")


def find(data: bytes, start: int, stop: int) -> int | None:
    for match in _START.finditer(data, start, stop):
        # One value to a line in one pair of brackets is a flat list, whose shape is unknown.
        is_flat = match["matlab"] and not _TWO_VALUES.match(data, match.end())
        if not (is_flat or in_comment(data, match.start())):
            return match.start()
    return None


def read(text: Text, start: int) -> Job[Reading]:
    notes, matrix, pace = Notes(text), Matrix(text), Pace()
    opening = _START.match(text.data, start)
    assert opening
    end = opening.end()
    while row := (_MATLAB_ROW if opening["matlab"] else _ROW).match(text.data, end):
        matrix.add(end, _FIELD.findall(row[1]))
        end = row.end()
        if pace.is_due(Line(row.start(), end, row[1])):
            yield text.progress(end)
    after = text.data[end : end + 3]
    if after == b"...":
        matrix.add(end, [after])
    if opening["outer"] or opening["matlab"]:
        if not re.match(_CLOSE, after):
            raise text.error(end - (not after), "The list is cut short, or holds more than rows.")
        end += 1
    elif after.startswith(b"["):
        raise text.error(end, "The row is cut short.")
    cells = yield from matrix.drawing(notes)
    return notes.reading(cells, start, end)
