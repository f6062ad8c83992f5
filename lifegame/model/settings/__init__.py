"""The user's settings: the value, the table that describes it, and the file that keeps it."""

from lifegame.model.settings.file import load_settings, save_settings, settings_path
from lifegame.model.settings.kinds import Character, Choice, Number, Switch, ThemeName
from lifegame.model.settings.table import SETTINGS, Setting, Settings

__all__ = [
    "SETTINGS",
    "Character",
    "Choice",
    "Number",
    "Setting",
    "Settings",
    "Switch",
    "ThemeName",
    "load_settings",
    "save_settings",
    "settings_path",
]
