"""The classic Board and Cell. Their pygame forms are in `visual`, which is not imported here."""

from lifegame.classic.board import Board
from lifegame.classic.cell import Cell

__all__ = ["Board", "Cell"]
