"""The range and the ticks of a plot's axis, for whole numbers of any size."""

import math
from decimal import Decimal
from typing import NamedTuple

_MOST_STEPS = 8
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Axis(NamedTuple):
    least: int
    most: int
    ticks: list[tuple[int, str]]
    logarithmic: bool = False

    def share(self, value: int) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        start = self._scaled(self.least)
        return (self._scaled(value) - start) / (self._scaled(self.most) - start)

    def _scaled(self, value: int) -> float:
        if not self.logarithmic:
            return value
        # Zero has no logarithm, but patterns do die out: it gets a place just below 1.
        return math.log(value) if value else -math.log(self.most) / 10


def linear_axis(least: int, most: int, rounded_up: bool = False) -> Axis:
    """Ticks 1, 2 or 5 times a power of ten apart."""
    most = max(most, least + 1)
    step = next(s for s in _round_numbers(most - least) if s * _MOST_STEPS >= most - least)
    if rounded_up:
        most += step - most % step
    return Axis(least, most, _labelled(list(range(least + -least % step, most + 1, step))))


def logarithmic_axis(least: int, most: int) -> Axis:
    """Ticks at powers of ten, and over a short range at their doubles and halves as well."""
    low, high = len(str(least)) - 1, len(str(most))
    if high - low <= 3:
        values = [value for value in _round_numbers(10**high) if 10**low <= value <= 10**high]
    else:
        stride = math.ceil((high - low) / (_MOST_STEPS + 2))
        values = [10**power for power in range(low, high + stride, stride)]
    values = values[: max(2, 1 + sum(value <= most for value in values))]
    if least == 0:
        values.insert(0, 0)
    return Axis(values[0], values[-1], _labelled(values), logarithmic=True)


def spelled(number: int) -> str:
    """In full where that can be read, else to four figures."""
    return f"{number:,}" if number < 10**18 else _scientific(number)


def _round_numbers(limit: int) -> list[int]:
    return [first * 10**power for power in range(len(str(limit))) for first in (1, 2, 5)]


def _labelled(values: list[int]) -> list[tuple[int, str]]:
    in_full = values[-1] < 10**7
    return [(v, f"{v:,}" if in_full or v < 10 else _scientific(v)) for v in values]


def _scientific(number: int) -> str:
    figures, exponent = f"{Decimal(number):.3e}".split("e+")
    figures, power = figures.rstrip("0").rstrip("."), "10" + exponent.translate(_SUPERSCRIPTS)
    return power if figures == "1" else f"{figures} \N{MULTIPLICATION SIGN} {power}"
