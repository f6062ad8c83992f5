"""Points the camera when the user does not: at a new universe, and after a moving one."""

from lifegame.engine.geometry import Box
from lifegame.engine.pattern import Pattern
from lifegame.events.manager import EventManager
from lifegame.events.universe import Change, UniverseChanged
from lifegame.model.camera import Camera

OPENING_SCALE = 16  # pixels a cell, at most: a small pattern needs room to grow
LARGEST_GRID_SHOWN = 1024  # a pattern would be lost in the whole of a larger one


class Director:
    def __init__(self, events: EventManager, camera: Camera) -> None:
        self._camera = camera
        self._last: UniverseChanged | None = None
        events.subscribe(UniverseChanged, self._universe_changed)

    def _universe_changed(self, notice: UniverseChanged) -> None:
        last, self._last = self._last, notice
        pattern = notice.pattern
        if last is None or pattern.rule.grid != last.pattern.rule.grid or (pattern and notice.change is Change.REPLACED) or (pattern and notice.change is Change.RESTORED and self._is_lost(notice, last)):
            self._introduce(pattern)
        elif self._camera.following and pattern.bbox:
            self._camera.keep_in_view(pattern.bbox)

    def _is_lost(self, notice: UniverseChanged, last: UniverseChanged) -> bool:
        """Whether undo has brought back a universe that the camera has since left."""
        box = notice.pattern.bbox
        in_view = box is not None and box.overlap(self._camera.viewport.cells) is not None
        return not in_view or (bool(last.pattern) and notice.provenance.name != last.provenance.name)

    def _introduce(self, pattern: Pattern) -> None:
        grid = pattern.rule.grid.box
        if grid and max(grid.width, grid.height) <= LARGEST_GRID_SHOWN:
            self._camera.frame(grid)
        else:
            self._camera.frame(pattern.bbox or Box(0, 0, 1, 1), OPENING_SCALE)
