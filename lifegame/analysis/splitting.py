"""Splitting a cluster that repeats into the objects that would repeat on their own.

Live cells that touch, or that are parent and child, belong together: call such a group a piece.
What remains to decide is the dead cells between pieces. If some piece alone would give birth
there, it needs a neighbour to crowd that cell out, and the two are one object. So the aircraft
carrier stays whole, and the bi-block falls into two blocks.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from lifegame.analysis.cells import BLOCK, CELLS_PER_SLICE, Cell, Cells, Groups, Law, blocks
from lifegame.analysis.orbits import Orbit
from lifegame.engine.rule_table import CENTRE
from lifegame.jobs import Job, Progress

# Past this many choices the best split so far is kept. It is still a true one.
_MOST_CHOICES = 2000


class _Gap(NamedTuple):
    """A dead cell that stays dead, with each piece's share of the block round it."""

    shares: tuple[tuple[int, int], ...]
    elapsed: int


def splitting(orbit: Orbit, law: Law) -> Job[list[Cells]]:
    """The first phase of each object in the orbit."""
    numbers = count()
    labels = [{cell: next(numbers) for cell in phase} for phase in orbit.phases]
    dx, dy = orbit.motion.displacement
    labels.append({(x + dx, y + dy): label for (x, y), label in labels[0].items()})
    pieces = Groups()
    between = []
    for elapsed in range(orbit.motion.period):
        now, after = labels[elapsed : elapsed + 2]
        for done, (cell, seen) in enumerate(_surroundings(now, law), start=1):
            if cell in now or cell in after:
                own = after.get(cell, seen[0][0])
                for label, _ in seen:
                    pieces.join(label, own)
            else:
                between.append(_Gap(seen, elapsed % law.beat))
            if done % CELLS_PER_SLICE == 0:
                yield Progress()
        yield Progress()
    gaps = {gap for raw in between if len((gap := _pooled(raw, pieces)).shares) > 1}
    owners = yield from _choosing(sorted(gaps), law)
    objects = defaultdict(list)
    for cell, label in labels[0].items():
        piece = pieces.leader(label)
        objects[owners.get(piece, piece)].append(cell)
    return [frozenset(cells) for cells in objects.values()]


def _surroundings(
    labels: dict[Cell, int], law: Law
) -> Iterator[tuple[Cell, tuple[tuple[int, int], ...]]]:
    """For each cell, the label and bit of every live cell that the rule looks at there."""
    places = [place for place in BLOCK if place[:2] in law.rule.neighbours or place[2] == CENTRE]
    for (x, y), block in blocks(labels).items():
        if seen := tuple((labels[x + dx, y + dy], bit) for dx, dy, bit in places if block & bit):
            yield (x, y), seen


def _pooled(gap: _Gap, pieces: Groups) -> _Gap:
    shares: dict[int, int] = defaultdict(int)
    for label, bit in gap.shares:
        shares[pieces.leader(label)] |= bit
    return _Gap(tuple(sorted(shares.items())), gap.elapsed)


def _choosing(gaps: list[_Gap], law: Law) -> Job[dict[int, int]]:
    """Give each piece an owner, so that no owner's pieces give birth in a gap, with most owners."""
    best: dict[int, int] = {}
    open_choices = [{piece: piece for gap in gaps for piece, _ in gap.shares}]
    for tried in count():
        if not open_choices or (best and tried > _MOST_CHOICES):
            break
        owners = open_choices.pop()
        if len(set(owners.values())) <= len(set(best.values())):
            continue
        births = [birth for gap in gaps if (birth := _birth(gap, owners, law))]
        if not births:
            best = owners
            continue
        parent, helpers = min(births, key=lambda birth: len(birth[1]))
        for helper in helpers:
            open_choices.append(
                {piece: parent if owner == helper else owner for piece, owner in owners.items()}
            )
        yield Progress()
    return best


def _birth(gap: _Gap, owners: dict[int, int], law: Law) -> tuple[int, list[int]] | None:
    """An owner that would give birth in the gap, and the others that might prevent it."""
    shares: dict[int, int] = defaultdict(int)
    for piece, share in gap.shares:
        shares[owners[piece]] |= share
    table = law.table(gap.elapsed)
    for owner, share in shares.items():
        if table[share]:
            return owner, [other for other in shares if other != owner]
    return None
