"""What is trending: likes that fade with age, counted in the way that would have done best in the period before."""

import math
from typing import NamedTuple

import numpy as np

from core import progress
from core.arrays import Floats, Indices, Sparse, runs
from core.data import Ratings
from core.memo import Remembering
from core.prediction.predictor import Models
from core.prediction.timeline import Timeline, timeline_of, worth_of_a_hit

_HALF_LIVES = (math.inf, 4, 2, 1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32, 1 / 64)  # in periods; a tie goes to the first
_DEPTH = 20  # of the lists that judge a half-life. Ten places alone would leave more to luck
_MOST_JUDGES = 5000  # people, unless one group has more
_MOST_RATINGS = 2_000_000  # of theirs
_SIZE_STEP = 4


class Counting(NamedTuple):
    """How likes are counted."""

    half_life: float
    by_visit: bool  # only a person's first like of an item counts, and less the more they took that day


class Trend(Remembering):
    def __init__(self, ratings: Ratings, timeline: Timeline, again: bool, days: int | None, seed: int) -> None:
        self._ratings, self._timeline, self._again, self._seed = ratings, timeline, again, seed
        self._period = timeline.period(days)
        counting = self.once(Trend._best_counting, len(ratings.users))
        self.likes = np.bincount(ratings.item_of, self._likes(counting, len(timeline))).astype(np.float64)  # by item

    def of_each_person(self, group_size: int) -> Sparse:
        """People x items: their faded likes. Fewer people need a longer memory, so it is tuned for such groups."""
        size = min(_SIZE_STEP ** round(math.log(max(group_size, 1), _SIZE_STEP)), len(self._ratings.users))
        return self.once(Trend._table, self.once(Trend._best_counting, size))

    def _table(self, counting: Counting) -> Sparse:
        return self._ratings.matrix(self._likes(counting, len(self._timeline)))

    def _likes(self, counting: Counting, cut: float) -> Floats:
        """For each rating, what is left of its likes at a tick."""
        timeline = self._timeline
        likes = timeline.faded(cut, counting.half_life * self._period) * timeline.is_liked
        if counting.by_visit:
            likes /= np.sqrt(timeline.visit_sizes)
            return timeline.of_first_events(likes)
        return timeline.by_rating(likes)

    def _best_counting(self, size: int) -> Counting:
        """The counting by which random groups of this size would have been served best by their own likes."""
        ratings, timeline = self._ratings, self._timeline
        cut = len(timeline) - self._period
        people = np.random.default_rng(self._seed).permutation(len(ratings.users))[: max(size, _MOST_JUDGES)]
        people = people[: ratings.activity[people].cumsum().searchsorted(_MOST_RATINGS) + 1]
        rows, lengths = runs(ratings.starts, people)
        person_of = np.repeat(np.arange(len(people)), lengths)
        cells, cell_of = np.unique(person_of // size * len(ratings.items) + ratings.item_of[rows], return_inverse=True)
        group_of = cells // len(ratings.items)
        had = timeline.had_by(cut)[rows]
        is_known = np.bincount(person_of, had) > 0
        is_wanted = timeline.liked_between(cut, math.inf)[rows] & is_known[person_of] & (self._again | ~had)
        gains = np.bincount(
            cell_of, is_wanted * worth_of_a_hit(np.bincount(person_of, is_wanted).astype(int))[person_of]
        )
        members = np.bincount(np.arange(len(people)) // size, is_known)[group_of]
        open_to = members if self._again else members - np.bincount(cell_of, had)
        places: Indices = np.arange(len(cells)) - group_of.searchsorted(group_of)
        discounts = (places < _DEPTH) / np.log2(places + 2)

        def gain(counting: Counting) -> float:
            scores = np.bincount(cell_of, self._likes(counting, cut)[rows]) * open_to
            return float((gains * (scores > 0))[np.lexsort((-scores, group_of))] @ discounts)

        ways = (False,) if self._again else (False, True)
        countings = [Counting(half_life, by_visit) for by_visit in ways for half_life in _HALF_LIVES]
        reached = [gain(counting) for counting in progress.counted(countings, "Finding what is trending")]
        # Its neighbours have a say, so that a half-life does not win by luck.
        padded = np.pad(np.reshape(reached, (len(ways), -1)), ((0, 0), (1, 1)), "edge")
        smoothed = padded[:, :-2] + 2 * padded[:, 1:-1] + padded[:, 2:]
        return countings[int(smoothed.round(6).argmax())]


def trend_of(models: Models, approval: float, again: bool, days: int | None) -> Trend:
    return models.once(Trend, timeline_of(models, approval), again, days, models.seed)
