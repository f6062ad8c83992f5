"""Opening, saving and sharing."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from lifegame.events.base import EngineRequest, Notice

if TYPE_CHECKING:
    from lifegame.library import Entry


@dataclass(frozen=True, slots=True)
class OpenRequest(EngineRequest):
    path: Path


@dataclass(frozen=True, slots=True)
class OpenEntryRequest(EngineRequest):
    """Open a pattern from the library as a new universe."""

    entry: Entry


@dataclass(frozen=True, slots=True)
class SaveRequest(EngineRequest):
    """Save to the universe's own file, asking for one if it has none."""


@dataclass(frozen=True, slots=True)
class WriteRequest(EngineRequest):
    """A request for a file. If one is there already, the user is asked first."""

    path: Path
    overwrite: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class SaveAsRequest(WriteRequest):
    """Save in the format that the file's name says."""


@dataclass(frozen=True, slots=True)
class ShareRequest(WriteRequest):
    """A PNG or GIF of the selection, or else the universe. None means a sensible choice."""

    theme: str | None = None
    scale: int | None = None
    frames: int | None = None


@dataclass(frozen=True, slots=True)
class ExportHistoryRequest(WriteRequest):
    """The population along the timeline, as CSV or a PNG plot."""

    logarithmic: bool = False


@dataclass(frozen=True, slots=True)
class ContinueRequest(EngineRequest):
    """Open the universe that was autosaved last time."""


@dataclass(frozen=True, slots=True)
class Opened(Notice):
    path: Path


@dataclass(frozen=True, slots=True)
class Saved(Notice):
    path: Path


@dataclass(frozen=True, slots=True)
class RecentFilesChanged(Notice):
    """Newest first."""

    paths: tuple[Path, ...]


@dataclass(frozen=True, slots=True)
class ContinueOffered(Notice):
    """There is an autosave from an earlier launch, described in a few words."""

    description: str
