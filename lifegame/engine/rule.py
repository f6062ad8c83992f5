"""Rules: which cells live in the next generation, and on what grid."""

import re
from functools import lru_cache
from typing import NamedTuple

from lifegame.engine.geometry import Point
from lifegame.engine.grid import Grid
from lifegame.engine.rules.codes import parse_map, parse_wolfram
from lifegame.engine.rules.counts import parse_counts
from lifegame.engine.rules.names import NAMES, rule_named, unsupported_family
from lifegame.engine.rules.table import Transition, offsets, stored_phases
from lifegame.errors import InputError

_LONGEST = 400


class Rule(str):
    """A two-state rule with its grid. It is made from any spelling, and is its printed form.

    `Rule("b36s23:t30") == "B36/S23:T30,30"`. See rules/table.py for the layout of a table.
    """

    table: int  # the true rule, B0 included
    phases: tuple[int, ...]  # the stored cells step from generation g by phases[g % len(phases)]
    neighbours: tuple[Point, ...]
    grid: Grid

    def __new__(cls, text: str) -> "Rule":
        if isinstance(text, Rule):
            return text
        if not isinstance(text, str):
            raise InputError(f"A rule is a text such as 'B3/S23', not {type(text).__name__}.")
        return _parse(text)

    def __reduce__(self) -> tuple[type["Rule"], tuple[str]]:
        return Rule, (str(self),)

    def on(self, grid: Grid) -> "Rule":
        """The same rule on another grid."""
        return Rule(f"{self.partition(':')[0]}{grid}")

    def background(self, generation: int) -> bool:
        """Whether empty space is alive, which it can be only under B0."""
        return bool(self.table & 1) and (len(self.phases) == 1 or generation % 2 == 1)


class NamedRule(NamedTuple):
    name: str
    rule: Rule
    about: str


@lru_cache(maxsize=1024)
def _parse(text: str) -> Rule:
    body, _, suffix = "".join(text.split()).partition(":")
    try:
        if len(text) > _LONGEST:
            raise InputError("It is too long.")
        transition, grid = _transition(rule_named(body) or body), Grid.parse(suffix)
    except InputError as error:
        shown = text.strip() if len(text) <= 110 else f"{text[:110]}..."
        raise InputError(f"The rule {shown!r} cannot be used. {error}") from None
    rule = str.__new__(Rule, f"{transition.printed}{grid}")
    rule.table, rule.phases = transition.table, stored_phases(transition.table)
    rule.neighbours, rule.grid = offsets(transition.neighbourhood), grid
    return rule


def _transition(body: str) -> Transition:
    # A Generations rule with two states is an ordinary rule.
    lower = re.sub(r"^((?!map)[^/]*/[^/]*)/[cg]?2(?=[vh]?$)", r"\1", body.lower())
    if match := re.fullmatch(r"(?:w|rule)([0-9]+)", lower):
        return parse_wolfram(int(match[1]))
    is_map = lower.startswith("map")
    if is_map and len(body.removesuffix("==")) - 3 in (86, 22, 6):
        return parse_map(body[3:])
    if family := unsupported_family(lower):
        raise InputError(f"It is {family}; only two-state rules on 3 x 3 cells run so far.")
    if is_map:
        return parse_map(body[3:])
    if transition := parse_counts(lower):
        return transition
    raise InputError(
        "It is neither a rule such as B3/S23 nor a known name such as HighLife, and rule tables "
        "are not supported yet."
    )


LIFE = Rule("B3/S23")
NAMED_RULES = tuple(NamedRule(name, Rule(rule), about) for name, rule, about in NAMES)
