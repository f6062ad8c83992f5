"""0/1 matrices with a row a line: CSV and its relatives, with or without titles and labels."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from lifegame.formats.document import Document
from lifegame.formats.limits import MAX_SIDE
from lifegame.formats.matrix_cells import DEAD, EMPTY, LIVE, NUMBER, WORD, Matrix, bare, kind_of
from lifegame.formats.notes import Notes, Reading
from lifegame.formats.rows import Pace, bands
from lifegame.formats.text import Line, Text
from lifegame.jobs import Job

_DELIMITERS = (b"\t", b";", b"|", b",")  # or else spaces
_CANDIDATE = re.compile(rb"^(?=.*[,;|\t ])(?=.*(?:[\dXxOoTF*#]|true|false)).+", re.MULTILINE)
_RULED = re.compile(rb"[-=+|: ]*+(?<=...)")
_DECIMAL_COMMA = re.compile(rb'("\d++),(\d++")')
_SAMPLE_ROWS = 4
_MOST_CANDIDATES = 20000


class _Layout(NamedTuple):
    delimiter: bytes | None
    start: int  # of the first row of cells
    label_columns: int


def find(data: bytes, start: int, stop: int) -> int | None:
    text = Text(data, "")
    for candidate in islice(_CANDIDATE.finditer(data, start, stop), _MOST_CANDIDATES):
        if _layout(text, candidate.start()):
            return candidate.start()
    return None


def read(text: Text, found: int) -> Job[Reading]:
    notes, matrix, pace = Notes(text), Matrix(text), Pace()
    layout = _layout(text, found)
    assert layout
    for above in islice(text.lines_before(found), 1):
        if _is_mostly_cells(_fields(above, layout.delimiter)):
            matrix.add(above.start, _fields(above, layout.delimiter)[layout.label_columns :])
    gaps: list[int] = []  # for each empty line, the number of rows above it
    end = layout.start
    for line in text.lines(layout.start):
        fields = _fields(line, layout.delimiter)[layout.label_columns :]
        if _is_ruled(line):
            pass
        elif len(fields) < 2 and not line.content.strip():
            gaps.append(len(matrix.rows))
        elif _continues(line, fields, is_adjacent=line.start == end):
            matrix.add(line.start, fields)
            end = line.end
        else:
            break
        if len(gaps) > 2 * MAX_SIDE:
            break
        if pace.is_due(line):
            yield text.progress(line.end)
    end = _settle_gaps(notes, matrix, gaps) or end
    if layout.label_columns:
        notes.notice("The first column was taken for labels, not cells.")
    cells = yield from matrix.drawing(notes)
    return notes.reading(cells, layout.start, end)


def write(document: Document) -> Iterator[bytes]:
    return bands(document.pattern, b"01", b",")


def _fields(line: Line, delimiter: bytes | None) -> list[bytes]:
    content = line.content
    if delimiter == b"|":
        content = content.strip().removeprefix(b"|").removesuffix(b"|")
    elif delimiter == b"," and b'"' in content:
        content = _DECIMAL_COMMA.sub(rb"\1.\2", content)
    elif delimiter is None:
        content = content.rstrip(b" ;,")
    return content.split(delimiter, MAX_SIDE + 1)


def _delimiter(line: Line) -> bytes | None:
    for delimiter in _DELIMITERS:
        # One at the very edge may be an indent or a terminator, with spaces between the values.
        if delimiter in line.content.strip(b" \t" + delimiter):
            return delimiter
    if len(line.content.split(None, 1)) > 1 and not re.search(rb"[,;|\t] *[,;|\t]", line.content):
        return None
    return next((each for each in _DELIMITERS if each in line.content), None)


def _is_ruled(line: Line) -> bool:
    return b"--" in line.content[:20] and bool(_RULED.fullmatch(line.content))


def _is_mostly_cells(fields: list[bytes]) -> bool:
    kinds = [kind_of(field) for field in fields[:100] if bare(field)]
    is_comment = bool(fields) and fields[0].startswith(b"#") and fields[0] != b"#"
    cells = kinds.count(DEAD) + kinds.count(LIVE)
    return cells > 1 and 2 * cells > len(kinds) and not is_comment and not _counts_up(fields)


def _continues(line: Line, fields: list[bytes], is_adjacent: bool) -> bool:
    """Whether a line is meant as a row, even if it is a damaged one."""
    kinds = set(map(kind_of, fields[:100]))
    if WORD not in kinds:
        return bool(fields)
    is_values = re.fullmatch(rb"[01\s,;|.]*+", line.content)
    return (
        bool(is_values)
        or _is_mostly_cells(fields)
        or (is_adjacent and kind_of(fields[0]) <= LIVE and b"#" not in fields[0])
    )


def _counts_up(fields: list[bytes]) -> bool:
    """Whether the fields number the rows or the columns."""
    numbers = [bare(field).rstrip(b":") for field in fields]
    if len(numbers) < 2 or not all(re.fullmatch(rb"-?\d{1,9}", number) for number in numbers):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(numbers)}
    return steps in ({1}, {-1}) and not set(numbers) <= {b"0", b"1"}


def _layout(text: Text, start: int) -> _Layout | None:
    """How the matrix that starts on this line is laid out, or None if none starts here."""
    first = text.line_at(start)
    delimiter = _delimiter(first)
    head = _fields(first, delimiter)
    kinds = [kind_of(field) for field in head[:100]]
    if len(head) < 2 or WORD in kinds[1:] or (set(kinds[1:]) == {EMPTY} and kinds[0] > LIVE):
        return None
    if delimiter is None and not re.search(rb"(?i)\d|true|false|\b[TF] [TF]\b", first.content):
        return None  # a picture
    lines = islice(text.lines(start), 4 * _SAMPLE_ROWS)
    sample = [line for line in lines if line.content.strip(b" ") and not _is_ruled(line)]
    rows = [(line, _fields(line, delimiter)) for line in sample[:_SAMPLE_ROWS]]
    below = [fields for _, fields in rows[1:]]
    if not below or not _could_be_row(below[0]):
        is_alone = WORD not in kinds and NUMBER not in kinds and (len(head) > 2 or not below)
        return _Layout(delimiter, start, 0) if is_alone else None

    has_corner = kinds[0] in (EMPTY, WORD) and [bare(field) for field in head[1:]] == [b"0", b"1"]
    is_header = (
        _counts_up(head)
        or _counts_up(head[1:])
        or (has_corner and kinds[0] == EMPTY and bare(below[0][0]) == b"0")
    )
    if is_header:
        rows = rows[1:]
    elif set(kinds[1:]) <= {NUMBER, EMPTY} and NUMBER in kinds[1:] and len(head) != len(below[0]):
        return None  # a title, such as the matrix's size
    labels = [fields[0] for _, fields in rows if _could_be_row(fields)]
    is_labelled = (
        all(kind_of(label) == WORD for label in labels)
        or _counts_up(labels)
        or (is_header and _has_label_column(head, below[0]))
        or _is_headed_as_index(text, start, delimiter, labels)
    )
    if kind_of(labels[0]) == WORD and not (is_labelled and len(labels) > 1):
        return None
    if not any(kind_of(field) <= LIVE for _, fields in rows for field in fields[is_labelled:100]):
        return None
    return _Layout(delimiter, rows[0][0].start, int(is_labelled))


def _could_be_row(fields: list[bytes]) -> bool:
    return len(fields) > 1 and WORD not in map(kind_of, fields[1:100])


def _has_label_column(header: list[bytes], row: list[bytes]) -> bool:
    return kind_of(header[0]) in (EMPTY, WORD) or len(row) == len(header) + 1


def _is_headed_as_index(
    text: Text, start: int, delimiter: bytes | None, labels: list[bytes]
) -> bool:
    """Row numbers 0 and 1 look like cells, so with two rows only the header can tell."""
    above = next(text.lines_before(start), None)
    if not above or [bare(label) for label in labels] != [b"0", b"1"]:
        return False
    header, row = _fields(above, delimiter), _fields(text.line_at(start), delimiter)
    if len(header) < 2 or not bare(header[-1]):
        return False
    is_indented = delimiter is None and above.content.startswith(b" ")
    is_named = bare(header[0]).lower() in (b"", b"index", b"row", b"id", b"y")
    return (is_named and len(header) == len(row)) or (is_indented and len(header) == len(row) - 1)


def _settle_gaps(notes: Notes, matrix: Matrix, gaps: list[int]) -> int | None:
    """Decide what empty lines and rows mean. Returns where a second matrix starts, if one does."""
    if matrix.spells_dead_cells:
        # Where dead cells are written out, a row of nothing is only spacing.
        is_blank = [not row.strip(bytes([EMPTY])) for _, row in matrix.rows]
        last = max(y for y, blank in enumerate(is_blank) if not blank)
        matrix.rows = [row for row, blank in zip(matrix.rows, is_blank, strict=True) if not blank]
        if any(is_blank[:last]):
            notes.notice("Empty rows inside the matrix were skipped.")
            return None
    inner = sorted({gap for gap in gaps if 0 < gap < len(matrix.rows)})
    heights = {after - before for before, after in pairwise([0, *inner, len(matrix.rows)])}
    if inner and len(heights) == 1 and inner[0] > 1:
        second = matrix.rows[inner[0]][0]
        del matrix.rows[inner[0] :]
        return second
    if inner and heights != {1}:
        notes.notice("Empty lines inside the matrix were skipped.")
    return None
