"""Rules that count neighbours: `B3/S23` in its many spellings, with letters, `V` or `H`."""

import re

from lifegame.engine.rules.letters import LETTER_OF, LETTERS
from lifegame.engine.rules.table import CENTRE, HEXAGONAL, MOORE, VON_NEUMANN, Transition, tabulate
from lifegame.errors import InputError

# For each count that is listed, the letters of its shapes. "" stands for the one shape of 0 and 8.
Conditions = dict[int, set[str]]

_NEIGHBOURHOODS = {"": MOORE, "v": VON_NEUMANN, "h": HEXAGONAL}
_LIST = r"(?:[0-9][-ac-rt-z0-9]*?)?"
_SPELLINGS = [
    re.compile(spelling.format(b=f"(?P<b>{_LIST})", s=f"(?P<s>{_LIST})") + "(?P<ending>[vh]?)")
    for spelling in (
        "b{b}(?:(?:[/_,]?s|[/_]){s})?",
        "s{s}(?:(?:[/_,]?b|[/_]){b})?",
        "{b}[/_]s{s}",
        "{s}[/_]b?{b}",
    )
]


def parse_counts(text: str) -> Transition | None:
    """The rule that a lower-case text spells, or None if it is not of this family."""
    match = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if not match:
        return None
    neighbourhood = _NEIGHBOURHOODS[match["ending"]]
    births = _conditions(match["b"] or "", neighbourhood)
    survivals = _conditions(match["s"] or "", neighbourhood)

    def lives(block: int) -> bool:
        around = block & neighbourhood
        shapes = (survivals if block & CENTRE else births).get(around.bit_count(), ())
        return LETTER_OF.get(around, "") in shapes

    printed = f"B{_printed(births)}/S{_printed(survivals)}{match['ending'].upper()}"
    return Transition(printed, tabulate(lives), neighbourhood)


def _conditions(text: str, neighbourhood: int) -> Conditions:
    conditions: Conditions = {}
    spellings: dict[int, set[str]] = {}
    for digit, letters in re.findall(r"(\d)(\D*)", text):
        count, most = int(digit), neighbourhood.bit_count()
        if count > most:
            raise InputError(f"{count} is not a possible count: a cell has {most} neighbours.")
        if letters and neighbourhood != MOORE:
            raise InputError("Letters cannot be combined with the endings V and H.")
        spellings.setdefault(count, set()).add(letters)
        if len(spellings[count]) > 1 and not all(map(str.isalpha, spellings[count])):
            raise InputError(f"The count {count} is given twice, in ways that disagree.")
        conditions.setdefault(count, set()).update(_shapes(count, letters))
    return conditions


def _shapes(count: int, letters: str) -> set[str]:
    every = set(LETTERS[count]) or {""}
    if not letters:
        return every
    named = set(letters.removeprefix("-"))
    if not named or not named <= every:
        allowed = f"the letters {LETTERS[count]}" if LETTERS[count] else "no letters"
        raise InputError(f"The count {count} takes {allowed}, not {letters!r}.")
    return every - named if letters.startswith("-") else named


def _printed(conditions: Conditions) -> str:
    parts = []
    for count, shapes in sorted(conditions.items()):
        kept = "".join(sorted(shapes))
        removed = "".join(sorted(set(LETTERS[count]) - shapes))
        if shapes:
            parts.append(f"{count}{min(kept, f'-{removed}', key=len) if removed else ''}")
    return "".join(parts)
