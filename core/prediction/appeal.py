"""The chances of Fresh Consensus: a person's interest in an item, times the chance that they will like it."""

import numpy as np

from core import progress
from core.arrays import Floats, Indices, Sparse
from core.prediction.chances import columns_of, for_all_items, with_what_they_had
from core.prediction.factors import factorise
from core.prediction.interest import Interest
from core.prediction.predictor import Models

STEEPNESS = 1.5  # of the log-odds of liking, per predicted star above the approval threshold
CURIOSITY = 0.001  # anyone's interest in the most rated item, which orders what the model has no view on


class FreshAppeal:
    def __init__(self, models: Models, approval: float) -> None:
        self._ratings, self._approval = models.ratings, approval
        with progress.stage(0, 0.67):
            self._factors = models.once(factorise, models.seed)
        with progress.stage(0.67, 1):
            self._interest = models.once(Interest, approval)
        self.items = self._interest.items
        self.ceilings: Floats = CURIOSITY * self._ratings.popularity / self._ratings.popularity.max()
        self.repeats: Sparse | None = None
        self.stakes: Floats | None = None

    def appeal(self, users: Indices, items: Indices, only_these: bool = False) -> Floats:
        odds_against = self._factors.quickly(users, items)
        odds_against *= -STEEPNESS
        odds_against += STEEPNESS * self._approval
        np.exp(odds_against, out=odds_against)
        odds_against += 1
        places = self._interest.place_of[items]
        is_linked = places >= 0
        interest = self._interest_in(users, places[is_linked], only_these)
        appeal = for_all_items(interest, is_linked, np.zeros(np.count_nonzero(~is_linked)))
        appeal += self.ceilings[items].astype(appeal.dtype)
        appeal /= odds_against
        return with_what_they_had(appeal, self._ratings, users, items)

    def _interest_in(self, users: Indices, places: Indices, only_these: bool) -> Floats:
        if len(places) < len(self.items) and (only_these or not len(places)):
            return self._interest.of(users, places)
        return columns_of(self._interest.of(users), places)
