"""The soups of a search, made as apgsearch makes them, and the sources that name them."""

import hashlib
import re
from collections.abc import Iterable

import numpy as np

from lifegame.engine.layout import Bytes
from lifegame.engine.pattern import Pattern
from lifegame.engine.rule import LIFE, Rule
from lifegame.errors import InputError

SIDE = 16
PREFIX = "soup:"

# A seed may hold colons. A rule holds none, and is never all digits.
_SOURCE = re.compile(rf"{PREFIX}(.*):([0-9]{{1,101}})(?::([^:]*))?")


def checked_seed(seed: object) -> str:
    if not isinstance(seed, str) or not seed.isprintable():
        raise InputError(f"A seed is one line of printable text, not {repr(seed)[:60]}.")
    return seed


def soup_cells(seed: str, numbers: Iterable[int]) -> Bytes:
    """[soup, y, x]: the bits of the SHA-256 of the seed and the number, each row right to left."""
    digests = b"".join(hashlib.sha256(f"{seed}{number}".encode()).digest() for number in numbers)
    return np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, SIDE, SIDE)[:, :, ::-1]


def soup_source(seed: str, number: int, rule: Rule) -> str:
    """Such as `soup:k_1:42`, or `soup:k_1:42:B36/S23`."""
    return f"{PREFIX}{seed}:{number}" + ("" if rule == LIFE else f":{rule}")


def soup_named(source: str) -> tuple[str, int, Rule]:
    """The inverse of `soup_source`."""
    match = _SOURCE.fullmatch(source)
    if match is None:
        raise InputError(
            f"{source[:80]!r} names no soup. Write soup:SEED:NUMBER, or soup:SEED:NUMBER:RULE."
        )
    seed, number, rule = match.groups(LIFE)
    return checked_seed(seed), int(number), Rule(rule)


def soup_from(source: str) -> Pattern:
    seed, number, rule = soup_named(source)
    return Pattern.from_array(soup_cells(seed, [number])[0], rule)
