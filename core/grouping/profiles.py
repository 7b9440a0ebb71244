"""What a group is like, beside everyone else."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Indices
from core.data import Dataset, Group, is_liked


@dataclass(frozen=True)
class GenreShare:
    genre: str
    share: float  # of the group's liked ratings
    overall: float  # of everyone's liked ratings


@dataclass(frozen=True)
class ItemShare:
    item: int  # position
    raters: int  # in the group
    liked: float  # share of all members who liked it
    liked_by_rest: float  # share of all other users who did


@dataclass(frozen=True, eq=False)
class Profile:
    size: int
    ratings_per_member: float
    mean_rating: float  # on the file's scale
    genres: tuple[GenreShare, ...]  # most telling first
    items: tuple[ItemShare, ...]
    member_counts: Indices  # in the order of the group's members
    member_means: Floats


def profile(dataset: Dataset, group: Group, approval: float = 4.0) -> Profile:
    ratings, catalogue = dataset.ratings, dataset.catalogue
    positions, member_of = ratings.of_users(group.members)
    liked, item_of, width = is_liked(ratings.stars, approval), ratings.item_of[positions], len(ratings.items)
    everyone = np.bincount(ratings.item_of[liked], minlength=width)
    own = np.bincount(item_of[liked[positions]], minlength=width)
    raters = np.bincount(item_of, minlength=width)
    inside, rest = own / len(group), (everyone - own) / max(len(ratings.users) - len(group), 1)
    share, overall = (likes @ catalogue.in_genre / max(likes.sum(), 1) for likes in (own, everyone))
    counts = ratings.activity[group.members]
    return Profile(
        len(group),
        float(counts.mean()),
        float(ratings.on_scale[positions].mean()),
        tuple(
            GenreShare(catalogue.genres[at], share[at], overall[at])
            for at in np.argsort(overall - share)[:5]
            if share[at] > overall[at]
        ),
        tuple(ItemShare(int(at), int(raters[at]), inside[at], rest[at]) for at in np.argsort(rest - inside)[:10]),
        counts,
        np.bincount(member_of, ratings.on_scale[positions]) / counts,
    )
