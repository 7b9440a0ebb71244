"""What is worth keeping between jobs on the same data: descriptions of users, fitted models, a group's candidates."""

from functools import lru_cache

import numpy as np

from core.data import Dataset, Group
from core.grouping import Grouper
from core.lists import NO_AIM, Aim, GroupLists, ListSettings, Recommender


class DatasetCache:
    def __init__(self, dataset: Dataset, seed: int) -> None:
        self.recommender = Recommender(dataset, seed)
        self.fitted: ListSettings | None = None  # the latest that the Compare page has had the models fitted for
        self._last: GroupLists | None = None
        self._resting: tuple[int, ...] = ()

    def lists(self, group: Group, settings: ListSettings, resting: tuple[int, ...] = ()) -> GroupLists:
        last = self._last
        if last and _is_same(last.group, group) and resting == self._resting:
            self._last = last.under(settings)
        else:
            self._last, self._resting = self.recommender.for_group(group, settings, resting), resting
        return self._last


def _is_same(group: Group, other: Group) -> bool:
    parts = (group.members, other.members), (group.weights, other.weights), (group.unrated, other.unrated)
    return group.key == other.key and all(np.array_equal(*pair) for pair in parts)


@lru_cache(maxsize=1)
def cache_for(dataset: Dataset, seed: int) -> DatasetCache:
    return DatasetCache(dataset, seed)


def grouper_for(dataset: Dataset, seed: int, aim: Aim = NO_AIM) -> Grouper:
    return cache_for(dataset, seed).recommender.grouper_for(aim)
