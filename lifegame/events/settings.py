"""Changing the settings."""

from dataclasses import dataclass

from lifegame.events.base import Notice, Request


@dataclass(frozen=True, slots=True)
class ChangeSettingRequest(Request):
    """Set one setting, by its field's name. It takes effect at once, and is saved."""

    name: str
    value: object


@dataclass(frozen=True, slots=True)
class ToggleSettingRequest(Request):
    """Switch a setting that is on or off."""

    name: str


@dataclass(frozen=True, slots=True)
class NextThemeRequest(Request):
    """Cycle through the themes."""


@dataclass(frozen=True, slots=True)
class SettingsChanged(Notice):
    """These fields have new values, to be read from the model's preferences."""

    names: frozenset[str]
