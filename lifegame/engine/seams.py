"""A bounded grid's topology as the tile stepper takes it: straight strips of cells to copy."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from lifegame.engine.grid import Grid
from lifegame.engine.layout import FAR, Integers

Seam = tuple[int, int, int, int, int, int, int, int]
_ENDLESS = FAR // 2


def bounds_of(grid: Grid) -> Integers:
    """The outermost rows and columns: top, bottom, left, right."""
    rows = (grid.top, grid.top + grid.height - 1) if grid.height else (-_ENDLESS, _ENDLESS)
    columns = (grid.left, grid.left + grid.width - 1) if grid.width else (-_ENDLESS, _ENDLESS)
    return np.array([*rows, *columns], np.int64)


@lru_cache(maxsize=16)
def seams_of(grid: Grid) -> Integers:
    """The seams that fill the ring of cells around the grid. `Grid.source` says what goes where."""
    top, bottom, left, right = bounds_of(grid).tolist()
    seams: list[Seam] = []
    if grid.height:
        for row in (top - 1, bottom + 1):
            seams += _seams_along(grid, False, row, range(left, right + 1))
            for corner in (left - 1, right + 1) if grid.width else ():
                seams += _seams_along(grid, False, row, range(corner, corner + 1))
    if grid.width:
        for column in (left - 1, right + 1):
            seams += _seams_along(grid, True, column, range(top, bottom + 1))
    return np.array(seams, np.int64).reshape(-1, 8)


def _seams_along(grid: Grid, is_column: bool, line: int, places: range) -> Iterator[Seam]:
    """Split one side of the ring wherever its sources stop being a straight strip."""

    def source(place: int) -> tuple[int, int] | None:
        return grid.source(line, place) if is_column else grid.source(place, line)

    while places and (start := source(places[0])):
        x, y = start
        after_x, after_y = source(places[:2][-1]) or start
        from_column = after_x == x and abs(after_y - y) == 1
        sign = -1 if (after_y - y if from_column else after_x - x) < 0 else 1
        dx, dy = (0, sign) if from_column else (sign, 0)
        length = bisect_left(
            range(len(places)),
            True,
            key=lambda i: source(places[i]) != (x + i * dx, y + i * dy),
        )
        from_line, along = (x, y) if from_column else (y, x)
        first, last = sorted((along, along + sign * (length - 1)))
        yield from_column, from_line, first, last, is_column, line, sign, places[0] - sign * along
        places = places[length:]
