"""Groups made for their lists: of people who should be offered the same things, rather than who rated the same."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from core import progress
from core.aggregation import MethodSettings
from core.aggregation.fresh_consensus import appeal_of, fitted_interest
from core.arrays import Floats, Indices
from core.data import Basis, Dataset, Groups
from core.grouping import Description, Grouper, GroupingSettings, ItemShare
from core.grouping.clustering import largest_first
from core.grouping.contrast import Contrasting
from core.grouping.fill import filled
from core.grouping.rows import some_of
from core.lists.best_lists import LENGTH, best_lists, lists_for, worth
from core.parallel import one_thread
from core.prediction import Models

# As with taste groups, no setting of the lists has a say, so that changing one never calls for other groups.
_APPROVAL = MethodSettings.approval
_MOST_SEARCHED = 4000  # people
_MOST_DESCRIBED = 500  # members of one group
_ITEMS_ON_THE_MAP, _AXES = 200, 20
_REFITS = 3
_BATCH = 500_000  # people x items


class ListGrouper(Grouper):
    """Adds that way of grouping to those that need no predictions."""

    def __init__(self, models: Models) -> None:
        super().__init__(models.ratings, models.seed)
        self._models = models

    def best_fitting(self, groups: Groups, newcomers: Indices) -> Indices:
        if groups.provenance.basis is not Basis.BEST_LISTS:
            return super().best_fitting(groups, newcomers)
        lists = np.array([self.offers(group.members) for group in groups])
        labels: Indices = self._worth(newcomers, lists).argmax(axis=1)
        return labels

    def contrast(self, dataset: Dataset, basis: Basis, approval: float) -> Contrasting:
        return _Offers(self, dataset) if basis is Basis.BEST_LISTS else super().contrast(dataset, basis, approval)

    def offers(self, members: Indices) -> Indices:
        """The items that appeal most to these people, or to a sample of them."""
        sample = members[some_of(len(members), _MOST_DESCRIBED, self._seed)]
        with one_thread():
            sums = sum(part.sum(axis=0) for part in self._appeals(sample, self._items))
        offered: Indices = self._items[np.argsort(-np.asarray(sums), kind="stable")[:LENGTH]]
        return offered

    def _detected(self, settings: GroupingSettings, count: int) -> Indices:
        if settings.description is not Description.BEST_LISTS or count == 1:
            return super()._detected(settings, count)
        with one_thread():
            with progress.stage(0, 0.6):
                appeal = self._sample_appeal
            with progress.stage(0.6, 0.9):
                lists = best_lists(appeal, count, self._seed)
            if len(appeal) < self._users:
                with progress.stage(0.9, 1):
                    values = self._worth(np.arange(self._users), self._items[lists])
                return largest_first(_assigned(values, settings.min_size))
            # Filling up small groups changes what their lists should be, and so who belongs to them.
            for _ in range(_REFITS):
                labels = _assigned(worth(appeal.T, lists).T, settings.min_size)
                lists = lists_for(appeal, labels, count)
            return largest_first(labels)

    def _points(self, basis: Basis) -> Floats:
        return self._wishes if basis is Basis.BEST_LISTS else super()._points(basis)

    @cached_property
    def _items(self) -> Indices:
        return fitted_interest(self._models, _APPROVAL).items

    @cached_property
    def _sample_appeal(self) -> Floats:
        with progress.stage(0, 0.9):
            items = self._items
        with progress.stage(0.9, 1):
            return np.concatenate(list(self._appeals(some_of(self._users, _MOST_SEARCHED, self._seed), items)))

    @cached_property
    def _wishes(self) -> Floats:
        """Users x a few axes, on which people are near if the same items appeal to them."""
        with one_thread():
            places = np.sort(np.argsort(-self._sample_appeal.sum(axis=0), kind="stable")[:_ITEMS_ON_THE_MAP])
            sample = _directions(self._sample_appeal[:, places])
            centre = sample.mean(axis=0)
            axes = np.linalg.eigh((sample - centre).T @ (sample - centre))[1][:, -_AXES:]
            parts = self._appeals(np.arange(self._users), self._items[places], only_these=True)
            return np.concatenate([(_directions(part) - centre) @ axes for part in parts])

    def _worth(self, users: Indices, lists: Indices) -> Floats:
        """Users x lists. Only the listed items are looked at, so it takes no table of all users and items."""
        items, places = np.unique(lists, return_inverse=True)
        with one_thread():
            parts = self._appeals(users, items, only_these=True)
            return np.concatenate([worth(part.T, places.reshape(lists.shape)).T for part in parts])

    def _appeals(self, users: Indices, items: Indices, only_these: bool = False) -> Iterator[Floats]:
        step = max(_BATCH // len(items), 1)
        for start in progress.counted(range(0, len(users), step), "Working out what appeals to each person"):
            yield appeal_of(self._models, users[start : start + step], items, _APPROVAL, only_these).astype(np.float32)


class _Offers:
    """What sets such a group apart is its list, and how few of the members know it yet."""

    is_of_offers = True

    def __init__(self, grouper: ListGrouper, dataset: Dataset) -> None:
        self._grouper, self._ratings = grouper, dataset.ratings

    def of(self, members: Indices, most: int) -> tuple[tuple[()], tuple[ItemShare, ...]]:
        ratings, others = self._ratings, max(len(self._ratings.users) - len(members), 1)
        rated, shares = ratings.item_of[ratings.of_users(members)[0]], []
        for item in self._grouper.offers(members)[:most].tolist():
            raters = int(np.count_nonzero(rated == item))
            elsewhere = 1 - (int(ratings.popularity[item]) - raters) / others
            shares.append(ItemShare(item, raters, 1 - raters / len(members), elsewhere))
        return (), tuple(shares)


def _assigned(values: Floats, min_size: int) -> Indices:
    """Each person's best list, but for those whom a group that is short takes at the least loss."""
    # The squared distance to a corner of the unit cube falls just as the worth of that list rises.
    return filled(values, np.eye(values.shape[1], dtype=np.float32), values.argmax(axis=1), min_size)


def _directions(appeal: Floats) -> Floats:
    directions: Floats = np.sqrt(appeal / appeal.sum(axis=1, keepdims=True).clip(1e-30))
    return directions
