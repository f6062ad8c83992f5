import pytest

from lifegame.engine.geometry import Box
from lifegame.engine.grid import INFINITE, Grid
from lifegame.errors import InputError


@pytest.mark.parametrize(
    ("suffix", "printed"),
    [
        (":t30", ":T30,30"),
        (":P0,0", ""),
        (":T30-35,20", ":T30-5,20"),
        (":K30,20", ":K30,20*"),
        (":K30*+4,20", ":K30*+1,20"),
        (":K31*+1,20", ":K31*,20"),
        (":s12", ":S12"),
    ],
)
def test_a_grid_has_one_printed_form(suffix, printed):
    assert str(Grid.parse(suffix)) == printed
    assert Grid.parse(printed) == Grid.parse(suffix)


@pytest.mark.parametrize(
    ("suffix", "cause"),
    [
        ("Q5", "A grid is"),
        ("C0,5", "endless"),
        ("S5,6", "square"),
        ("T5*,6", "Only a Klein bottle"),
        ("K5*,6*", "one side only"),
        ("T5+1,6+1", "Only one side"),
        ("T0,6+1", "takes a shift"),
        ("P5+1,6", "takes a shift"),
        ("K6*,6+1", "starred side"),
        ("T3000000000", "sides are from"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(suffix, cause):
    with pytest.raises(InputError, match=cause):
        Grid.parse(suffix)


@pytest.mark.parametrize(
    ("suffix", "beyond", "inside"),
    [
        ("T6,4", (-1, 4), (5, 0)),
        ("T6+2,4", (1, 4), (3, 0)),
        ("T6+2,4", (1, -1), (5, 3)),
        ("T6,4+1", (6, 0), (0, 1)),
        ("T0,4", (-99, 4), (-99, 0)),
        ("K6*,4", (1, -1), (4, 3)),
        ("K6*,4", (6, 1), (0, 1)),
        ("K6*+1,4", (1, 4), (3, 0)),
        ("C6,4", (-1, 0), (5, 3)),
        ("C6,4", (-1, -1), (0, 0)),
        ("S5", (2, -1), (0, 2)),
        ("S5", (5, 1), (1, 4)),
        ("S5", (5, -1), (4, 0)),
    ],
)
def test_what_lies_beyond_an_edge(suffix, beyond, inside):
    grid = Grid.parse(suffix)
    source = grid.source(grid.left + beyond[0], grid.top + beyond[1])
    assert (source.x - grid.left, source.y - grid.top) == inside


def test_a_plane_ends_and_a_tube_does_not():
    plane, tube = Grid.plane(5, 4), Grid.torus(0, 4)
    assert (plane.box, tube.box) == ((-2, -2, 5, 4), None)
    assert (plane.source(2, 1), plane.source(3, 1)) == ((2, 1), None)
    assert tube.clip(Box(90, 0, 5, 9)) == (90, 0, 5, 2)
    assert plane.clip(Box(90, 0, 5, 9)) is None
    assert INFINITE.holds(10**30, -(10**30))
