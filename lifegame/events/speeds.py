"""The speeds that a universe can run at, slowest first."""

from typing import NamedTuple


class Speed(NamedTuple):
    """A rate in generations a second, or a step in generations a frame, or one of the two below."""

    label: str
    rate: int = 0
    step: int = 0


FLAT_OUT = Speed("max")  # as many generations as a frame has time for
GROWING = Speed("growing")  # ever larger steps

SPEEDS = (
    *(Speed(f"{rate}/s", rate=rate) for rate in (1, 2, 4, 8, 12, 20, 30, 60, 120, 300, 1000)),
    FLAT_OUT,
    *(Speed(f"step 2^{power}", step=2**power) for power in (12, 16, 20, 24, 30)),
    GROWING,
)
