"""The label beside the pointer: the lens's sentence, a collision's result, or an object's name."""

from pygame import Rect

from lifegame.engine.geometry import Box
from lifegame.events.camera import CameraChanged
from lifegame.events.hand import HandChanged
from lifegame.events.insight import CellExplained, ObjectNamed, PreviewChanged
from lifegame.view import wording
from lifegame.view.board.layer import on_board
from lifegame.view.kit import style
from lifegame.view.kit.canvas import Canvas
from lifegame.view.kit.layout import Layout
from lifegame.view.kit.panel import Depth
from lifegame.view.panels.base import ScenePanel

_WIDEST = 380


class PointerLabel(ScenePanel):
    depth = Depth.CARD
    solid = False
    watches = (CellExplained, ObjectNamed, PreviewChanged, HandChanged, CameraChanged)

    def place(self, layout: Layout) -> Rect | None:
        text, cells = self._subject()
        viewport = self.scene.viewport
        pixels = on_board(viewport.pixels_of(cells), viewport) if text and cells else None
        if pixels is None:
            return None
        about = Rect([length / layout.scale for length in pixels]).move(layout.board.topleft)
        width = min(layout.width_of(text) + 2, _WIDEST)
        height = len(layout.lines_of(text, width, style.BODY)) * style.BODY.leading
        rect = Rect(0, 0, width + 20, height + 10)
        rect.midbottom = about.centerx, about.top - 10
        if rect.top < layout.board.top + 54:
            rect.top = about.bottom + 22
        return rect.clamp(layout.board.inflate(-8, -8))

    def paint(self, canvas: Canvas) -> None:
        canvas.paragraph(self._subject()[0], canvas.area.inflate(-20, -10))

    def _subject(self) -> tuple[str, Box | None]:
        """What there is to say, and the cells that it is about."""
        hand, explained = self.scene[HandChanged], self.scene[CellExplained]
        if hand.pattern is not None:
            box = hand.pattern.bbox
            ghost = box.moved(*hand.offset) if box and hand.offset else None
            return wording.capitalised(self.scene[PreviewChanged].sentence), ghost
        if explained.cell is not None:
            return explained.sentence, Box(*explained.cell, 1, 1).grown(1)
        named = self.scene[ObjectNamed]
        return wording.capitalised(named.name), named.box
