"""The colour of each of the 256 values that a cell, or a pixel full of cells, can have."""

from functools import lru_cache

from lifegame.imaging.themes import Colour, Theme, mix

OLDEST_SHOWN = 64  # steps; older cells all look the same
_FAINTEST = 0.5  # so that a lone glider in a pixel of a million cells still shows


@lru_cache(maxsize=32)
def density_palette(theme: Theme) -> tuple[Colour, ...]:
    """Colours for shades: 0 is dead, 255 is live, and between them lies a growing share of life."""
    # The square root spreads out the low densities, at which nearly all patterns lie.
    shares = (_FAINTEST + (1 - _FAINTEST) * (step / 254) ** 0.5 for step in range(255))
    return (theme.dead, *(mix(theme.dead, theme.live, share) for share in shares))


@lru_cache(maxsize=32)
def age_palette(theme: Theme) -> tuple[Colour, ...]:
    """Colours for ages: 0 is dead, 1 is newborn."""
    return (theme.dead, *(_colour_at(age, theme.ages or (theme.live,)) for age in range(1, 256)))


def _colour_at(age: int, stops: tuple[Colour, ...]) -> Colour:
    # Most cells die young, so the first few steps change the colour most.
    place = min(1.0, ((age - 1) / (OLDEST_SHOWN - 1)) ** 0.4) * (len(stops) - 1)
    stop = int(place)
    return mix(stops[stop], stops[min(stop + 1, len(stops) - 1)], place - stop)
