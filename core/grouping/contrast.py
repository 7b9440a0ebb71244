"""What a group likes more than other people do, beyond chance."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Indices, Mask, counts_of
from core.data import Dataset, is_liked
from core.grouping.chance import beyond_chance
from core.grouping.facets import facets_of
from core.grouping.rows import membership, some_of

_LEAST_LIFT = 1.1  # a kind or an item stands out when its share of the likes is so many times everyone's
_TELLING_GAP = 0.08  # between those shares; a kind that makes up less of the difference counts for less
_MOST_COMPARED = 2000  # people
_KEENEST = np.array([0.3, 0.65, 0.9])  # shares of the members
_FAVOURITES = np.array([10, 20, 40, 80, 160, 320])  # numbers of items


@dataclass(frozen=True)
class KindShare:
    label: str  # a genre, an era, or a column's value
    share: float  # of the group's liked ratings
    overall: float  # of everyone's liked ratings
    separation: float  # up to 1, where that share is well higher for every member than for any outsider


@dataclass(frozen=True)
class ItemShare:
    item: int  # position
    raters: int  # in the group
    here: float  # the share of all members who liked it or, among offers, whose own list would hold it
    elsewhere: float  # the same of all other users
    stands_out: bool = True  # an offer is shown even if it does not

    @property
    def separation(self) -> float:
        """The gap between the group and the others, on the same footing as a kind's separation."""
        return self.here - self.elsewhere


@dataclass(frozen=True, eq=False)
class Profile:
    """What a group is like, beside everyone else."""

    size: int
    ratings_per_member: float
    mean_rating: float  # on the file's scale
    kinds: tuple[KindShare, ...]  # most telling first
    items: tuple[ItemShare, ...]
    member_counts: Indices  # in the order of the group's members
    member_means: Floats
    is_of_offers: bool  # it goes by what the members would be offered, rather than by what they like


# From a group's members and a number: up to so many kinds and items that set it apart, the most telling first.
Describe = Callable[[Indices, int], tuple[tuple[KindShare, ...], tuple[ItemShare, ...]]]


def like_counts(dataset: Dataset, approval: float) -> Indices:
    """How many people like each item. It reads every rating, so call it by `dataset.once`."""
    ratings = dataset.ratings
    return counts_of(ratings.item_of.compress(is_liked(ratings.stars, approval)), len(ratings.items))


class Contrast:
    """Sets groups of one data set against everyone. `approval` is in stars, and `risk` is from `risk_for_each`."""

    def __init__(self, dataset: Dataset, approval: float, risk: float) -> None:
        self._ratings, self._approval, self._risk = dataset.ratings, approval, risk
        self._likes, self._kinds = dataset.once(like_counts, approval), dataset.once(_Kinds, approval)
        self._all_likes = int(self._likes.sum())
        self._items_tried = max(int(np.count_nonzero(self._likes > 1)), 1)

    def of(self, members: Indices, most: int) -> tuple[tuple[KindShare, ...], tuple[ItemShare, ...]]:
        """Up to `most` kinds and items, the most telling first. Nothing sets a group of everyone apart."""
        ratings = self._ratings
        people = len(ratings.users)
        if len(members) in (0, people) or not self._risk:
            return (), ()
        positions, _ = ratings.of_users(members)
        rated = ratings.item_of[positions]
        liked = rated.compress(is_liked(ratings.stars[positions], self._approval))
        items, likes = np.unique(liked, return_counts=True)
        if not len(items):
            return (), ()
        everyones = self._likes[items]
        # People who like twice as many items have two chances to like this one, which says nothing about their taste.
        appetite = max(likes.sum() / len(members) / (self._all_likes / people), 1)
        marked = np.maximum(people * (1 - (1 - everyones / people) ** appetite), everyones)
        telling = np.flatnonzero(likes / len(members) >= _LEAST_LIFT * marked / people)
        risk = self._risk / self._items_tried
        telling = telling[beyond_chance(likes[telling], len(members), marked[telling], people, risk)]
        inside, outside = likes / len(members), (everyones - likes) / (people - len(members))
        telling = telling[np.argsort((outside - inside)[telling], kind="stable")[:most]]
        kinds = self._kinds.standing_out(members, items, likes, self._risk)
        shares = []
        for place in telling:
            raters = int(np.count_nonzero(rated == items[place]))
            shares.append(ItemShare(int(items[place]), raters, float(inside[place]), float(outside[place])))
        return kinds[:most], tuple(shares)


class _Kinds:
    """Finds the kinds of item that a group leans to.

    A kind must pass two tests. One counts items, as a group that loves one famous film does not love all that happens
    to be true of that film. The other counts people, as one busy member does not speak for the rest.
    """

    def __init__(self, dataset: Dataset, approval: float) -> None:
        self._ratings, self._facets, self._approval = dataset.ratings, dataset.once(facets_of), approval
        self._likes = dataset.once(like_counts, approval)
        self._all_likes = max(int(self._likes.sum()), 1)
        self._overall = self._likes @ self._facets.holds / self._all_likes
        # The items of a band are about equally popular: the next band starts at twice as many likes.
        self._bands = np.frexp(self._likes)[1]
        liked = np.flatnonzero(self._likes)
        in_band = membership(self._bands[liked], liked, (self._bands.max() + 1, len(self._likes)))
        known = in_band @ self._facets.is_known
        self._share_in_band, self._known = in_band @ self._facets.holds / known.clip(1), known.sum(axis=0)

    def standing_out(self, members: Indices, items: Indices, likes: Indices, risk: float) -> tuple[KindShare, ...]:
        """The best kind of each family, the most telling first. The members gave `likes` to `items`."""
        facets, overall = self._facets, self._overall
        shares = likes @ facets.holds[items] / likes.sum()
        kinds = np.flatnonzero(shares > _LEAST_LIFT * overall)
        if not len(kinds):
            return ()
        # Each test tries a few nested cuts. Having to pass both tests makes up for that.
        risk /= len(facets.labels)
        kinds = kinds[self._has_many_favourites(items, likes, kinds, risk)]
        if not len(kinds):
            return ()
        compared = members[some_of(len(members), _MOST_COMPARED, 0)]
        leanings = self._leanings(compared)
        others = self._sample_leanings[~np.isin(self._sample, members)]
        kinds = kinds[_has_many_keen(leanings[:, kinds], others[:, kinds], risk)]
        weights = ((shares - overall) / _TELLING_GAP).clip(max=1)
        separations = {
            kind: float(weights[kind]) * _separation(leanings[:, kind], others[:, kind]) for kind in kinds.tolist()
        }
        best: dict[str, KindShare] = {}
        for kind in sorted(separations, key=lambda kind: -separations[kind]):
            if separations[kind] > 0:
                share = KindShare(facets.labels[kind], float(shares[kind]), float(overall[kind]), separations[kind])
                best.setdefault(facets.families[kind], share)
        return tuple(best.values())

    def _has_many_favourites(self, items: Indices, likes: Indices, kinds: Indices, risk: float) -> Mask:
        """For each kind, whether it has more of the group's favourites than of other items that are as popular."""
        expected = self._likes[items] * (likes.sum() / self._all_likes)
        surprise = (likes - expected) / np.sqrt(expected)
        surprising = np.flatnonzero(surprise > 0)
        favourites = items[surprising[np.argsort(-surprise[surprising], kind="stable")[: _FAVOURITES[-1]]]]
        if not len(favourites):
            return np.zeros(len(kinds), dtype=bool)
        lasts = np.unique(_FAVOURITES.clip(max=len(favourites))) - 1
        holds, is_known = self._facets.holds[favourites][:, kinds], self._facets.is_known[favourites][:, kinds]
        usual = self._share_in_band[self._bands[favourites]][:, kinds] * is_known
        hits, drawn, usual_hits = (table.cumsum(axis=0)[lasts] for table in (holds, is_known, usual))
        total = self._known[kinds]
        marked = np.maximum(total * usual_hits / drawn.clip(1), hits)
        return np.asarray(beyond_chance(hits, drawn, marked, total, risk).any(axis=0))

    @cached_property
    def _sample(self) -> Indices:
        return some_of(len(self._ratings.users), _MOST_COMPARED, 0)

    @cached_property
    def _sample_leanings(self) -> Floats:
        return self._leanings(self._sample)

    def _leanings(self, users: Indices) -> Floats:
        """Users x kinds: the share of their likes that each kind has."""
        positions, rows = self._ratings.of_users(users)
        liked = is_liked(self._ratings.stars[positions], self._approval)
        items, columns = np.unique(self._ratings.item_of[positions[liked]], return_inverse=True)
        likes = membership(rows[liked], columns, (len(users), len(items)))
        shares: Floats = likes @ self._facets.holds[items] / likes.sum(axis=1).clip(1)[:, None]
        return shares


def _has_many_keen(members: Floats, others: Floats, risk: float) -> Mask:
    """For each column of leanings, whether too few others match the keenest members for it to be chance."""
    bars = np.quantile(members, 1 - _KEENEST, axis=0, method="lower")[:, None]
    hits, rivals = (members >= bars).sum(axis=1), (others >= bars).sum(axis=1)
    return np.asarray(beyond_chance(hits, len(members), hits + rivals, len(members) + len(others), risk).any(axis=0))


def _separation(members: Floats, others: Floats) -> float:
    """How well the leanings to one kind tell members from others: 2 x AUC - 1."""
    others = np.sort(others)
    twice_below = others.searchsorted(members) + others.searchsorted(members, "right")
    return round(float(twice_below.mean() / len(others) - 1), 9)
