import json

import pytest

from lifegame.cli import main

KEYS = ("kind", "name", "apgcode", "period", "displacement", "settles_at", "census")


@pytest.mark.parametrize(
    ("words", "values"),
    [
        (["glider"], ("spaceship", "glider", "xq4_153", 4, [1, 1], None, {"xq4_153": 1})),
        (["xp2_7"], ("oscillator", "blinker", "xp2_7", 2, None, None, {"xp2_7": 1})),
        (["diehard"], ("dies", "diehard", None, None, None, 130, {})),
        (["t-tetromino"], ("settles", "T-tetromino", None, 2, None, 9, {"xp2_7": 4})),
        (["glider-gun"], ("grows", "Gosper glider gun", None, 30, None, None, None)),
        (["acorn", "-g", "1e3"], ("unknown", "acorn", None, None, None, None, None)),
        (["block", "--rule", "B/S"], ("dies", None, None, None, None, 1, {})),
    ],
)
def test_json(capsys, words, values):
    assert main(["identify", *words, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert tuple(report[key] for key in KEYS) == values


def test_text_gives_the_sentence_the_code_and_the_census(capsys):
    assert main(["identify", "bi-block"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Bi-block: a still life, made of 2 blocks.",
        "apgcode: xs8_rr",
        "       2  block  xs4_33",
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [(["acron"], "Did you mean Acorn?"), (["acorn", "--seconds", "0"], "than 0")],
)
def test_bad_input(capsys, words, message):
    assert main(["identify", *words]) == 2
    assert message in capsys.readouterr().err
