"""Hensel's letters, which name the shapes that a number of live neighbours can make."""

from lifegame.engine.rules.table import MOORE, NE, NW, SE, SW, E, N, S, W

_RING = (N, NE, E, SE, S, SW, W, NW)

_EXAMPLES: dict[int, dict[str, int]] = {
    1: {"c": NE, "e": N},
    2: {"a": N + NE, "c": NE + SE, "e": N + E, "i": N + S, "k": N + SE, "n": NE + SW},
    3: {
        "a": N + NE + E,
        "c": NE + SE + SW,
        "e": N + E + S,
        "i": NE + E + SE,
        "j": N + E + SE,
        "k": N + E + SW,
        "n": N + NE + SE,
        "q": N + NE + SW,
        "r": N + NE + S,
        "y": N + SE + SW,
    },
    4: {
        "a": N + NE + E + SE,
        "c": NE + SE + SW + NW,
        "e": N + E + S + W,
        "i": N + NE + SE + S,
        "j": N + E + S + SW,
        "k": N + E + SE + SW,
        "n": NE + E + SE + SW,
        "q": N + NE + E + SW,
        "r": N + NE + E + S,
        "t": N + SE + S + SW,
        "w": NE + E + S + SW,
        "y": N + NE + SE + SW,
        "z": N + NE + S + SW,
    },
}


def _examples(count: int) -> dict[str, int]:
    if count <= 4:
        return _EXAMPLES.get(count, {})
    return {letter: MOORE - block for letter, block in _examples(8 - count).items()}


def _orientations(block: int) -> set[int]:
    places = [place for place, bit in enumerate(_RING) if block & bit]
    return {
        sum(_RING[(turn + sense * place) % 8] for place in places)
        for turn in (0, 2, 4, 6)
        for sense in (1, -1)
    }


# The letters of each count from 0 to 8, in alphabetical order.
LETTERS = tuple("".join(_examples(count)) for count in range(9))

# The letter of each block of neighbours; the empty and the full one have none.
LETTER_OF = {
    block: letter
    for count in range(9)
    for letter, example in _examples(count).items()
    for block in _orientations(example)
}
