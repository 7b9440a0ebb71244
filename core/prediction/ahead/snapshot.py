"""What was known about the items and the people at one moment. Ages and half-lives are in periods."""

import math
from functools import cached_property

import numpy as np

from core.arrays import Floats, Indices, Mask
from core.prediction.timeline import Timeline, what_is_left

# Items are linked with people's tastes until they cover this share of the events, within these bounds.
_COVERED, FEWEST_ITEMS, MOST_ITEMS = 0.9, 1500, 3000
_NEVER = 99.0
_RATINGS_AT_ONCE = 250_000
_SAME_VISIT = 0.02
_FURTHEST = 4  # standard deviations


class Snapshot:
    """Nothing in it depends on an event from the tick `cut` on. Signals are logarithms of steadied counts."""

    def __init__(self, timeline: Timeline, cut: float, period: float) -> None:
        self.timeline, self.ratings, self.cut, self.period = timeline, timeline.ratings, cut, period
        firsts = timeline.starts[:-1]
        # These three have a value for each rating, by its first event.
        self.had, self.is_liked = timeline.had_by(cut), timeline.of_first_events(timeline.is_liked)
        ages = self.ages()
        self._first_ages = timeline.of_first_events(ages).clip(0)

        self.raters, self.activity = self.by_item(self.had), self.by_person(self.had)
        self._sales = [self.by_item(self.faded(life)) for life in (1 / 4, 1, math.inf)]
        shares = np.mean([counts / counts.sum() for counts in self._sales], axis=0)
        order = np.argsort(-shares, kind="stable")[: np.count_nonzero(self.raters)]
        enough = np.clip(shares[order].cumsum().searchsorted(_COVERED), FEWEST_ITEMS, MOST_ITEMS)
        self.items: Indices = np.sort(order[:enough])

        self._item_ages = np.zeros(len(self.raters), dtype=np.float32)
        np.maximum.at(self._item_ages, self.ratings.item_of, self._first_ages)
        self._since_first = np.maximum.reduceat(self._first_ages, self.ratings.starts[:-1])
        self._since_last = np.minimum.reduceat(np.where(ages > 0, ages, _NEVER), firsts[self.ratings.starts[:-1]])

    def ages(self, events: Indices | slice = slice(None)) -> Floats:
        """The ages of events, which are 0 or less for those still to come."""
        ages: Floats = (np.float32(self.cut) - self.timeline.ticks[events]) / np.float32(self.period)
        return ages

    def faded(self, half_life: float, weights: Floats | None = None) -> Floats:
        """For each rating, what is left of its events, which may have `weights`."""
        left = self.timeline.faded(self.cut, half_life * self.period)
        return self.timeline.by_rating(left if weights is None else left * weights)

    def first_faded(self, half_life: float) -> Floats:
        """For each rating, what is left of its first event."""
        return what_is_left(self._first_ages, half_life, self.had)

    def votes(self, half_life: float) -> Floats:
        """The same for likes. Someone who takes a hundred things in a day says less about each."""
        votes = what_is_left(self._first_ages, half_life, self.had & self.is_liked)
        votes /= np.sqrt(self._visit_sizes)
        return votes

    @property
    def _visit_sizes(self) -> Floats:
        return self.timeline.of_first_events(self.timeline.visit_sizes)

    def by_item(self, of_ratings: Floats | Mask) -> Floats:
        # In one piece, NumPy would copy both arrays to 64 bits.
        item_of, count = self.ratings.item_of, len(self.ratings.items)
        parts = (slice(start, start + _RATINGS_AT_ONCE) for start in range(0, len(item_of), _RATINGS_AT_ONCE))
        return np.asarray(sum(np.bincount(item_of[part], of_ratings[part], count) for part in parts), dtype=np.float32)

    def by_person(self, of_ratings: Floats | Mask) -> Floats:
        sums: Floats = np.add.reduceat(of_ratings, self.ratings.starts[:-1], dtype=np.float32)
        return sums

    @cached_property
    def item_signals(self) -> dict[str, Floats]:
        """What tells how an item will do, whoever the person is. Each has a value for every linked item."""
        user_of, lately = self.ratings.user_of, self.first_faded(1)
        is_by_regular = self._first_ages < self._since_first[user_of] - _SAME_VISIT
        liked_share = _steadied_means(self.by_item(self.is_liked & self.had), self.raters, 5)
        activity = self.by_item(lately * np.log1p(self.activity)[user_of])
        signals = {
            "latest votes": np.log(self.by_item(self.votes(1 / 16)) + 0.3),
            "recent votes": np.log(self.by_item(self.votes(1 / 4)) + 0.3),
            "votes of a period": np.log(self.by_item(self.votes(1)) + 0.3),
            "all votes": np.log(self.by_item(self.votes(math.inf)) + 0.3),
            "votes of people who came back": np.log(self.by_item(self.votes(1) * is_by_regular) + 0.3),
            "recent events": np.log(self._sales[0] + 0.5),
            "raters": np.log(self.raters + 1),
            "liked share": np.log(liked_share + 0.01),
            "age": np.log(self._item_ages + 0.05),
            "age of its ratings": np.log((self.by_item(self._first_ages) + 1) / (self.raters + 1)),
            "activity of its raters": _steadied_means(activity, self.by_item(lately), 2),
        }
        return {name: values[self.items] for name, values in signals.items()}

    @cached_property
    def traits(self) -> Floats:
        """People x the ways in which they differ in what sways them, in standard deviations. The first column is 1."""
        item_of = self.ratings.item_of

        def usual(of_ratings: Floats) -> Floats:
            return _steadied_means(self.by_person(of_ratings * self.had), self.activity, 2)

        traits = np.column_stack(
            [
                np.log1p(self.activity),
                np.log(self._since_last.clip(max=8) + 0.2),
                usual(np.log1p(self.raters)[item_of]),  # a taste for the well known
                usual(np.log((self._item_ages[item_of] - self._first_ages).clip(0) + 0.1)),  # and for the old
                usual(np.log(self._visit_sizes)),
            ]
        )
        presence = np.sqrt(self.by_person(self.first_faded(1)))
        traits -= np.average(traits, axis=0, weights=presence)
        traits /= np.sqrt(np.average(traits**2, axis=0, weights=presence) + 1e-3)
        return np.column_stack([np.ones_like(presence), traits.clip(-_FURTHEST, _FURTHEST)])

    @cached_property
    def person_signals(self) -> Floats:
        """People x what tells whether they will come back, and how much they will take."""
        per_visit = 1 / self.timeline.visit_sizes
        visits = [self.by_person(self.faded(life, per_visit)) + 0.05 for life in (1 / 4, 1, math.inf)]
        amounts = self.by_person(self.faded(1)) + 0.5, self.activity + 1
        return np.log(np.column_stack([*visits, *amounts, self._since_last + 0.02, self._since_first + 0.02]))


def _steadied_means(sums: Floats, counts: Floats, steadying: float) -> Floats:
    """The means, as if each had so many more values at the mean of all."""
    means: Floats = (sums + steadying * sums.sum() / counts.sum()) / (counts + steadying)
    return means
