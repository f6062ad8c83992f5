"""The mouse's tools, and drawing with it."""

from dataclasses import dataclass
from enum import Enum, auto

from lifegame.engine.geometry import Point
from lifegame.events.base import EngineRequest, Notice, Request


class Tool(Enum):
    """What a drag with the left button does."""

    DRAW = auto()
    SELECT = auto()
    PAN = auto()


@dataclass(frozen=True, slots=True)
class ChooseToolRequest(Request):
    tool: Tool


@dataclass(frozen=True, slots=True)
class ToolChanged(Notice):
    tool: Tool


@dataclass(frozen=True, slots=True)
class BeginStrokeRequest(Request):
    """A stroke kills if it is told to, or if it begins on a live cell."""

    cell: Point
    kills: bool = False


@dataclass(frozen=True, slots=True)
class ExtendStrokeRequest(Request):
    """Go on to a cell. A straight stroke is one line from where it began."""

    cell: Point
    straight: bool = False


@dataclass(frozen=True, slots=True)
class EndStrokeRequest(Request):
    """Apply the stroke."""


@dataclass(frozen=True, slots=True)
class PaintRequest(EngineRequest):
    cells: frozenset[Point]
    alive: bool


@dataclass(frozen=True, slots=True)
class StrokeChanged(Notice):
    """The cells being configured: marked, but not yet part of the universe."""

    cells: frozenset[Point]
