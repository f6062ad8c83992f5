"""The pattern in hand, waiting to be stamped."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from lifegame.engine.geometry import Point
from lifegame.events.base import EngineRequest, Notice

if TYPE_CHECKING:
    from lifegame.engine.pattern import Pattern
    from lifegame.library import Entry


class Turn(Enum):
    CLOCKWISE = auto()
    ANTICLOCKWISE = auto()
    FLIP_HORIZONTAL = auto()
    FLIP_VERTICAL = auto()


@dataclass(frozen=True, slots=True)
class TakeEntryRequest(EngineRequest):
    """Take a pattern from the library in hand."""

    entry: Entry


@dataclass(frozen=True, slots=True)
class TakeRequest(EngineRequest):
    """The notices are sentences that the user should read about this pattern."""

    pattern: Pattern
    name: str
    notices: tuple[str, ...] = ()
    in_passing: bool = False  # while leafing through the library


@dataclass(frozen=True, slots=True)
class ChoosePatternRequest(EngineRequest):
    """Take the pattern so many places further down the library, or up if negative."""

    steps: int


@dataclass(frozen=True, slots=True)
class TurnRequest(EngineRequest):
    """Rotate or flip what is in hand or, with nothing in hand, the selection."""

    turn: Turn


@dataclass(frozen=True, slots=True)
class NudgeRequest(EngineRequest):
    """Move what is in hand or, with nothing in hand, the selection, by so many cells."""

    dx: int
    dy: int


@dataclass(frozen=True, slots=True)
class ChangePhaseRequest(EngineRequest):
    """Age what is in hand by so many generations, or take them back if negative."""

    generations: int


@dataclass(frozen=True, slots=True)
class StampRequest(EngineRequest):
    """Stamp what is in hand, or else the pattern last chosen, with the pointer at this cell."""

    at: Point
    keep: bool = False


@dataclass(frozen=True, slots=True)
class OpenHandRequest(EngineRequest):
    """Start a new universe with what is in hand, and nothing else."""


@dataclass(frozen=True, slots=True)
class DropRequest(EngineRequest):
    """Empty the hand."""


@dataclass(frozen=True, slots=True)
class PatternChosen(Notice):
    entry: Entry


@dataclass(frozen=True, slots=True)
class HandChanged(Notice):
    """The ghost is the pattern moved by the offset, which is None with the pointer off the canvas.

    The pattern is None when the hand is empty.
    """

    pattern: Pattern | None
    name: str = ""
    offset: Point | None = None
