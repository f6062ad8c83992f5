import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifegame.errors import LifeError
from lifegame.model.settings import SETTINGS, Settings, load_settings, save_settings, settings_path

SAMPLE = (Path(__file__).parent / "samples" / "version-1.toml").read_text(encoding="utf-8")
SAMPLED = Settings(
    theme="green phosphor",
    cell_shape="character",
    cell_character="é",
    dead_cells="dotted",
    grid_lines=False,
    window_width=1024,
    window_height=768,
    interface_scale=150,
    fullscreen=True,
    welcome_card=False,
    speed=2000,
    frame_rate=30,
    memory_cap=512,
    arrows_choose_patterns=True,
    keys={"next_theme": ("Ctrl+T",), "help": ("F1", "F2")},
)


def put(content):
    path = settings_path()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_with_no_file_the_defaults_hold_and_nothing_is_written():
    assert load_settings() == (Settings(), [])
    assert not settings_path().parent.exists()


def test_the_sample_sets_every_setting():
    assert all(getattr(SAMPLED, f.name) != getattr(Settings(), f.name) for f in fields(Settings))


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE,
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace(" = ", "\xa0=\xa0"),
        re.sub(r"= (\d+|true|false)", r'= "\1"', SAMPLE),
        re.sub(r"= (\d+)", r"= \1.0", SAMPLE),
        SAMPLE.replace("green phosphor", "Green-Phosphor").replace("dotted", " DOTTED"),
        SAMPLE.replace("version = 1\n", ""),
    ],
    ids=["plain", "notepad", "utf-16", "cr", "nbsp", "quoted", "floats", "case", "unversioned"],
)
def test_the_sample_reads_the_same_however_it_was_saved_and_survives_a_save(content):
    put(content)
    assert load_settings() == (SAMPLED, [])
    save_settings(SAMPLED.changed(speed=7), "speed")
    assert load_settings() == (SAMPLED.changed(speed=7), [])


def test_every_setting_comes_back_from_a_new_file():
    save_settings(SAMPLED, *SETTINGS)
    loaded, problems = load_settings()
    assert problems == []
    assert all(getattr(loaded, key) == getattr(SAMPLED, key) for key in SETTINGS)
    assert settings_path().name == "default.toml"
    assert tomllib.loads(settings_path().read_text(encoding="utf-8"))["version"] == 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_save_keeps_comments_unknown_keys_bad_values_and_line_ends(line_end):
    text = SAMPLE.replace("speed = 2000", 'speed = "fast"\nmine = 3') + "\n[plugin]\nx = 1 # ok\n"
    path = put(text.replace("\n", line_end))
    save_settings(Settings(theme="age"), "theme")
    expected = text.replace("green phosphor", "age").replace("\n", line_end)
    assert path.read_bytes().decode() == expected


def test_a_new_key_does_not_land_in_a_table():
    put('[keys]\nhelp = "F2"\n')
    save_settings(Settings(speed=3), "speed")
    assert load_settings() == (Settings(speed=3, keys={"help": ("F2",)}), [])


def test_two_windows_keep_each_others_changes():
    save_settings(Settings(speed=3), "speed")
    save_settings(Settings(theme="age"), "theme")
    assert load_settings() == (Settings(speed=3, theme="age"), [])


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("theme", '"no such"'),
        ("cell_shape", "3"),
        ("cell_character", '"ab"'),
        ("cell_character", '"\\u001b"'),
        ("grid_lines", '"maybe"'),
        ("speed", "0"),
        ("speed", "true"),
        ("speed", "1.5"),
        ("frame_rate", "nan"),
        ("frame_rate", "[60]"),
        ("window_width", "-900"),
        ("memory_cap", "1"),
    ],
)
def test_a_bad_value_names_its_key_and_falls_back_alone(key, value):
    path = put(re.sub(rf"(?m)^{key} = .*", lambda _: f"{key} = {value}", SAMPLE))
    settings, [problem] = load_settings()
    assert settings == SAMPLED.changed(**{key: getattr(Settings(), key)})
    assert problem.startswith(f"{path}: {key} must be ")
    assert problem.isprintable()


def test_a_misspelt_key_is_reported_with_the_right_one():
    put('thene = "age"\nself = 1')
    settings, problems = load_settings()
    assert settings == Settings()
    assert "Did you mean theme?" in problems[0]
    assert "'self' is not a setting" in problems[1]


def test_rebound_keys_fall_back_one_by_one():
    put('[keys]\nhelp = ""\nfit = "Z"\nspeed = 5')
    settings, [problem] = load_settings()
    assert settings.keys == {"help": (), "fit": ("Z",)}
    assert "belongs above [keys]" in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"speed = 5\ntheme = age\n", "line 2"),
        (b"speed = 5\nspeed = 6\n", "line 2"),
        (b"speed = 5\n# caf\xe9\n", "line 2, is not UTF-8"),
        (b"version = 2\nspeed = 5\n", "newer lifegame"),
        (b'version = "new"\n', "version must be"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"#" * 2_000_000, "larger than 1 MB"),
    ],
    ids=["unquoted", "twice", "latin-1", "newer", "version", "nested", "huge"],
)
def test_a_broken_file_is_reported_and_never_overwritten(content, cause):
    path = put(content)
    settings, [problem] = load_settings()
    assert settings == Settings()
    assert str(path) in problem
    assert cause in problem
    with pytest.raises(LifeError, match="not saved"):
        save_settings(settings, "speed")
    assert path.read_bytes() == content


def test_a_folder_that_cannot_be_made_is_reported_in_plain_words(mocker):
    mocker.patch("pathlib.Path.mkdir", side_effect=PermissionError(13, "Permission denied"))
    with pytest.raises(LifeError, match=r"not saved in .*default\.toml: Permission denied\.$"):
        save_settings(Settings(), "speed")


def test_a_folder_that_cannot_be_made_is_a_clear_error():
    settings_path().parent.write_text("a file in the way")
    with pytest.raises(LifeError, match="config"):
        save_settings(Settings(), "speed")


@given(st.integers(0, len(SAMPLE)), st.integers(0, 20), st.text("[]{}=\"'#.\n\r\\ k1", max_size=6))
def test_a_mangled_file_either_takes_a_save_or_stays_as_it_is(start, length, junk):
    content = (SAMPLE[:start] + junk + SAMPLE[start + length :]).encode()
    path = put(content)
    before, _ = load_settings()
    try:
        save_settings(Settings(speed=7), "speed")
    except LifeError:
        assert path.read_bytes() == content
    else:
        assert load_settings()[0] == before.changed(speed=7)
