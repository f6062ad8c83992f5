"""One cell, on its own or on a board."""

from typing import TYPE_CHECKING

from lifegame.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


class Cell:
    """The cell in column x and row y. It counts as 1 when alive and as 0 when dead."""

    def __init__(self, x: int, y: int, alive: bool = False) -> None:
        self.x = x
        self.y = y
        self._alive = state_of(alive)
        self._states: NDArray[np.uint8] | None = None  # of its board, which then has the say

    @property
    def alive(self) -> bool:
        return self._alive if self._states is None else bool(self._states[self.y, self.x])

    @alive.setter
    def alive(self, alive: bool) -> None:
        self._alive = state_of(alive)
        if self._states is not None:
            self._states[self.y, self.x] = self._alive

    @property
    def neighbours(self) -> list[tuple[int, int]]:
        """The (x, y) of the cells around it on its board. A cell on no board has none."""
        rows, columns = (0, 0) if self._states is None else self._states.shape
        around = ((self.x + dx, self.y + dy) for dx, dy in _AROUND)
        return [(x, y) for x, y in around if 0 <= x < columns and 0 <= y < rows]

    def toggle(self) -> None:
        self.alive = not self.alive

    def __bool__(self) -> bool:
        return self.alive

    def __int__(self) -> int:
        return int(self.alive)

    def __radd__(self, count: int) -> int:
        """So that sum(row) counts live cells."""
        return count + self.alive

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Cell):
            return (self.x, self.y, self.alive) == (other.x, other.y, other.alive)
        return self.alive == other

    def __str__(self) -> str:
        return str(int(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.x}, {self.y}, alive={self.alive})"

    def _join(self, states: "NDArray[np.uint8] | None") -> None:
        """Join the board that has these states, or with None leave it, keeping the last state."""
        self._alive, self._states = self.alive, states


def state_of(value: object) -> bool:
    """Whether a Cell, a bool, 0 or 1 means alive. Anything else, such as "0", is refused."""
    if hasattr(value, "__len__") or value not in (0, 1):
        raise InputError(f"A cell must be a Cell, True, False, 0 or 1, not {value!r:.40}.")
    return bool(value)
