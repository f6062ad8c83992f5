"""`lifegame convert`: write a pattern in another format."""

import argparse
import sys

from lifegame.cli.common import add_source, drive, open_source, warn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "file",
        metavar="FILE",
        help="its ending chooses the format: .rle, .mc, .cells, .lif or .csv, and then .gz for "
        "a gzipped file; - writes RLE to standard output",
    )


def run(arguments: argparse.Namespace) -> None:
    from lifegame.formats import writing_file, writing_stream

    document = open_source(arguments.source)
    if arguments.file == "-":
        job = writing_stream(document, sys.stdout.buffer, ".rle")
    else:
        job = writing_file(document, arguments.file)
    for notice in drive(job, "Writing"):
        warn(notice)
