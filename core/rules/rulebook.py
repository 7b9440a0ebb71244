"""The rules that are switched on, as they fall on one data set."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from core.arrays import Mask
from core.data import Dataset, Group
from core.rules.rules import Rules


class RuleBook:
    def __init__(self, dataset: Dataset, rules: Rules) -> None:
        self._dataset, self.rules = dataset, rules.essence

    @cached_property
    def allowed(self) -> Mask:
        """For every item, rated or not, whether the exclusions and conditions leave it."""
        ids = self._dataset.item_ids
        allowed = np.ones(len(ids), dtype=bool)
        for exclusion in self.rules.exclusions:
            positions = ids.positions(exclusion.items)
            allowed[positions[positions >= 0]] = False
        for condition in self.rules.conditions:
            allowed &= condition.passed(self._dataset)
        return allowed

    def allowed_for(self, group: Group) -> Mask:
        """Less what its members have vetoed."""
        if not self.vetoed:
            return self.allowed
        allowed, users = self.allowed.copy(), self._dataset.ratings.users
        for user in group.ids(users):
            allowed[self.vetoed.get(user, [])] = False
        return allowed

    def pins(self, allowed: Mask) -> dict[int, int]:
        """Each item's place from 0. A rule that removes an item goes before a pin, until the analyst settles it."""
        pinned = ((self._dataset.item_ids.position(pin.item), pin.place - 1) for pin in self.rules.pins)
        return {item: place for item, place in pinned if item is not None and allowed[item]}

    @cached_property
    def vetoed(self) -> dict[str, list[int]]:
        """The items' positions, by the id of whoever vetoed them."""
        by_user = defaultdict(list)
        for user, item in (pair for rule in self.rules.vetoes for pair in rule.pairs):
            if (position := self._dataset.item_ids.position(item)) is not None:
                by_user[user].append(position)
        return dict(by_user)
