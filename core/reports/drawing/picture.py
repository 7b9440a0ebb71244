"""A drawn chart, and the places on it that answer to the pointer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Spot:
    x: float  # in logical pixels from the top left
    y: float
    key: str  # empty where a click means nothing
    text: str


@dataclass(frozen=True)
class Picture:
    png: bytes
    spots: tuple[Spot, ...]
