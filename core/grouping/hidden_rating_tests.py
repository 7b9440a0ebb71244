"""How much groups foretell about ratings that were hidden while they were found.

Fame, merit, activity and generosity are taken out first: they foretell a lot, but are nobody's taste. Each test gives
a score and its variance under chance, so that several rounds can be added up.
"""

import numpy as np

from core.arrays import Floats, Indices, Mask, Sparse
from core.grouping.rows import holding, means_by, membership, row_of

_MOST_ITEMS = 1500
_CAUTION = 3  # a group's leaning towards an item is damped as by so many more neutral ratings


class LikingTest:
    """Do members rate a hidden item above or below the usual when the rest of their group does?"""

    def __init__(self, stars: Sparse, hidden: Mask) -> None:
        users, items, kept = row_of(stars), stars.indices, ~hidden
        values, merit = stars.data.astype(np.float64), np.zeros(stars.shape[1])
        for _ in range(3):
            generosity = means_by(users[kept], (values - merit[items])[kept], stars.shape[0])
            merit = means_by(items[kept], (values - generosity[users])[kept], stars.shape[1])
        # The ends of the scale bend the sum of the two: a generous user cannot give a fine item six stars.
        curve = np.vander(generosity[users] + merit[items] - 3, 4)
        surprises = np.round(values - curve @ np.linalg.lstsq(curve[kept], values[kept])[0], 6)
        seen, items = np.unique(items, return_inverse=True)
        tested = hidden & np.isin(items, items[kept]) & np.isin(users, users[kept])
        self._items = len(seen)
        self._kept, self._tested = ((users[part], items[part], surprises[part]) for part in (kept, tested))

    def score(self, labels: Indices, count: int) -> tuple[float, float]:
        users, items, surprises = self._kept
        leanings = means_by(labels[users] * self._items + items, surprises, count * self._items, _CAUTION)
        users, items, surprises = self._tested
        foretold = leanings[labels[users] * self._items + items]
        return float(foretold @ surprises), float((foretold @ foretold) * (surprises @ surprises) / max(len(users), 1))


class ChoiceTest:
    """Do members turn out to have rated an item more often than usual when the rest of their group did?"""

    def __init__(self, stars: Sparse, hidden: Mask) -> None:
        popularity = np.bincount(stars.indices, minlength=stars.shape[1])
        items = np.argsort(-popularity, kind="stable")[: min(np.count_nonzero(popularity), _MOST_ITEMS)]
        kept, tested = (holding(stars, part.astype(np.float32))[:, items].toarray() for part in (~hidden, hidden))
        chance, hidden_share = _chances(kept + tested), np.float32(hidden.mean())
        kept_chance = (1 - hidden_share) * chance
        not_kept = 1 - kept_chance
        tested_chance = (1 - kept) * hidden_share * chance / not_kept
        # The tables are large, so each result takes the place of one that is no longer needed.
        kept -= kept_chance
        kept_chance *= not_kept
        tested -= tested_chance
        tested_chance *= np.subtract(1, tested_chance, out=chance)
        self._tables = kept, kept_chance, tested, tested_chance  # each excess, and then its variance

    def score(self, labels: Indices, count: int) -> tuple[float, float]:
        groups = membership(labels, np.arange(len(labels)), (count, len(labels)))
        kept_excess, kept_variance, excess, variance = (groups @ table for table in self._tables)
        leanings = kept_excess / (kept_variance + _CAUTION)
        return float((leanings * excess).sum()), float((leanings**2 * variance).sum())


def _chances(rated: Floats) -> Floats:
    """Users x items: the chance of a rating if only the user's activity and the item's fame mattered.

    It is 1 - exp(-activity x fame), fitted so that every user and item is expected to have the ratings that it has.
    """
    (activity, user_kind, users), (popularity, item_kind, items) = (
        np.unique(rated.sum(axis=axis, dtype=np.float64), return_inverse=True, return_counts=True) for axis in (1, 0)
    )
    rates = np.outer(activity, popularity) / (activity @ users) + 1e-9
    for _ in range(15):
        for table, totals, others in ((rates, activity, items), (rates.T, popularity, users)):
            missed = np.exp(-table)
            step = (totals - (1 - missed) @ others) / ((table * missed) @ others + 1e-9)
            table *= np.exp(np.clip(step, -1, 1))[:, None]
    chances: Floats = np.minimum(-np.expm1(-rates), 0.999).astype(np.float32)
    return chances.take(item_kind, axis=1).take(user_kind, axis=0)
