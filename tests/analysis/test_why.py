import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifegame import Pattern
from lifegame.analysis.why import changes, explain
from lifegame.engine.geometry import Box
from tests.support import cells_of


@pytest.mark.parametrize(
    ("rule", "picture", "sentence"),
    [
        ("Life", "OOO OO. ...", "4 neighbours: dies of overpopulation"),
        ("Life", "O.. .O. ...", "1 neighbour: dies of underpopulation"),
        ("Life", "OO. .O. ...", "2 neighbours: survives"),
        ("Life", "OOO ... ...", "3 neighbours: is born by reproduction"),
        ("Life", "OO. ... ...", "2 neighbours: stays dead, as a birth needs 3"),
        ("HighLife", "OOO O.O O..", "6 neighbours: is born by reproduction"),
        ("Seeds", "OO. .O. ...", "2 neighbours: dies, as every live cell does in this rule"),
        ("B36/S125", "OOO .O. ...", "3 neighbours: dies, as survival needs 1, 2 or 5"),
        ("B2-a/S12", "OO. ... ...", "2 neighbours in this arrangement: stays dead"),
        ("B2-a/S12", "O.O ... ...", "2 neighbours in this arrangement: is born by reproduction"),
        ("B2/S1V", "OOO .O. O.O", "1 neighbour: survives"),
    ],
)
def test_sentences(rule, picture, sentence):
    assert explain(Pattern(cells_of(picture), rule), (1, 1)).sentence == sentence


def test_neighbours_are_counted_across_a_wrapped_edge_but_not_a_dead_one():
    cells = [(4, -1), (4, 0), (4, 1)]
    wrapped = explain(Pattern(cells, "Life:T10,10"), (-5, 0))
    walled = explain(Pattern(cells, "Life:P10,10"), (-5, 0))
    assert (list(wrapped.counted), len(wrapped.neighbours), wrapped.will_live) == (cells, 8, True)
    assert (walled.counted, len(walled.neighbours), walled.will_live) == ((), 5, False)
    assert explain(Pattern(cells, "Life:P10,10"), (-6, 0)) is None


def test_a_live_background_is_explained():
    why = explain(Pattern((), "B03/S23", generation=1), (0, 0))
    assert why.sentence.startswith("8 neighbours: dies of overpopulation (empty space is alive")


@given(
    rule=st.sampled_from(["Life", "B2-a/S12", "B2/S34H", "B13/S0V", "B03/S23", "B038/S238", "W30"]),
    grid=st.sampled_from(["", ":T5,4", ":P5,4", ":K4*,5", ":C5,4", ":S4", ":T5+1,4"]),
    seed=st.integers(0, 1000),
    generation=st.integers(0, 1),
)
def test_it_agrees_with_the_engine(rule, grid, seed, generation):
    now = Pattern.random((-2, -2, 4, 4), 0.5, seed, rule + grid).with_generation(generation)
    later = now.advance(1)
    box = Box(-2, -2, 4, 3)
    cells = {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}
    for cell in cells:
        alive = (cell in later) != later.rule.background(later.generation)
        assert explain(now, cell).will_live == alive
    born, dying = changes(now, box)
    assert set(born) == (set(later) - set(now)) & cells
    assert set(dying) == (set(now) - set(later)) & cells
