"""What the rules in force ask of the lists of one data set, by the items' positions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.arrays import Mask
from core.data import Dataset, Group

if TYPE_CHECKING:
    from core.rules.rules import Rules


class Cap(NamedTuple):
    """A list may hold `most` items that have this value."""

    attribute: str
    value: str
    most: int


class PinnedPlace(NamedTuple):
    place: int  # from 0
    only_if_new: bool  # whoever has had the item does not get it


Caps = Mapping[int, Sequence[Cap]]  # for each item, the caps that it counts towards


class RuleBook:
    def __init__(self, dataset: Dataset, rules: "Rules") -> None:
        self.dataset, self.rules = dataset, rules.essence
        self.allowed = np.ones(len(dataset.item_ids), dtype=bool)  # for every item, rated or not
        self.vetoed: dict[str, list[int]] = {}  # by the id of whoever vetoed them
        self._pins: dict[str, dict[int, PinnedPlace]] = {}  # by group and item; the empty key is that of all groups
        self.caps: dict[int, list[Cap]] = {}
        self.limits: list[str] = []  # the caps in words, such as "2 with the same genre"
        for rule in self.rules:
            rule.enter_in(self)

    def pin(self, item: int, where: PinnedPlace, group: str) -> None:
        self._pins.setdefault(group, {})[item] = where

    def pins_for(self, group: str) -> dict[int, int]:
        """The place from 0 of each item that is pinned for the group with this key."""
        return {item: where.place for item, where in self._pins_of(group)}

    def pinned_if_new(self, group: str) -> list[int]:
        return [item for item, where in self._pins_of(group) if where.only_if_new]

    def _pins_of(self, group: str) -> list[tuple[int, PinnedPlace]]:
        """The pins by their places. The group's own pin of an item or a place goes before that of all groups."""
        of_group = self._pins.get(group, {})
        of_all = (pin for pin in self._pins.get("", {}).items() if pin[0] not in of_group)
        return sorted((*of_group.items(), *of_all), key=lambda pin: pin[1].place)

    def allowed_for(self, group: Group) -> Mask:
        """The allowed items, less those that a member of the group has vetoed."""
        if not self.vetoed:
            return self.allowed
        allowed = self.allowed.copy()
        vetoers = self.dataset.ratings.users.take(group.members[self._has_vetoes[group.members]])
        for user in (*vetoers, *group.unrated):
            allowed[self.vetoed.get(user, [])] = False
        return allowed

    @cached_property
    def _has_vetoes(self) -> Mask:
        users = self.dataset.ratings.users
        return np.isin(np.arange(len(users)), users.positions(self.vetoed))


class Tally:
    """Counts the entries of one list towards their caps."""

    def __init__(self, caps: Caps, entries: Iterable[int] = ()) -> None:
        self._caps = caps
        self.counts = Counter(cap for item in entries for cap in caps.get(item, ()))

    def has_room_for(self, item: int) -> bool:
        return all(self.counts[cap] < cap.most for cap in self._caps.get(item, ()))

    def admit(self, item: int) -> bool:
        """Counts the item if there is room for it, and returns whether there was."""
        if has_room := self.has_room_for(item):
            self.counts.update(self._caps.get(item, ()))
        return has_room
