"""Groups made for their lists: of people who should be offered the same things, rather than who rated the same."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from core import progress
from core.arrays import Floats, Indices, Mask
from core.data import Basis, Dataset, Groups
from core.errors import InputError
from core.grouping import Description, Grouper, GroupingSettings
from core.grouping.chance import beyond_chance
from core.grouping.clustering import largest_first
from core.grouping.contrast import Describe, ItemShare
from core.grouping.fill import filled_to_size
from core.grouping.grouper import taste_of
from core.grouping.rows import some_of
from core.lists.aim import NO_AIM, Aim
from core.lists.best_lists import ListSearch, directions, lists_for, top_places, worth
from core.parallel import map_on_threads, one_thread
from core.prediction import Models, stand_ins
from core.prediction.chances import Chances

_MOST_SEARCHED = 4000  # people
_MOST_DESCRIBED = 500  # members of one group
_AXES = 20
_REFITS = 3
_BATCH = 500_000  # people x items


class ListGrouper(Grouper):
    """A grouper that can also make groups for their lists, which takes predictions."""

    def __init__(self, models: Models, aim: Aim = NO_AIM, allowed: Mask | None = None) -> None:
        """`allowed` has the items that the aim's rules leave."""
        super().__init__(models.ratings, models.seed)
        self._models, self.aim, self._allowed = models, aim, allowed
        self._described: tuple[Groups, Floats] | None = None

    def best_fitting(self, groups: Groups, newcomers: Indices) -> Indices:
        if groups.provenance.basis is not Basis.BEST_LISTS:
            return super().best_fitting(groups, newcomers)
        lists = np.array([self.offers(group.members) for group in groups])
        labels: Indices = self._worth(newcomers, lists).argmax(axis=1)
        return labels

    def offers(self, members: Indices) -> Indices:
        """The items that appeal most to these people, or to a sample of them."""
        return self._wishes(members)[0]

    def _telling_offers(self, risk: float, members: Indices, most: int) -> tuple[tuple[()], tuple[ItemShare, ...]]:
        """No kinds, and each offer with the shares of the members and of others whose own list would hold it."""
        offered, appeal = self._wishes(members)
        is_other = ~np.isin(some_of(self._users, _MOST_SEARCHED, self._seed), members)
        places, inside, outside = self._items.searchsorted(offered), len(appeal), int(is_other.sum())
        here, elsewhere = (
            np.bincount(lists.ravel(), minlength=len(self._items))[places]
            for lists in (top_places(appeal), self._personal_lists[is_other])
        )
        stands_out = beyond_chance(here, inside, here + elsewhere, inside + outside, risk / len(self._items))
        shares = (here / inside).tolist(), (elsewhere / max(outside, 1)).tolist()
        rated = self._ratings.item_of[self._ratings.of_users(members)[0]]
        raters = [int(np.count_nonzero(rated == item)) for item in offered]
        return (), tuple(map(ItemShare, offered.tolist(), raters, *shares, stands_out.tolist()))[:most]

    def _describer(self, dataset: Dataset, groups: Groups, approval: float) -> Describe:
        if groups.provenance.basis is not Basis.BEST_LISTS:
            return super()._describer(dataset, groups, approval)
        return partial(self._telling_offers, self._risk(groups))

    def _wishes(self, members: Indices) -> tuple[Indices, Floats]:
        sample = members[some_of(len(members), _MOST_DESCRIBED, self._seed)]
        with one_thread():
            appeal = np.concatenate(list(self._appeals(sample, self._items)))
        return self._items[top_places(appeal.sum(axis=0, keepdims=True))[0]], appeal

    def _detected(self, settings: GroupingSettings, count: int) -> Indices:
        if settings.description is not Description.BEST_LISTS or count == 1:
            return super()._detected(settings, count)
        with one_thread():
            with progress.stage(0, 0.54):
                items = self._items
            with progress.stage(0.54, 0.6):
                appeal = self._list_search.appeal
            with progress.stage(0.6, 0.9):
                lists = self._list_search.best_lists(count)
            if len(appeal) < self._users:
                with progress.stage(0.9, 1):
                    values = self._worth(np.arange(self._users), items[lists])
                return largest_first(_assigned(values, settings.min_size))
            # Filling up small groups changes what their lists should be, and so who belongs to them.
            for _ in range(_REFITS):
                labels = _assigned(worth(appeal.T, lists).T, settings.min_size)
                lists = lists_for(appeal, labels, count)
            return largest_first(labels)

    def _points(self, groups: Groups) -> Floats:
        """People are near if the same ones of the groups' offers appeal to them."""
        if groups.provenance.basis is not Basis.BEST_LISTS:
            return super()._points(groups)
        if self._described is None or not self._described[0].has_members_of(groups):
            items = np.unique([self.offers(group.members) for group in groups])
            with one_thread():
                sample = directions(self._sample_appeal[:, self._items.searchsorted(items)])
                axes = np.linalg.eigh(sample.T @ sample)[1][:, -_AXES:]
                parts = self._appeals(np.arange(self._users), items, only_these=True)
                self._described = groups, np.concatenate([directions(part) @ axes for part in parts])
        return self._described[1]

    @cached_property
    def _chances(self) -> Chances:
        return self.aim.chances(self._models)

    @cached_property
    def _items(self) -> Indices:
        items = self._chances.items
        if not len(items := items if self._allowed is None else items[self._allowed[items]]):
            raise InputError("The rules leave none of the well-known items, so no groups can be made for their lists.")
        return items

    @cached_property
    def _taste(self) -> Floats:
        # Shared with the groupers for other aims.
        return self._models.once(taste_of, self._seed)

    @cached_property
    def _sample_appeal(self) -> Floats:
        with progress.stage(0, 0.9):
            items = self._items
        with progress.stage(0.9, 1):
            return np.concatenate(list(self._appeals(some_of(self._users, _MOST_SEARCHED, self._seed), items)))

    @cached_property
    def _list_search(self) -> ListSearch:
        return ListSearch(self._searched_appeal(), self._seed)

    def _searched_appeal(self) -> Floats:
        """The people x items for which lists are sought. A sample favours those who have much at stake."""
        if self._users <= _MOST_SEARCHED or (stakes := self._chances.stakes) is None:
            return self._sample_appeal
        stakes = stakes.clip(1e-12).astype(np.float64)
        people, weights = stand_ins(stakes, _MOST_SEARCHED, self._seed)
        appeal = np.concatenate(list(self._appeals(people, self._items)))
        appeal *= (weights / stakes[people])[:, None]
        return appeal

    @cached_property
    def _personal_lists(self) -> Indices:
        return top_places(self._sample_appeal.copy())

    def _worth(self, users: Indices, lists: Indices) -> Floats:
        """Users x lists: the worth of each. Only listed items are read, to spare a table of all users and items."""
        items, places = np.unique(lists, return_inverse=True)
        with one_thread():
            parts = self._appeals(users, items, only_these=True)
            return np.concatenate([worth(part.T, places.reshape(lists.shape)).T for part in parts])

    def _appeals(self, users: Indices, items: Indices, only_these: bool = False) -> Iterator[Floats]:
        step, chances = max(_BATCH // len(items), 1), self._chances

        def of_batch(start: int) -> Floats:
            appeal = chances.appeal(users[start : start + step], items, only_these)
            return appeal.astype(np.float32, copy=False)

        size = len(self._models.ratings)
        return map_on_threads(of_batch, range(0, len(users), step), size, "Working out what appeals to each person")


def _assigned(values: Floats, min_size: int) -> Indices:
    """Each person's best list, but for those whom a group that is short takes at the least loss."""
    # The squared distance to a corner of the unit cube falls just as the worth of that list rises.
    return filled_to_size(values, np.eye(values.shape[1], dtype=np.float32), values.argmax(axis=1), min_size)
