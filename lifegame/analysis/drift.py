"""Which velocities are present in a pattern that has had time to spread out.

Whatever has flown for long lies near its velocity times the time, so a cell's position hints at
its velocity and its surroundings confirm it. The proofs check all that is found here.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifegame.analysis.motion import Motion
from lifegame.analysis.periods import divisors, reaching
from lifegame.engine.geometry import Box, Point
from lifegame.engine.pattern import Pattern
from lifegame.engine.stepping import Runner
from lifegame.jobs import Job, Progress

_MOST_VELOCITIES = 24
_MOST_CELLS_TO_SEARCH = 500_000
_CELLS_TO_MATCH = 64


class Spread(NamedTuple):
    """A pattern, with the place and the generation from which it has spread."""

    pattern: Pattern
    origin: Point
    since: int

    @property
    def age(self) -> int:
        return self.pattern.generation - self.since

    def place_of(self, motion: Motion) -> Point:
        """Where something with this velocity would be by now."""
        return Point(
            self.origin.x + motion.dx * self.age // motion.period,
            self.origin.y + motion.dy * self.age // motion.period,
        )


def finding_velocities(spread: Spread, lag: int) -> Job[list[Motion] | None]:
    """Motions of one period, standing still first, that account for every cell a lag later."""
    now = spread.pattern
    later = yield from reaching(Runner(now), now.generation + lag)
    motions = [Motion(lag)]
    unexplained = later - now
    while box := unexplained.bbox:
        yield Progress()
        motion = _motion_to(_outermost(unexplained, box, spread.origin), spread, later)
        if motion is None or len(motions) == _MOST_VELOCITIES:
            return None
        motions.append(motion)
        unexplained -= now.move(*motion.displacement)
    return motions


def shortening(pattern: Pattern, motions: list[Motion]) -> Job[tuple[list[Motion], Pattern]]:
    """The same velocities over the shortest period that serves, and the pattern that much later."""
    runner = Runner(pattern)
    shorter = motions
    for period in divisors(motions[0].period):
        shorter = [scaled for motion in motions if (scaled := motion.over(period))]
        if len(shorter) == len(motions) and period % len(pattern.rule.phases) == 0:
            unexplained = yield from reaching(runner, pattern.generation + period)
            for motion in shorter:
                unexplained -= pattern.move(*motion.displacement)
                yield Progress()
            if not unexplained:
                break
    return shorter, runner.pattern


def _outermost(pattern: Pattern, box: Box, origin: Point) -> Point:
    """A cell at a corner of the pattern's hull, and so at the end of a stream and not along it."""
    sides = {
        origin.x - box.x: box._replace(width=1),
        origin.y - box.y: box._replace(height=1),
        box.right - origin.x: box._replace(x=box.right - 1, width=1),
        box.bottom - origin.y: box._replace(y=box.bottom - 1, height=1),
    }
    line = pattern.crop(sides[max(sides)]).bbox or box
    ends = line.corner, Point(line.right - 1, line.bottom - 1)
    return max(ends, key=lambda end: abs(end.x - origin.x) + abs(end.y - origin.y))


def _motion_to(cell: Point, spread: Spread, later: Pattern) -> Motion | None:
    """The move that brought a cell and its surroundings here; of several, the likeliest."""
    lag = later.generation - spread.pattern.generation
    radius = min(max(16, spread.age // 64), lag)
    sources = _around(cell, spread.pattern, lag + radius)
    surroundings = _around(cell, later, radius)
    if sources is None or surroundings is None:
        return None
    span = 4 * (lag + radius) + 1
    keys = np.sort(sources @ (1, span))
    candidates = sources[np.abs(sources).max(axis=1, initial=0) <= lag]
    for offset in surroundings[:: len(surroundings) // _CELLS_TO_MATCH + 1]:
        wanted = (candidates + offset) @ (1, span)
        candidates = candidates[keys.take(keys.searchsorted(wanted), mode="wrap") == wanted]
    if not len(candidates):
        return None
    travelled = cell.x - spread.origin.x, cell.y - spread.origin.y
    expected = np.array([-way * lag / (spread.age + lag) for way in travelled])
    x, y = candidates[np.hypot(*(candidates - expected).T).argmin()].tolist()
    return Motion(lag, -x, -y)


def _around(cell: Point, pattern: Pattern, radius: int) -> NDArray[np.int64] | None:
    """The live cells near a cell, as offsets from it, unless they are none or too many."""
    nearby = pattern.crop(Box(*cell, 1, 1).grown(radius))
    if not 0 < nearby.population <= _MOST_CELLS_TO_SEARCH:
        return None
    return nearby.move(-cell.x, -cell.y).coordinates()
