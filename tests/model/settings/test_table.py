import pytest

from lifegame.errors import InputError
from lifegame.imaging.painter import Look
from lifegame.imaging.themes import DEFAULT
from lifegame.model.settings import SETTINGS, Settings


@pytest.mark.parametrize("key", SETTINGS)
def test_each_default_is_allowed(key):
    default = getattr(Settings(), key)
    assert SETTINGS[key].kind.accept(default) == default


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("speed", " 1e3 ", 1000),
        ("interface_scale", "150%", 150),
        ("memory_cap", "2,000 MB", 2000),
        ("fullscreen", "Yes", True),
        ("theme", "Color blind safe", "colour-blind safe"),
        ("cell_character", "e\u0301", "é"),
        ("cell_character", "♥\ufe0f", "♥"),
        ("cell_character", 1, "1"),
    ],
)
def test_typed_text_is_understood(key, typed, value):
    assert getattr(Settings().changed(**{key: typed}), key) == value


@pytest.mark.parametrize("typed", ["", " ", "\U00013000\U00013000", "\U000f0000"])
def test_a_character_that_would_not_show_is_refused(typed):
    with pytest.raises(InputError, match="cell_character must be one visible character"):
        Settings().changed(cell_character=typed)


def test_the_character_is_drawn_only_when_it_is_the_shape():
    settings = Settings(cell_character="x", dead_cells="dotted", grid_lines=False)
    assert settings.look(DEFAULT) == Look(DEFAULT, "square", dotted=True, grid_lines=False)
    assert settings.changed(cell_shape="character").look(DEFAULT).shape == "x"
