"""Small tools for treating all the nodes of a level at once."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lifegame.engine.layout import Ids, Integers, LeafRows
from lifegame.engine.quadtree.store import STORE

Element = TypeVar("Element", bound=np.generic)
_LEAVES_PER_BATCH = 1 << 13


def distinct(*columns: NDArray[np.integer]) -> tuple[Integers, Integers]:
    """Group equal rows of some columns, in order of the first column, then the second.

    Returns one row number for each group, and each row's group.
    """
    order = np.lexsort(columns[::-1])
    begins = np.zeros(len(order), np.bool_)
    begins[:1] = True
    for column in columns:
        ordered = column[order]
        begins[1:] |= ordered[1:] != ordered[:-1]
    groups = np.empty(len(order), np.int64)
    groups[order] = begins.cumsum() - 1
    return order[begins], groups


def leaves_from(
    sources: NDArray[Element], make_rows: Callable[[NDArray[Element]], LeafRows]
) -> Ids:
    """The leaves made from some sources, in batches so that their rows take little memory."""
    starts = range(0, max(len(sources), 1), _LEAVES_PER_BATCH)
    return np.concatenate(
        [STORE.add_leaves(make_rows(sources[at : at + _LEAVES_PER_BATCH])) for at in starts]
    )


def as_squares(quads_of_quads: NDArray[Element]) -> NDArray[Element]:
    """[n, 4, 4] grandchildren, child by child, as [n, 4, 4] rows and columns; and back again."""
    return quads_of_quads.reshape(-1, 2, 2, 2, 2).transpose(0, 1, 3, 2, 4).reshape(-1, 4, 4)
