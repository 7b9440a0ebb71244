"""Which items a group's methods may choose from, and the members' values for them."""

import math
from dataclasses import dataclass

import numpy as np

from core.aggregation import Ballots
from core.arrays import Indices
from core.data import Group
from core.lists.settings import Filters
from core.prediction import Model, Models

# The automatic minimum of raters leaves at least this many items.
_ENOUGH_CANDIDATES = 40
# Past this many predictions, a group's methods work on a short list of items, and then on a sample of members.
MOST_PREDICTIONS = 2_000_000
SHORT_LIST = 1_000


@dataclass(frozen=True, eq=False)
class Candidates:
    ballots: Ballots
    min_raters: int  # the number in force
    note: str = ""


class GroupRatings:
    """A group's own ratings, from which each kind of ballots is cut."""

    def __init__(self, models: Models, group: Group, filters: Filters) -> None:
        self._models, self._group, self._filters = models, group, filters
        positions, self._row = models.ratings.of_users(group.members)
        self._item_of = models.ratings.item_of[positions]
        self._stars = models.ratings.stars[positions]
        self.raters = np.bincount(self._item_of, minlength=len(models.ratings.items))
        self._is_fresh = 100 * self.raters <= filters.hide_seen * len(group) + 1e-9

    def observed(self) -> Candidates:
        """Over the items that enough members have rated."""
        least = max(self._automatic_minimum() if self._filters.min_raters is None else self._filters.min_raters, 1)
        return Candidates(self._ballots(self._passing(least)), least)

    def over_every_item(self, filtered: bool = True) -> Candidates:
        """Observed ratings, with unrated items as candidates too. Unless `filtered`, no minimum of raters holds."""
        least = (self._filters.min_raters or 0) if filtered else 0
        return Candidates(self._ballots(self._passing(least)), least)

    def completed(self, model: Model) -> Candidates:
        """With a prediction wherever a member has not rated a candidate."""
        least = self._filters.min_raters or 0
        items, rows, notes = self._passing(least), np.arange(len(self._group)), []
        if len(rows) * min(len(items), SHORT_LIST) > MOST_PREDICTIONS:
            rows = self._sample(rows, MOST_PREDICTIONS // min(len(items), SHORT_LIST))
            notes.append(f"Predictions are for a random {len(rows):,} of the {len(self._group):,} members.")
        if len(rows) * len(items) > MOST_PREDICTIONS:
            items = self._best_predicted(model, rows, items)
            notes.append(f"The methods choose among the {SHORT_LIST:,} items with the best predicted mean.")
        row, column = np.divmod(np.arange(len(rows) * len(items)), max(len(items), 1))
        group = self._group
        stars = self._filled(model, rows, items).ravel()
        ballots = Ballots(
            self._models, group.members[rows], group.weights[rows], items, self.raters[items], row, column, stars
        )
        return Candidates(ballots, least, " ".join(notes))

    def _passing(self, min_raters: int) -> Indices:
        return np.flatnonzero(self._is_fresh & (self.raters >= min_raters))

    def _automatic_minimum(self) -> int:
        most_rated = np.sort(self.raters[self._passing(1)])[-_ENOUGH_CANDIDATES:]
        return min(math.ceil(len(self._group) / 10), int(most_rated[0])) if len(most_rated) else 1

    def _ballots(self, items: Indices) -> Ballots:
        column = _places(items, len(self.raters))[self._item_of]
        kept = column >= 0
        group = self._group
        values = self._row[kept], column[kept], self._stars[kept]
        return Ballots(self._models, group.members, group.weights, items, self.raters[items], *values)

    def _filled(self, model: Model, rows: Indices, items: Indices) -> np.ndarray:
        table = np.array(model.predict(self._group.members[rows], items), dtype=np.float64)
        row = _places(rows, len(self._group))[self._row]
        column = _places(items, len(self.raters))[self._item_of]
        observed = (row >= 0) & (column >= 0)
        table[row[observed], column[observed]] = self._stars[observed]
        return table

    def _best_predicted(self, model: Model, rows: Indices, items: Indices) -> Indices:
        batches = np.array_split(rows, min(math.ceil(len(rows) * len(items) / MOST_PREDICTIONS), len(rows)))
        totals = np.sum([self._filled(model, batch, items).sum(axis=0) for batch in batches], axis=0)
        return np.sort(items[np.argsort(-totals.round(9), kind="stable")[:SHORT_LIST]])

    def _sample(self, rows: Indices, size: int) -> Indices:
        return np.sort(np.random.default_rng(self._models.seed).choice(rows, size, replace=False))


def _places(chosen: Indices, total: int) -> Indices:
    """For each of `total` positions, its place among the chosen, or -1."""
    places = np.full(total, -1)
    places[chosen] = np.arange(len(chosen))
    return places
