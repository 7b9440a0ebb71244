"""A file's rating scale, and the 1-5 stars that every method works on."""

import math
from dataclasses import dataclass
from typing import TypeVar

from core.arrays import Floats, Mask
from core.errors import InputError

TOLERANCE = 1e-9
Value = TypeVar("Value", float, Floats)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def __post_init__(self) -> None:
        if not (self.low < self.high and math.isfinite(self.high - self.low)):
            raise InputError(f"A scale runs from a low number to a higher one, which {self} does not.", "scale")

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"

    @property
    def is_usual(self) -> bool:
        return self in USUAL_SCALES

    def to_stars(self, rating: Value) -> Value:
        return 1 + 4 * (rating - self.low) / (self.high - self.low)

    def from_stars(self, stars: Value) -> Value:
        return self.low + (stars - 1) * (self.high - self.low) / 4


STARS = Scale(1, 5)
# No short scale tops out at 2, 3 or 4, where a harsh panel on 1-5 would pass for it unnoticed.
USUAL_SCALES = (
    *(Scale(1, high) for high in (5, 6, 7, 9, 10, 20, 100)),
    *(Scale(0, high) for high in (1, 5, 6, 7, 10, 20, 100)),
    *(Scale(-high, high) for high in (1, 5, 10, 100)),
    Scale(0.5, 5),
)


def guess_scale(lowest: float, highest: float) -> Scale:
    """The narrowest usual scale that holds the values and whose top they reach; otherwise their own range."""
    fitting = [
        scale
        for scale in USUAL_SCALES
        if scale.low <= lowest
        and (scale.low < 0) == (lowest < 0)
        and 0 <= scale.high - highest <= 0.05 * (scale.high - scale.low) + TOLERANCE
    ]
    if fitting:
        return min(fitting, key=lambda scale: scale.high - scale.low)
    return Scale(lowest if lowest < highest else highest - max(abs(highest), 1), highest)


def is_liked(stars: Floats, approval: float) -> Mask:
    return stars >= approval - TOLERANCE


def is_misery(stars: Floats, misery: float) -> Mask:
    return stars < misery - TOLERANCE
