"""What a group likes more than other people do."""

from dataclasses import dataclass
from typing import Protocol
from weakref import WeakKeyDictionary

import numpy as np

from core.arrays import Indices
from core.data import Dataset, Ratings, is_liked

_LEAST_LIFT = 1.1  # a genre stands out when its share is so many times everyone's
_BLOCK = 1_000_000  # ratings

# Counting everyone's likes reads every rating, which is too slow to repeat at each click on a group.
_last_counted: WeakKeyDictionary[Ratings, tuple[float, Indices]] = WeakKeyDictionary()


@dataclass(frozen=True)
class GenreShare:
    genre: str
    share: float  # of the group's liked ratings
    overall: float  # of everyone's liked ratings


@dataclass(frozen=True)
class ItemShare:
    item: int  # position
    raters: int  # in the group
    here: float  # the share of all members who liked it or, among offers, whose own list would hold it
    elsewhere: float  # the same of all other users


class Contrasting(Protocol):
    is_of_offers: bool  # it goes by what the members would be offered, rather than by what they like

    def of(self, members: Indices, most: int) -> tuple[tuple[GenreShare, ...], tuple[ItemShare, ...]]: ...


class Contrast:
    """Sets groups of one data set against everyone. `approval` is in stars."""

    is_of_offers = False

    def __init__(self, dataset: Dataset, approval: float) -> None:
        self._ratings, self._catalogue, self._approval = dataset.ratings, dataset.catalogue, approval
        self._likes = _likes(dataset.ratings, approval)
        self._overall = self._likes @ dataset.catalogue.in_genre / max(self._likes.sum(), 1)

    def of(self, members: Indices, most: int) -> tuple[tuple[GenreShare, ...], tuple[ItemShare, ...]]:
        """Up to `most` genres and items, the most telling first. Nothing sets a group of everyone apart."""
        ratings = self._ratings
        others = len(ratings.users) - len(members)
        if not others:
            return (), ()
        positions, _ = ratings.of_users(members)
        rated = ratings.item_of[positions]
        items, likes = np.unique(rated[is_liked(ratings.stars[positions], self._approval)], return_counts=True)
        inside, outside = likes / len(members), (self._likes[items] - likes) / others
        telling = [at for at in np.argsort(outside - inside, kind="stable")[:most] if inside[at] > outside[at]]
        return self._genres(items, likes)[:most], tuple(
            ItemShare(int(items[at]), int(np.count_nonzero(rated == items[at])), float(inside[at]), float(outside[at]))
            for at in telling
        )

    def _genres(self, items: Indices, likes: Indices) -> tuple[GenreShare, ...]:
        shares, overall = likes @ self._catalogue.in_genre[items] / max(likes.sum(), 1), self._overall
        above = np.flatnonzero(shares > _LEAST_LIFT * overall)
        # The plain difference would always pick the big genres, and the plain ratio the rare ones.
        weights = shares[above] * np.log(shares[above] / overall[above])
        return tuple(
            GenreShare(self._catalogue.genres[at], float(shares[at]), float(overall[at]))
            for at in above[np.argsort(-weights, kind="stable")]
        )


def _likes(ratings: Ratings, approval: float) -> Indices:
    if ratings not in _last_counted or _last_counted[ratings][0] != approval:
        likes = np.zeros(len(ratings.items), dtype=np.int64)
        for start in range(0, len(ratings), _BLOCK):
            block = slice(start, start + _BLOCK)
            likes += np.bincount(ratings.item_of[block][is_liked(ratings.stars[block], approval)], minlength=len(likes))
        _last_counted[ratings] = approval, likes
    return _last_counted[ratings][1]
