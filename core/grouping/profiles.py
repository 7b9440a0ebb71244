"""What a group is like, beside everyone else."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Indices
from core.data import Dataset, Group
from core.grouping.contrast import Contrasting, ItemShare, KindShare

_MOST_KINDS = 5
_MOST_ITEMS = 10


@dataclass(frozen=True, eq=False)
class Profile:
    size: int
    ratings_per_member: float
    mean_rating: float  # on the file's scale
    kinds: tuple[KindShare, ...]  # most telling first
    items: tuple[ItemShare, ...]
    member_counts: Indices  # in the order of the group's members
    member_means: Floats
    is_of_offers: bool


def profile(dataset: Dataset, group: Group, contrast: Contrasting) -> Profile:
    ratings = dataset.ratings
    positions, member_of = ratings.of_users(group.members)
    counts, sums = ratings.activity[group.members], np.bincount(member_of, ratings.on_scale[positions])
    kinds, items = contrast.of(group.members, _MOST_ITEMS)
    mean = float(sums.sum() / counts.sum())
    return Profile(
        len(group),
        float(counts.mean()),
        mean,
        kinds[:_MOST_KINDS],
        items,
        counts,
        sums / counts,
        contrast.is_of_offers,
    )
