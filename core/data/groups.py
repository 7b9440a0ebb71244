"""Who belongs together. A grouping is a stored value, so it is the same wherever it is opened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np

from core.arrays import Floats, Indices, starts_of
from core.data.labels import Labels


@dataclass(frozen=True, eq=False)
class Group:
    key: str  # how files and commands know it: its number from 1, or the id that the user's file gave it
    members: Indices  # user positions, ascending
    weights: Floats  # one for each member
    name: str = ""

    @classmethod
    def of(cls, key: str, members: Sequence[int] | Indices, weights: Sequence[float] | Floats | None = None) -> "Group":
        order = np.argsort(members)
        weighted = np.ones(len(order)) if weights is None else np.asarray(weights, dtype=np.float64)[order]
        return cls(key, np.asarray(members, dtype=np.int64)[order], weighted)

    def __len__(self) -> int:
        return len(self.members)

    @property
    def title(self) -> str:
        return f"{self.key} – {self.name}" if self.name else self.key


@dataclass(frozen=True, eq=False)
class Groups:
    """Groups may overlap, and need not cover every user. They are packed, as there may be very many."""

    keys: Labels
    names: Labels
    starts: Indices
    members: Indices
    weights: Floats
    left_out: tuple[str, ...] = ()  # ids that were asked for as members but have no ratings
    origin: str = ""  # the file that lists them, with its checksum, for as long as they are just as it has them
    is_renamed: bool = False  # the user has given a name

    @classmethod
    def of(cls, groups: Sequence[Group], left_out: Sequence[str] = ()) -> "Groups":
        return cls(
            Labels.of(group.key for group in groups),
            Labels.of(group.name for group in groups),
            starts_of(np.array([len(group) for group in groups], dtype=np.int64)),
            np.concatenate([np.empty(0, dtype=np.int64), *(group.members for group in groups)]),
            np.concatenate([np.empty(0), *(group.weights for group in groups)]),
            tuple(left_out),
        )

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, position: int) -> Group:
        span = slice(self.starts[position], self.starts[position + 1])
        return Group(self.keys[position], self.members[span], self.weights[span], self.names[position])

    def __iter__(self) -> Iterator[Group]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.starts)

    def has_members_of(self, other: "Groups") -> bool:
        """Whether the same people stand in the same groups with the same weights, whatever the names."""
        parts = (self.starts, other.starts), (self.members, other.members), (self.weights, other.weights)
        return all(ours is theirs or np.array_equal(ours, theirs) for ours, theirs in parts)

    def with_group(self, position: int, group: Group | None) -> "Groups":
        """With one group replaced, or removed for None. A position past the end adds one."""
        groups = list(self)
        groups[position : position + 1] = [] if group is None else [group]
        return Groups.of(groups, self.left_out)

    def unused_key(self) -> str:
        return next(key for key in map(str, count(len(self) + 1)) if self.keys.position(key) is None)

    def matching(self, query: str) -> Indices:
        return np.union1d(self.keys.containing(query), self.names.containing(query))

    def renamed(self, position: int, name: str) -> "Groups":
        names = Labels.of(name if at == position else old for at, old in enumerate(self.names))
        return replace(self, names=names, is_renamed=True)
