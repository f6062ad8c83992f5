"""What `identify` found."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Report:
    """What a pattern is. `str(report)` says it in a sentence. What does not apply is None."""

    kind: str
    """One of still life, oscillator, spaceship, settles, dies, grows and unknown."""
    name: str | None = None
    apgcode: str | None = None
    period: int | None = None
    """Its own; or that of what stays behind when it settles; or that of its gun or engine."""
    displacement: tuple[int, int] | None = None
    """How far it, or the engine of what grows, moves in a period: rightward and downward."""
    settles_at: int | None = None
    """The generation at which it settles or dies, counted as the pattern's own is."""
    census: dict[str, int] | None = None
    """How many of each object it is made of, or settles into, by apgcode."""
    other_cells: int | None = None
    """How many cells the census leaves out, as being in no object that it could tell apart."""
    looked_to: int | None = None
    """The last generation that was examined, when the kind is unknown."""
    sentence: str = field(default="", repr=False)

    def __str__(self) -> str:
        return self.sentence
