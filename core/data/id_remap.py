"""Which person or item of one data set is which of the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from core.arrays import Indices
from core.data.dataset import Dataset
from core.data.ids import Holds, with_new_ids
from core.data.ratings import Ratings

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class IdRemap:
    before: Ratings
    dataset: Dataset  # the data afterwards
    user_ids: Mapping[str, str] = field(default_factory=dict)  # the new id of each person whose id changes
    item_ids: Mapping[str, str] = field(default_factory=dict)  # the same; "" for an item that may have been renamed

    @property
    def after(self) -> Ratings:
        return self.dataset.ratings

    @cached_property
    def places(self) -> Indices:
        """The position now of each earlier user, or -1."""
        return self.after.users.positions(map(self.user_id, self.before.users) if self.user_ids else self.before.users)

    def user_id(self, user: str) -> str:
        return self.user_ids.get(user, user)

    def item_id(self, item: str) -> str:
        return self.item_ids.get(item) or item

    def applied_to(self, stored: T) -> T:
        """The stored value with the new ids of all the people and items that it refers to."""
        sides = (Holds.PEOPLE, self.user_ids, self.user_id), (Holds.ITEMS, self.item_ids, self.item_id)
        return with_new_ids(stored, {holds: new_id for holds, changed, new_id in sides if changed})
