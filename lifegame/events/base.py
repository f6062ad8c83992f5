"""The kinds of event. Every event is a frozen dataclass."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Event:
    """Anything that the event manager delivers."""


@dataclass(frozen=True, slots=True)
class Request(Event):
    """A wish, which whoever owns that part of the state may grant or refuse."""


@dataclass(frozen=True, slots=True)
class EngineRequest(Request):
    """A request that needs the compiled kernels, and so waits its turn while they load."""


@dataclass(frozen=True, slots=True)
class Notice(Event):
    """A fact: something has happened."""
