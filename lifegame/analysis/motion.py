"""How something repeats, and the words for that."""

from math import gcd
from typing import NamedTuple

_COMPASS = {(0, -1): "north", (0, 1): "south", (-1, 0): "west", (1, 0): "east"}


class Motion(NamedTuple):
    """After `period` generations the same cells are back, moved by dx and dy."""

    period: int
    dx: int = 0
    dy: int = 0

    @property
    def displacement(self) -> tuple[int, int]:
        return self.dx, self.dy

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    @property
    def kind(self) -> str:
        if self.moves:
            return "spaceship"
        return "oscillator" if self.period > 1 else "still life"

    def keeps_pace_with(self, other: "Motion") -> bool:
        return (
            self.dx * other.period == other.dx * self.period
            and self.dy * other.period == other.dy * self.period
        )

    def over(self, period: int) -> "Motion | None":
        """The same velocity over another period, if that comes to a whole number of cells."""
        scaled = Motion(period, self.dx * period // self.period, self.dy * period // self.period)
        return scaled if scaled.keeps_pace_with(self) else None

    @property
    def speed(self) -> str:
        """In terms of c, which is one cell a generation: "c/4", "2c/5", "(2,1)c/6"."""
        common = gcd(self.period, self.dx, self.dy)
        lesser, greater = sorted((abs(self.dx) // common, abs(self.dy) // common))
        cells = f"({greater},{lesser})" if 0 < lesser < greater else str(greater)
        fraction = f"/{self.period // common}" if self.period > common else ""
        return f"{'' if cells == '1' else cells}c{fraction}"

    @property
    def direction(self) -> str:
        """A point of the compass, north being up."""
        across = _COMPASS.get(((self.dx > 0) - (self.dx < 0), 0))
        down = _COMPASS.get((0, (self.dy > 0) - (self.dy < 0)))
        points = [down, across]
        if across and down and abs(self.dx) != abs(self.dy):
            points.insert(0, across if abs(self.dx) > abs(self.dy) else down)
        return "-".join(point for point in points if point)

    def __str__(self) -> str:
        if self.moves:
            return f"a spaceship of period {self.period:,}, moving {self.direction} at {self.speed}"
        return f"an oscillator of period {self.period:,}" if self.period > 1 else "a still life"
