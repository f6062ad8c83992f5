"""Conway's Game of Life: run this file to play, or import Board and Cell from it.

This file keeps to syntax that Python 3.5 can read, so that an old Python gets advice too.
"""

import sys
from typing import TYPE_CHECKING

OLDEST_PYTHON = (3, 11)

if sys.version_info < OLDEST_PYTHON:
    sys.exit(
        "The game needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".\n"
        "Install a newer one from https://www.python.org/downloads/, or use `uv run life.py`, "
        "which fetches one by itself."
    )

if TYPE_CHECKING:
    from lifegame.classic import Board, Cell

__all__ = ["Board", "Cell"]


def __getattr__(name: str) -> object:
    """The classes load the engine, which the game's first frame should not wait for."""
    if name not in __all__:
        raise AttributeError("module 'life' has no attribute " + repr(name))
    from lifegame import classic

    return getattr(classic, name)


if __name__ == "__main__":
    from lifegame.cli import main

    sys.exit(main())
