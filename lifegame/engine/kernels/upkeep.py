"""The passes of garbage collection and of table growth. Each does a slice and returns."""

import numpy as np
from numpy.typing import NDArray

from lifegame.engine.kernels.compiler import BOOL, INT, array, kernel
from lifegame.engine.kernels.nodes import NUMBER_MASK, following_slot, home_slot
from lifegame.engine.layout import (
    BRANCH_WORDS,
    FULL_STEP,
    LEAF_FLAG,
    SHORT_STEP,
    Bytes,
    Ids,
    Integers,
)


@kernel(array("int32", 2), array("uint8"), array("uint8"), array("int32"), INT, BOOL, INT)
def mark(
    branches: Ids,
    leaf_marks: Bytes,
    branch_marks: Bytes,
    stack: Ids,
    height: int,
    with_results: bool,
    budget: int,
) -> int:
    """Mark all that the nodes on the stack reach. Returns the stack's new height: 0 when done."""
    while height and budget:
        height -= 1
        budget -= 1
        node = stack[height]
        if node & LEAF_FLAG:
            leaf_marks[node & NUMBER_MASK] = 1
        elif not branch_marks[node]:
            branch_marks[node] = 1
            for word in range(BRANCH_WORDS):
                is_result = word in (FULL_STEP, SHORT_STEP)
                if word < FULL_STEP or (with_results and is_result):
                    stack[height] = branches[node, word]
                    height += 1
    return height


@kernel(array("int32", 2), array("float64"), array("uint8"), array("uint8"), INT, INT)
def forget(
    branches: Ids,
    populations: NDArray[np.float64],
    leaf_marks: Bytes,
    branch_marks: Bytes,
    start: int,
    stop: int,
) -> None:
    """Drop what is remembered about unmarked nodes, whose numbers will be used again."""
    for node in range(start, stop):
        if not branch_marks[node]:
            populations[node] = 0
            continue
        for word in (FULL_STEP, SHORT_STEP):
            result = branches[node, word]
            marks = leaf_marks if result & LEAF_FLAG else branch_marks
            if not marks[result & NUMBER_MASK]:
                branches[node, word] = branches[node, word + 1] = 0


@kernel(array("int64"), array("int64"), array("uint8"))
def rehash(old_slots: Integers, slots: Integers, marks: Bytes) -> int:
    """Enter the marked nodes (with no marks, all) in a new table. Returns how many they were."""
    count = 0
    for entry in old_slots:
        if entry and (len(marks) == 0 or marks[entry & NUMBER_MASK]):
            slot = home_slot(slots, entry >> 32)
            while slots[slot]:
                slot = following_slot(slots, slot)
            slots[slot] = entry
            count += 1
    return count
