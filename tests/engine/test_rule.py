import pickle

import pytest

from lifegame.engine.grid import Grid
from lifegame.engine.rule import LIFE, NAMED_RULES, Rule
from lifegame.engine.rules.letters import LETTER_OF
from lifegame.engine.rules.table import CENTRE, NE, NW, SE, E, N, W
from lifegame.errors import InputError

LIFE_MAP = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)


@pytest.mark.parametrize(
    ("printed", "spellings"),
    [
        ("B3/S23", ["S23/B3", "b3s23", "B3/23", "23/3", "B33/S32", " B3 / S23 ", "B3/S23/C2"]),
        ("B3/S23", ["Life", "conway's life", "B3/S23:T0,0"]),
        ("B23/S3", ["3/23"]),
        ("B2/S", ["/2", "B2", "seeds"]),
        ("B3678/S34678", ["Day & Night", "day and night", "DayNight"]),
        ("B2-a3i/S12", ["B2cekin3i_S12", "b3i2-a/s1ce2"]),
        ("B2aci/S4aceijkn", ["B2-ekn/S4nkjieca"]),
        ("B245/S3H", ["b245/s3h", "3/245H"]),
        ("W30", ["w30", "Rule 30"]),
        (LIFE_MAP, [f"{LIFE_MAP}=="]),
        ("B36/S23:T30,30", ["highlife:t30"]),
    ],
)
def test_every_spelling_gives_the_printed_form(printed, spellings):
    assert {Rule(spelling) for spelling in spellings} == {printed}


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("", "neither a rule"),
        ("23", "neither a rule"),
        ("B5/S2V", "4 neighbours"),
        ("B7/S2H", "6 neighbours"),
        ("B2a/S2H", "cannot be combined"),
        ("B8a/S", "no letters"),
        ("B2-/S", "not '-'"),
        ("B2-a2a/S", "given twice"),
        ("W31", "even number"),
        ("W256", "even number"),
        ("MAP!!!!!!", "Only letters"),
        ("345/2/4", "Generations rule with 4 states"),
        ("g3b2s", "Generations rule with 3 states"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "rule table"),
        ("B3/S23" + "3" * 999, "too long"),
        (None, "is a text"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(spelling, cause):
    with pytest.raises(InputError, match=cause):
        Rule(spelling)


def test_the_table_answers_each_block():
    assert LIFE.table == Rule(LIFE_MAP).table
    assert LIFE.table >> NW + N + NE & 1
    assert LIFE.table >> CENTRE + W + E & 1
    assert not LIFE.table >> W + E & 1
    assert Rule("B2k/S").table >> N + SE & 1
    assert Rule("B2k/S").table.bit_count() == 8


def test_every_shape_of_neighbours_has_a_letter():
    assert len(LETTER_OF) == 256 - 2


def test_neighbourhoods():
    assert set(Rule("B2/SV").neighbours) == {(0, -1), (1, 0), (0, 1), (-1, 0)}
    assert set(LIFE.neighbours) - set(Rule("B2/SH").neighbours) == {(1, -1), (-1, 1)}


def test_b0_rules_store_what_differs_from_the_background():
    anti, strobing = Rule("AntiLife"), Rule("B013568/S01")
    assert anti.phases == LIFE.phases
    assert [phase & 1 for phase in strobing.phases] == [0, 0]
    backgrounds = [[rule.background(each) for each in (0, 1)] for rule in (LIFE, anti, strobing)]
    assert backgrounds == [[False, False], [True, True], [False, True]]


def test_a_rule_moves_between_grids_and_processes():
    rule = pickle.loads(pickle.dumps(Rule("B36/S23:P5").on(Grid.torus(3, 4))))
    assert (rule, rule.grid) == ("B36/S23:T3,4", Grid.torus(3, 4))


def test_each_named_rule_answers_to_its_name():
    assert all(Rule(name) == rule for name, rule, _ in NAMED_RULES)
    assert len({rule for _, rule, _ in NAMED_RULES}) == len(NAMED_RULES)
