"""The event manager: the one object that every part of the app knows."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from lifegame.errors import LifeError
from lifegame.events.base import Event

Kind = TypeVar("Kind", bound=Event)


class EventManager:
    """Delivers each event to the handlers of its type, first in, first out.

    An event posted by a handler waits until the current one has reached every handler, so nobody
    hears of an effect before its cause. Use a manager from one thread only.
    """

    def __init__(self) -> None:
        self._handlers: dict[type, tuple[Callable[[Any], object], ...]] = {}
        self._queue: deque[Event] = deque()
        self._held: deque[Event] = deque()
        self._held_kind: type[Event] | None = None
        self._report: Callable[[LifeError], object] | None = None
        self._delivering = False

    def subscribe(self, kind: type[Kind], handler: Callable[[Kind], object]) -> None:
        """Call the handler with every event of this type, or of a type derived from it."""
        self._handlers[kind] = (*self._handlers.get(kind, ()), handler)

    def unsubscribe(self, kind: type[Kind], handler: Callable[[Kind], object]) -> None:
        """Stop calling the handler."""
        self._handlers[kind] = tuple(
            other for other in self._handlers.get(kind, ()) if other != handler
        )

    def post(self, event: Event) -> None:
        """Deliver the event and all that follows from it; from within a handler, queue it."""
        waits = self._held_kind is not None and isinstance(event, self._held_kind)
        (self._held if waits else self._queue).append(event)
        self._drain()

    def hold(self, kind: type[Event]) -> None:
        """Keep events of this type back until `release`."""
        self._held_kind = kind

    def release(self) -> None:
        """Deliver the events kept back, each with all its consequences before the next."""
        self._held_kind = None
        self._drain()

    def report_errors_to(self, report: Callable[[LifeError], object]) -> None:
        """Pass a handler's LifeError to `report` and go on, where it would have been raised."""
        self._report = report

    def _drain(self) -> None:
        if self._delivering:
            return
        self._delivering = True
        try:
            while self._queue or (self._held and self._held_kind is None):
                self._deliver((self._queue or self._held).popleft())
        finally:
            self._queue.clear()  # after an exception, what was to follow from it no longer does
            self._delivering = False

    def _deliver(self, event: Event) -> None:
        for kind in type(event).__mro__:
            for handler in self._handlers.get(kind, ()):
                try:
                    handler(event)
                except LifeError as error:
                    if self._report is None:
                        raise
                    self._report(error)
