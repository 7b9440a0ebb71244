"""One method's lists for all the groups, set against the members' hidden ratings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Indices, Mask, ratio
from core.data import is_liked
from core.metrics.judges import Judges


@dataclass(frozen=True, eq=False)
class Estimates:
    """What a method says about items besides its list."""

    errors: Floats | None  # 3 x seats: the number of hidden ratings that it estimates, their errors, and their squares
    scored_pairs: Floats  # per group: the (member, item) pairs that get a score
    open_pairs: Floats  # per group: the pairs that the "already rated" filter leaves

    @classmethod
    def of(cls, judges: Judges, stars: Floats, scored_pairs: Floats, open_pairs: Floats) -> "Estimates":
        """The estimates, from `stars` for each of `Judges.hidden`. They are NaN where the method says nothing."""
        if not len(known := np.flatnonzero(~np.isnan(stars))):
            return cls(None, scored_pairs, open_pairs)
        positions, seat_of = judges.hidden
        scale = judges.holdout.kept.ratings.scale
        errors = np.abs(scale.from_stars(stars[known]) - scale.from_stars(judges.holdout.stars[positions[known]]))
        sums = [np.bincount(seat_of[known], errors**power, len(judges.user_of)) for power in range(3)]
        return cls(np.array(sums, dtype=np.float32), scored_pairs, open_pairs)


@dataclass(frozen=True, eq=False)
class JudgedLists:
    judges: Judges
    lists: Indices  # groups x k; -1 pads a short list
    obvious: Indices  # the items that would surprise nobody
    estimates: Estimates | None = None
    earlier: tuple[Indices, ...] = ()  # the lists at earlier cut-offs, oldest first

    @property
    def k(self) -> int:
        return int(self.lists.shape[1])

    @cached_property
    def is_listed(self) -> Mask:
        return self.lists >= 0

    @cached_property
    def discounts(self) -> Floats:
        return discount(np.arange(1, self.k + 1))

    @cached_property
    def offered(self) -> Indices:
        """Seats x k: each member's group's list."""
        return self.lists[self.judges.group_of]

    @cached_property
    def hidden_stars(self) -> Floats:
        """Seats x k: the member's hidden rating of each listed item, or 0."""
        return self.judges.hidden_stars(self.lists)

    @cached_property
    def hits(self) -> Mask:
        return (self.hidden_stars > 0) & is_liked(self.hidden_stars, self.judges.holdout.approval)

    @cached_property
    def distances(self) -> Floats:
        return self.judges.distances_within(self.lists)

    @cached_property
    def listing_counts(self) -> Indices:
        return np.bincount(self.lists[self.is_listed], minlength=len(self.judges.holdout.kept.ratings.items))

    @cached_property
    def to_rated(self) -> tuple[Floats, Floats]:
        return self.judges.distances_to_rated(self.lists)

    @cached_property
    def ndcg(self) -> Floats:
        """Each seat's NDCG, with binary gains and the best that k places allow. It is NaN with nothing to find."""
        ideal = np.concatenate(([0], self.discounts.cumsum()))[self.judges.wanted.clip(max=self.k)]
        return ratio(self.hits @ self.discounts, ideal)

    def expected(self, novelty: Floats) -> Floats:
        """Per seat, the novelty of the hits, discounted by position (Vargas and Castells 2011)."""
        gained = (self.hits * np.nan_to_num(novelty)) @ self.discounts
        return ratio(gained, (self.is_listed @ self.discounts)[self.judges.group_of])


def discount(position: Indices) -> Floats:
    discounts: Floats = 1 / np.log2(position + 1)
    return discounts
