"""One generation of a block, bit-sliced: every cell goes through the same logic at once.

Both steppers end up here. A *trio* is three values that line each cell up with its left
neighbour, itself and its right neighbour: three blocks, or three words for a single row.
"""

from typing import Any, TypeAlias

from lifegame.engine.kernels.blocks import Block, filled, load, moved_down, moved_up, store
from lifegame.engine.kernels.compiler import inline
from lifegame.engine.layout import CONWAY, FIRST_GATE, TOTALISTIC, Integers, Program

Trio: TypeAlias = tuple[Any, Any, Any]


@inline
def add(trio: Trio) -> tuple[Any, Any]:
    """Add three bits in every position: the ones and the twos of the sum."""
    first, second, third = trio
    either = first ^ third
    return either ^ second, (first & third) | (either & second)


@inline
def choose(selector: Block, if_clear: Block, if_set: Block) -> Block:
    return if_clear ^ (selector & (if_clear ^ if_set))


@inline
def count_neighbours(middle: Trio, above: Trio, below: Trio) -> tuple[Block, Block, Block, Block]:
    """The count in every position, as ones + 2 * (twos + more_twos) + 4 * fours.

    Each row's sum of three is made once, and serves the rows above and below it.
    """
    left, _, right = middle
    row_ones, row_twos = add(middle)
    above_ones, above_twos = add(above)
    below_ones, below_twos = add(below)
    ones, twos = add(
        (moved_down(row_ones, above_ones), left ^ right, moved_up(row_ones, below_ones))
    )
    more_twos, fours = add(
        (moved_down(row_twos, above_twos), left & right, moved_up(row_twos, below_twos))
    )
    return ones, twos, more_twos, fours


@inline
def next_in_life(middle: Trio, above: Trio, below: Trio) -> Block:
    """Alive with three neighbours, or with two if alive already."""
    ones, twos, more_twos, fours = count_neighbours(middle, above, below)
    return (ones | middle[1]) & (twos ^ more_twos) & ~fours


@inline
def fate(masks: Integers, phase: int, alive: Block, ones: Block, count: int) -> Block:
    """The next state, supposing that the cell has `count` neighbours plus `ones`."""
    even = choose(alive, filled(masks[phase, 0, count]), filled(masks[phase, 1, count]))
    odd = choose(alive, filled(masks[phase, 0, count + 1]), filled(masks[phase, 1, count + 1]))
    return choose(ones, even, odd)


@inline
def next_by_counts(masks: Integers, phase: int, middle: Trio, above: Trio, below: Trio) -> Block:
    ones, twos, more_twos, fours = count_neighbours(middle, above, below)
    alive, two, carry = middle[1], twos ^ more_twos, twos & more_twos
    few = choose(two, fate(masks, phase, alive, ones, 0), fate(masks, phase, alive, ones, 2))
    many = choose(two, fate(masks, phase, alive, ones, 4), fate(masks, phase, alive, ones, 6))
    eight = choose(alive, filled(masks[phase, 0, 8]), filled(masks[phase, 1, 8]))
    return choose(fours & carry, choose(fours ^ carry, few, many), eight)


@inline
def next_by_circuit(program: Program, phase: int, middle: Trio, above: Trio, below: Trio) -> Block:
    gates, wires = program.gates, program.wires
    for column in range(3):
        store(moved_down(middle[column], above[column]), wires, 8 - column)
        store(middle[column], wires, 5 - column)
        store(moved_up(middle[column], below[column]), wires, 2 - column)
    for gate in range(gates.shape[1]):
        selector = load(wires, gates[phase, gate, 0])
        if_clear, if_set = load(wires, gates[phase, gate, 1]), load(wires, gates[phase, gate, 2])
        store(choose(selector, if_clear, if_set), wires, FIRST_GATE + gate)
    return load(wires, FIRST_GATE + gates.shape[1] - 1)


@inline
def next_block(program: Program, phase: int, middle: Trio, above: Trio, below: Trio) -> Block:
    """The next generation of a block, given the rows just above and just below it."""
    if program.kind == CONWAY:
        return next_in_life(middle, above, below)
    if program.kind == TOTALISTIC:
        return next_by_counts(program.masks, phase, middle, above, below)
    return next_by_circuit(program, phase, middle, above, below)
