"""Rules that spell out their table: `MAP` and base64, or `W` and Wolfram's number."""

import base64
import re

from lifegame.engine.rules.table import (
    CENTRE,
    NE,
    NW,
    SE,
    SW,
    E,
    N,
    S,
    Transition,
    W,
    tabulate,
)
from lifegame.errors import InputError

# By the length of the code: the cells that index its bits, from the highest.
_MAP_ORDERS = {
    86: (NW, N, NE, W, CENTRE, E, SW, S, SE),
    22: (S, SE, W, CENTRE, E, NW, N),
    6: (N, W, CENTRE, E, S),
}


def parse_map(code: str) -> Transition:
    """The rule whose table is the base64 text that follows `MAP`."""
    code = code.removesuffix("==")
    order = _MAP_ORDERS.get(len(code))
    if not re.fullmatch(r"[A-Za-z0-9+/]*", code):
        raise InputError("Only letters, digits, + and / can follow MAP.")
    if not order:
        raise InputError(f"MAP is followed by 86, 22 or 6 characters, not {len(code)}.")
    bits = "".join(f"{byte:08b}" for byte in base64.b64decode(code + "=="))
    table = tabulate(lambda block: bits[_index(block, order)] == "1")
    return Transition(f"MAP{code}", table, sum(order) - CENTRE)


def parse_wolfram(number: int) -> Transition:
    """A one-dimensional rule: each row is born from the row above it, and nothing dies."""
    if number > 254 or number % 2:
        raise InputError("A Wolfram rule has an even number from 0 to 254, such as W30.")
    table = tabulate(lambda block: block & CENTRE or number >> _index(block, (NW, N, NE)) & 1)
    return Transition(f"W{number}", table, NW + N + NE)


def _index(block: int, order: tuple[int, ...]) -> int:
    return sum(1 << place for place, bit in enumerate(reversed(order)) if block & bit)
