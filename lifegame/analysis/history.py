"""The population over time: sampled, then saved as a table or a plot."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lifegame.atomic import check_writable, writing
from lifegame.engine.intake import whole
from lifegame.engine.pattern import Pattern
from lifegame.engine.stepping import Runner
from lifegame.errors import InputError, check_type
from lifegame.imaging.encoders import png_bytes
from lifegame.imaging.plot import plot
from lifegame.imaging.themes import BLACK_ON_WHITE, Theme
from lifegame.jobs import Job, Progress, finish, reporting

if TYPE_CHECKING:
    from PIL import Image

SAMPLES = 1001  # both ends count, so the generations are round numbers
MAX_SAMPLES = 10**6 + 1


class History(NamedTuple):
    """Generations in rising order, and the exact population at each."""

    generations: list[int]
    populations: list[int]

    def plot(self, title: str = "", logarithmic: bool = False) -> "Image.Image":
        """A labelled plot, as a Pillow image."""
        return plot(self.generations, self.populations, title, logarithmic)


def history(pattern: Pattern, generations: int, samples: int = SAMPLES) -> History:
    """The population at evenly spread generations, from now to `generations` later inclusive.

    A run with fewer generations than samples has each of them once.
    """
    return finish(sampling(pattern, generations, samples))


def sampling(
    pattern: Pattern, generations: int, samples: int = SAMPLES, edits: Sequence[Pattern] = ()
) -> Job[History]:
    """Each of the edits, in rising generation, replaces the run from its own generation on."""
    check_type(pattern, Pattern, "history takes a Pattern, as load gives")
    generations = whole(generations, "generations", least=0)
    gaps = min(whole(samples, "samples", least=2) - 1, generations)
    if gaps >= MAX_SAMPLES:
        raise InputError(f"There can be up to {MAX_SAMPLES:,} samples, not {samples:,}.")
    runner = Runner(pattern)
    result = History([pattern.generation], [pattern.population])
    for gap in range(1, gaps + 1):
        target, progress = pattern.generation + generations * gap // gaps, Progress(gap, gaps + 1)
        reached = result.generations[-1]
        if due := [edit for edit in edits if reached < edit.generation <= target]:
            runner, reached = Runner(due[-1]), due[-1].generation
        later = yield from reporting(runner.advance(target - reached), progress)
        result.generations.append(target)
        result.populations.append(later.population)
        yield progress
    return result


def check_history_path(path: Path) -> None:
    """Refuse a name or a place that `save_history` would, before long work is done for it."""
    if path.suffix.lower() not in (".csv", ".png"):
        raise InputError(f"{path}: a history is saved as .csv (a table) or .png (a plot).")
    check_writable(path)


def save_history(
    history: History,
    path: Path,
    title: str = "",
    logarithmic: bool = False,
    theme: Theme = BLACK_ON_WHITE,
) -> None:
    """Save a table or a plot, as the file's name says."""
    check_history_path(path)
    if path.suffix.lower() == ".csv":
        content = to_csv(history).encode()
    else:
        content = png_bytes(plot(*history, title, logarithmic, theme))
    with writing(path) as file:
        file.write(content)


def to_csv(history: History) -> str:
    return "generation,population\n" + "".join(f"{g},{p}\n" for g, p in zip(*history, strict=True))
