"""Users as points on a plane."""

from dataclasses import dataclass

from core.arrays import Floats, Indices

MOST_MAPPED = 4000


@dataclass(frozen=True, eq=False)
class UserMap:
    users: Indices  # positions, ascending
    points: Floats  # users x 2; the axes have no meaning of their own
