"""What tests in every folder share: the oracle stepper, pictures, and outside programs."""

import os
import shutil
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def naive_advance(cells, generations=1, births=(3,), survivals=(2, 3), place=lambda x, y: (x, y)):
    """The oracle. `place` says which cell a position stands for, or None beyond a dead edge."""
    cells = set(cells)
    for _ in range(generations):
        counts = Counter(place(x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
        cells = {
            cell
            for cell in (counts.keys() | cells) - {None}
            if counts[cell] in (survivals if cell in cells else births)
        }
    return cells


def cells_of(picture, x=0, y=0):
    """The cells marked O in a picture whose rows are separated by white space."""
    return {
        (x + column, y + row)
        for row, line in enumerate(picture.split())
        for column, mark in enumerate(line)
        if mark == "O"
    }


def require(*programs):
    """Skip the test where a program is not installed, except in CI, which must run it."""
    for program in programs:
        if shutil.which(program) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def golly_file(name):
    """The path of a pattern in Debian's golly package."""
    require("bgolly")
    found = next(GOLLY_PATTERNS.rglob(name), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {name} in {GOLLY_PATTERNS}")
    return found
