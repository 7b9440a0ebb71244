"""A method's best candidates, from which a re-ranker chooses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import DECIMALS, Floats, Indices
from core.memo import Remembering
from core.reranking.group_taste import GroupTaste

_USUAL_SIZE = 100
# Several re-rankers compare every pair of items in the pool.
_LARGEST_SIZE = 500


def pool_size(k: int) -> int:
    """A long list gets a larger pool, or there would be nothing to bring in."""
    return min(max(_USUAL_SIZE, 2 * k), _LARGEST_SIZE)


@dataclass(frozen=True, eq=False)
class Pool(Remembering):
    """The candidates, with all that does not depend on the strength. Re-rankers know an item by its place here."""

    group_taste: GroupTaste
    items: Indices  # item positions in the base order; at least one
    scores: Floats | None  # the base method's; None where there is only an order

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def relevance(self) -> Floats:
        """Each item's relevance, from 1 down to 0: by score, or by place where scores do not explain the order."""
        if self.scores is not None:
            scores = self.scores.round(DECIMALS)
            if scores[0] > scores[-1] and (np.diff(scores) <= 0).all():
                scaled: Floats = (scores - scores[-1]) / (scores[0] - scores[-1])
                return scaled
        return np.linspace(1, 0, len(self))

    @cached_property
    def novelty(self) -> Floats:
        """The share of all users who have not rated the item."""
        ratings = self.group_taste.dataset.ratings
        return 1 - ratings.popularity[self.items] / len(ratings.users)

    @cached_property
    def distances(self) -> Floats:
        return self.group_taste.dataset.distances(self.items, self.items)

    @cached_property
    def in_genre(self) -> Floats:
        return self.group_taste.dataset.catalogue.in_genre[self.items].astype(np.float64)
