"""What is worth keeping between jobs on the same data: descriptions of users, fitted models, a group's candidates."""

from functools import lru_cache

import numpy as np

from core.data import Dataset, Group
from core.lists import GroupLists, ListSettings, Recommender


class DatasetCache:
    def __init__(self, dataset: Dataset, seed: int) -> None:
        self.recommender = Recommender(dataset, seed)
        self.grouper = self.recommender.grouper
        self._last: GroupLists | None = None

    def lists(self, group: Group, settings: ListSettings) -> GroupLists:
        last = self._last
        if last and np.array_equal(last.group.members, group.members) and (last.group.weights == group.weights).all():
            self._last = last.under(settings)
        else:
            self._last = self.recommender.for_group(group, settings)
        return self._last


@lru_cache(maxsize=1)
def cache_for(dataset: Dataset, seed: int) -> DatasetCache:
    return DatasetCache(dataset, seed)
