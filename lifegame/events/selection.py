"""The selected rectangle, and the clipboard."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lifegame.engine.geometry import Box, Point
from lifegame.events.base import EngineRequest, Notice, Request

if TYPE_CHECKING:
    from lifegame.engine.pattern import Pattern


@dataclass(frozen=True, slots=True)
class BeginSelectRequest(EngineRequest):
    """A drag from inside the selection moves it; any other selects anew."""

    cell: Point


@dataclass(frozen=True, slots=True)
class ExtendSelectRequest(EngineRequest):
    cell: Point


@dataclass(frozen=True, slots=True)
class EndSelectRequest(EngineRequest):
    """The drag is over."""


@dataclass(frozen=True, slots=True)
class MoveSelectionRequest(EngineRequest):
    """Move the selection, with its cells."""

    dx: int
    dy: int


@dataclass(frozen=True, slots=True)
class SelectAllRequest(EngineRequest):
    """Select the pattern's bounding box."""


@dataclass(frozen=True, slots=True)
class DeselectRequest(EngineRequest):
    """Select nothing."""


@dataclass(frozen=True, slots=True)
class DeleteRequest(EngineRequest):
    """Kill the cells in the selection."""


@dataclass(frozen=True, slots=True)
class CropRequest(EngineRequest):
    """Kill the cells outside the selection."""


@dataclass(frozen=True, slots=True)
class InvertRequest(EngineRequest):
    """Toggle every cell in the selection."""


@dataclass(frozen=True, slots=True)
class RandomFillRequest(EngineRequest):
    """Replace the selection with a soup."""


@dataclass(frozen=True, slots=True)
class CopyRequest(EngineRequest):
    """Copy the selection or, with none, the whole pattern."""


@dataclass(frozen=True, slots=True)
class CutRequest(EngineRequest):
    """Copy the selection, then delete it."""


@dataclass(frozen=True, slots=True)
class PasteRequest(Request):
    """Fetch the system clipboard's text, and paste that."""


@dataclass(frozen=True, slots=True)
class PasteTextRequest(EngineRequest):
    """Take the pattern that a text holds, in any format."""

    text: str


@dataclass(frozen=True, slots=True)
class SelectionChanged(Notice):
    """While the selection is dragged, its cells are shown as `lifted` moved by the offset."""

    box: Box | None
    lifted: Pattern | None = None
    offset: Point | None = None


@dataclass(frozen=True, slots=True)
class Copied(Notice):
    """Text for the system clipboard."""

    text: str
