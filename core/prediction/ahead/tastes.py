"""How well each linked item goes with what a person has had, by three measures."""

import math
from copy import copy

import numpy as np

from core.arrays import Floats, Indices, Mask, Sparse
from core.prediction import ease
from core.prediction.ahead.snapshot import Snapshot
from core.prediction.interest import OTHER_RATING

TASTES = ("lasting taste", "recent taste", "trend among the like-minded")
_RIDGE = 300
_RIDGE_OF_COSINES = 3
_FAINTEST_VOTE = 1e-3
_PROBES = 64


class TasteLinks:
    """Each measure is a person's row of a table of people x items, times a table of items x items."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._places: Indices | slice = slice(None)
        self._lately = _linked(snapshot, snapshot.faded(2, _worth(snapshot.timeline.is_liked)))
        self._ever = _linked(snapshot, _worth(snapshot.is_liked) * snapshot.had)
        voices = snapshot.activity.clip(1) ** -0.5
        voices /= np.average(voices, weights=snapshot.activity)
        trending = _trend_among_the_like_minded(snapshot, self._ever)
        close = _links_by_cosine(_linked(snapshot, _worth(snapshot.is_liked) * snapshot.first_faded(6)), voices)
        self._links = [ease.links_of(ease.inner_products(self._ever, voices), _RIDGE), close, trending]
        # A few random sums of a row tell its length, so a few items can be judged without all the others.
        probes = np.random.default_rng(0).standard_normal((len(snapshot.items), _PROBES), dtype=np.float32)
        self._probed = [links @ probes / np.float32(math.sqrt(probes.size)) for links in self._links]

    def among(self, places: Indices) -> "TasteLinks":
        """The same measures, of only the linked items at these places."""
        part = copy(self)
        part._links, part._places = [links.take(places, axis=1) for links in self._links], places
        return part

    def signals(self, users: Indices) -> tuple[Mask, Floats]:
        """People x items: what they have had, and a stack of such tables with one for each of `TASTES`."""
        ever = self._ever[users]
        had = ever.astype(bool).toarray()[:, self._places]
        stack = np.empty((len(TASTES), *had.shape), dtype=np.float32)
        # By columns, a row of the links is fetched from memory once for all the people.
        profiles = (ever := ever.tocsc()), self._lately[users].tocsc(), ever
        for measure, profile, links, probed in zip(stack, profiles, self._links, self._probed, strict=True):
            np.divide(profile @ links, np.linalg.norm(profile @ probed, axis=1, keepdims=True) + 1e-12, out=measure)
        stack *= ~had
        lasting, recent, trending = stack
        # With the logarithm below, this is the inverse hyperbolic sine. NumPy's takes seven times as long.
        recent += np.sqrt(recent * recent + 1)
        for measure in (lasting, trending):
            measure *= measure > 0
            measure += 0.5
        np.log(stack, out=stack)
        return had, stack


def _worth(is_liked: Mask) -> Floats:
    return np.where(is_liked, np.float32(1), np.float32(OTHER_RATING))


def _linked(snapshot: Snapshot, of_ratings: Floats) -> Sparse:
    """People x linked items."""
    table = snapshot.ratings.matrix(of_ratings)[:, snapshot.items]
    table.eliminate_zeros()
    return table


def _trend_among_the_like_minded(snapshot: Snapshot, ever: Sparse) -> Floats:
    """For each item, the recent votes of those who have had it. A rare item in common says more."""
    rarity = (snapshot.raters + 3) ** -0.25
    weighted = _worth(snapshot.is_liked) * snapshot.had * rarity[snapshot.ratings.item_of]
    lengths = np.sqrt(snapshot.by_person(np.square(weighted, out=weighted)))
    del weighted
    votes = snapshot.votes(1 / 4)
    votes *= (votes > _FAINTEST_VOTE) / (lengths + 1e-6)[snapshot.ratings.user_of]
    links = ease.dense_product(ever.T, _linked(snapshot, votes))
    links *= rarity[snapshot.items, None] ** 2
    return links


def _links_by_cosine(table: Sparse, voices: Floats) -> Floats:
    """EASE on items of equal length, which finds the close neighbours of rare items too."""
    together = ease.inner_products(table, voices)
    scale = (together.diagonal() + 5) ** -0.5
    together *= scale
    together *= scale[:, None]
    links = ease.links_of(together, _RIDGE_OF_COSINES)
    links *= scale[:, None]
    return links
