"""Hash-consing: the id of the node with given contents, made only if there is none yet.

A slot holds part of the hash beside the node's number, so a look-up reads the node itself only
when it is almost surely the right one. Callers make sure beforehand that the pool has room.
"""

from lifegame.engine.kernels.compiler import POOL, array, inline, kernel
from lifegame.engine.kernels.machine import scramble, shift_right
from lifegame.engine.layout import (
    BRANCH_WORDS,
    COUNT,
    CURSOR,
    EMPTY,
    LEAF_FLAG,
    LEAF_SIDE,
    NE,
    NW,
    SE,
    SW,
    Ids,
    Integers,
    Pool,
)

NUMBER_MASK = LEAF_FLAG - 1
Quad = tuple[int, int, int, int]


@inline
def home_slot(slots: Integers, digest: int) -> int:
    """Larger hashes get later slots, so copying a table to a larger one runs front to back."""
    return (digest * len(slots)) >> 31


@inline
def following_slot(slots: Integers, slot: int) -> int:
    return slot + 1 if slot + 1 < len(slots) else 0


@inline
def claim(pool: Pool, slot: int, digest: int) -> int:
    """Take the next free number, and enter it in a vacant slot."""
    number: int = pool.counters[CURSOR]
    while pool.survivors[number]:
        number += 1
    pool.counters[CURSOR] = number + 1
    pool.counters[COUNT] += 1
    pool.slots[slot] = digest << 32 | number
    return number


@inline
def children_of(records: Ids, node: int) -> Quad:
    return records[node, NW], records[node, NE], records[node, SW], records[node, SE]


@inline
def branch_digest(children: Quad) -> int:
    nw, ne, sw, se = children
    digest: int = shift_right(scramble(scramble(nw << 32 | ne) ^ (sw << 32 | se)), 33)
    return digest


@inline
def join(branches: Pool, children: Quad) -> int:
    """The branch with these children."""
    nw, ne, sw, se = children
    if nw | ne | sw | se == EMPTY:
        return EMPTY
    records, slots = branches.records, branches.slots
    digest = branch_digest(children)
    slot = home_slot(slots, digest)
    while slots[slot]:
        if slots[slot] >> 32 == digest:
            node: int = slots[slot] & NUMBER_MASK
            north = (records[node, NW] ^ nw) | (records[node, NE] ^ ne)
            south = (records[node, SW] ^ sw) | (records[node, SE] ^ se)
            if north | south == 0:
                return node
        slot = following_slot(slots, slot)
    node = claim(branches, slot, digest)
    for word in range(BRANCH_WORDS):
        records[node, word] = 0
    records[node, NW], records[node, NE], records[node, SW], records[node, SE] = nw, ne, sw, se
    return node


@inline
def leaf_of(leaves: Pool, rows: Ids, which: int) -> int:
    """The leaf with the rows `rows[which]`."""
    mixed = cells = 0
    for y in range(LEAF_SIDE):
        cells |= rows[which, y]
        mixed ^= scramble(scramble(y << 32 ^ rows[which, y]))
    if cells == 0:
        return EMPTY
    records, slots = leaves.records, leaves.slots
    digest = shift_right(mixed, 33)
    slot = home_slot(slots, digest)
    while slots[slot]:
        if slots[slot] >> 32 == digest:
            number: int = slots[slot] & NUMBER_MASK
            difference = 0
            for y in range(LEAF_SIDE):
                difference |= records[number, y] ^ rows[which, y]
            if difference == 0:
                return number | LEAF_FLAG
        slot = following_slot(slots, slot)
    number = claim(leaves, slot, digest)
    for y in range(LEAF_SIDE):
        records[number, y] = rows[which, y]
    return number | LEAF_FLAG


@kernel(POOL, array("int32", 2), array("int32"))
def join_all(branches: Pool, children: Ids, ids: Ids) -> None:
    for i in range(len(ids)):
        ids[i] = join(branches, children_of(children, i))


@kernel(POOL, array("int32", 2), array("int32"))
def leaves_of_all(leaves: Pool, rows: Ids, ids: Ids) -> None:
    for i in range(len(ids)):
        ids[i] = leaf_of(leaves, rows, i)
