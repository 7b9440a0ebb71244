"""Which ratings are hidden, and the groups among those who are left."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Indices, Mask, starts_of
from core.data import Dataset, Groups, Ratings
from core.errors import InputError
from core.evaluation.plan import Plan, Split
from core.grouping import Grouper
from core.lists import Recommender
from core.metrics import Holdout

HIDDEN_ONE_IN = 5


def hidden_at_random(ratings: Ratings, seed: tuple[int, ...]) -> Mask:
    """A fifth of each user's ratings, rounded down."""
    shuffled = np.argsort(ratings.user_of + np.random.default_rng(seed).random(len(ratings)) / 2)
    place = np.arange(len(ratings)) - ratings.starts[ratings.user_of]
    hide = np.zeros(len(ratings), dtype=bool)
    hide[shuffled[place < (ratings.activity // HIDDEN_ONE_IN)[ratings.user_of]]] = True
    return hide


def later_than(ratings: Ratings, share: float) -> Mask:
    """The ratings after the moment by which this share of all had been given."""
    if ratings.times is None:
        raise InputError("The file gives no time for its ratings, so they cannot be split by time.", "--split")
    last = len(ratings) - int(len(ratings) * (1 - share) + 1e-9) - 1
    later: Mask = ratings.times > np.partition(ratings.times, last)[last]
    return later


def among(groups: Groups, users: Indices) -> tuple[Groups, Indices]:
    """The groups with only these users, by their places among them; and which groups still have a member."""
    place = users.searchsorted(groups.members).clip(max=len(users) - 1)
    stays = users[place] == groups.members
    sizes = np.add.reduceat(stays.astype(np.int64), groups.starts[:-1])
    left = np.flatnonzero(sizes)
    kept = Groups(
        groups.keys.take(left), groups.names.take(left), starts_of(sizes[left]), place[stays], groups.weights[stays]
    )
    return kept, left


@dataclass(frozen=True, eq=False)
class Fold:
    """One split. The recommender, the grouper and the plan have seen the kept ratings alone."""

    holdout: Holdout
    recommender: Recommender
    grouper: Grouper
    plan: Plan

    @classmethod
    def of(cls, dataset: Dataset, plan: Plan, draw: tuple[int, ...]) -> "Fold":
        ratings = dataset.ratings
        by_time = plan.settings.split is Split.TIME
        hide = later_than(ratings, 1 - 1 / HIDDEN_ONE_IN) if by_time else hidden_at_random(ratings, (plan.seed, *draw))
        holdout, users = Holdout.of(dataset, hide, plan.lists.tuning.approval)
        if not len(holdout.stars):
            raise InputError(
                "Nobody has ratings both before and after the cut-off, so there is nothing to test the lists on."
                if by_time
                else f"There are too few ratings per user to evaluate: a fifth of each user's ratings is hidden, "
                f"and nobody has {HIDDEN_ONE_IN} or more."
            )
        if plan.groups is not None:
            plan = replace(plan, groups=among(plan.groups, users)[0])
        return cls(holdout, Recommender(holdout.kept, plan.seed), Grouper(holdout.kept.ratings, plan.seed), plan)

    def groups(self, count: int | None) -> Groups:
        if self.plan.groups is None:
            return self.grouper.groups(replace(self.plan.grouping, count=count))
        if not len(self.plan.groups):
            raise InputError("No member of these groups has a rating before the cut-off.", "--split")
        return self.plan.groups


def counts_of(plan: Plan) -> tuple[int | None, ...]:
    """The numbers of groups to try. None leaves it to the groups given, or to the number of users."""
    return (None,) if plan.groups is not None else plan.settings.counts or (plan.grouping.count,)
