"""The mouse on the universe: pointing, clicking and dragging."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame.event import Event

from lifegame.controllers.focus import Focus
from lifegame.events.base import Request
from lifegame.events.camera import PanRequest, PointRequest
from lifegame.events.drawing import BeginStrokeRequest, EndStrokeRequest, ExtendStrokeRequest, Tool
from lifegame.events.hand import StampRequest
from lifegame.events.manager import EventManager
from lifegame.events.selection import BeginSelectRequest, EndSelectRequest, ExtendSelectRequest
from lifegame.events.window import DialogChanged, PointerOverPanel

Position = tuple[int, int]


class _Drag(NamedTuple):
    """What to request as the mouse moves with a button held, and when that is let go."""

    button: int
    moved: Callable[[Position], Request]
    ended: Request | None = None


class Mouse:
    """A drag that begins on the canvas goes on wherever the pointer strays."""

    def __init__(self, events: EventManager, focus: Focus) -> None:
        self._events = events
        self._focus = focus
        self._position: Position | None = None
        self._drag: _Drag | None = None
        events.subscribe(PointerOverPanel, lambda _: self._point())
        events.subscribe(DialogChanged, lambda _: self._point())

    @property
    def is_on_canvas(self) -> bool:
        return self._position is not None and self._focus.is_on_canvas(self._position)

    def move(self, event: Event) -> None:
        if self._drag:
            self._events.post(self._drag.moved(event.pos))
        self._position = event.pos
        self._point()

    def leave(self, _: Event) -> None:
        if self._drag is None:
            self._position = None
            self._point()

    def press(self, event: Event) -> None:
        if self._drag and self._drag.button == event.button:
            self.let_go(event)  # its release never came
        self.move(event)
        if self._drag is None and self.is_on_canvas:
            self._drag = self._begin(event.button, event.pos)

    def release(self, event: Event) -> None:
        if self._drag and self._drag.button == event.button:
            if event.pos != self._position:
                self.move(event)
            self.let_go(event)

    def let_go(self, _: Event) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.ended:
            self._events.post(drag.ended)

    def _begin(self, button: int, position: Position) -> _Drag | None:
        cell, tool = self._focus.cell(position), self._focus.tool
        is_left = button == pygame.BUTTON_LEFT
        keep = "Ctrl" in self._focus.modifiers
        if is_left and (keep or self._focus.is_holding):
            self._events.post(StampRequest(cell, keep))
        elif button == pygame.BUTTON_MIDDLE or (is_left and tool is Tool.PAN):
            return _Drag(button, self._pan)
        elif is_left and tool is Tool.SELECT:
            self._events.post(BeginSelectRequest(cell))
            return _Drag(button, self._select, EndSelectRequest())
        elif is_left or button == pygame.BUTTON_RIGHT:
            self._events.post(BeginStrokeRequest(cell, kills=not is_left))
            return _Drag(button, self._draw, EndStrokeRequest())
        return None

    def _pan(self, position: Position) -> Request:
        x, y = self._position or position
        return PanRequest(position[0] - x, position[1] - y)

    def _select(self, position: Position) -> Request:
        return ExtendSelectRequest(self._focus.cell(position))

    def _draw(self, position: Position) -> Request:
        straight = "Shift" in self._focus.modifiers
        return ExtendStrokeRequest(self._focus.cell(position), straight)

    def _point(self) -> None:
        position = self._position if self.is_on_canvas else None
        self._events.post(PointRequest(position and self._focus.canvas_pixel(position)))
