"""What groups really chose. Groups and items go by id."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

import numpy as np

from core.arrays import Indices, Mask
from core.data.dataset import fingerprint_of
from core.data.ids import Holds, PlainText
from core.data.labels import Labels
from core.data.roster import Roster

UNDATED = np.iinfo(np.int64).min  # sorts before every time


@dataclass(frozen=True, eq=False)
class Choices:
    """A choice for each place in `groups`, `items` and `times`. Two sets are equal if they hold the same rows."""

    groups: Annotated[Labels, Holds.NO_IDS]
    items: Annotated[Labels, Holds.ITEMS]
    times: Indices  # in milliseconds since 1970
    origin: PlainText = ""  # the file's name and checksum

    @classmethod
    def of(cls, rows: Iterable[tuple[str, str, int]], origin: str = "") -> "Choices":
        groups, items, times = tuple(zip(*rows, strict=True)) or ((), (), ())
        return cls(Labels.of(groups), Labels.of(items), np.array(times, dtype=np.int64), origin)

    def __len__(self) -> int:
        return len(self.times)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choices) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __add__(self, other: "Choices") -> "Choices":
        times = np.append(self.times, other.times)
        return Choices(self.groups + other.groups, self.items + other.items, times, self.origin)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of("", self.groups.utf8, self.groups.starts, self.items.utf8, self.items.starts, self.times)

    def only(self, kept: Mask) -> "Choices":
        places = np.flatnonzero(kept)
        return Choices(self.groups.take(places), self.items.take(places), self.times[places], self.origin)

    def with_group_keys(self, keys: Mapping[str, str]) -> "Choices":
        return replace(self, groups=Labels.of(keys.get(key, key) for key in self.groups))


NO_CHOICES = Choices.of([])


@dataclass(frozen=True, eq=False)
class ChoiceHistory:
    """All groups, with every member whether or not they have ratings, and what those groups chose."""

    roster: Roster
    choices: Choices

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ChoiceHistory) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def fingerprint(self) -> str:
        keys, members = self.roster.keys, self.roster.members
        seats = keys.utf8, keys.starts, self.roster.starts, members.utf8, members.starts
        return fingerprint_of(self.choices.fingerprint, *seats)

    def with_keys(self, keys: Mapping[str, str]) -> "ChoiceHistory":
        roster = replace(self.roster, keys=Labels.of(keys.get(key, key) for key in self.roster.keys))
        return ChoiceHistory(roster, self.choices.with_group_keys(keys))

    def positions(self, item_ids: Labels) -> tuple[Indices, Indices]:
        """The position of each choice's group in the roster, and of its item, or -1 where that is not known."""
        return self.roster.keys.positions(self.choices.groups), item_ids.positions(self.choices.items)
