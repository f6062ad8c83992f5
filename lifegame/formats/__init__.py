"""Pattern files: one module a format, with reading.py and writing.py to choose among them."""

from lifegame.formats.document import Document, plain
from lifegame.formats.reading import reading_file, reading_stream, reading_text
from lifegame.formats.writing import (
    WRITERS,
    check_destination,
    to_rle,
    writing_file,
    writing_stream,
)

__all__ = [
    "WRITERS",
    "Document",
    "check_destination",
    "plain",
    "reading_file",
    "reading_stream",
    "reading_text",
    "to_rle",
    "writing_file",
    "writing_stream",
]
