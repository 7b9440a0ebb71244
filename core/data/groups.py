"""Who belongs together. A grouping is a stored value, so it is the same wherever it is opened."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from core.arrays import Floats, Indices, starts_of
from core.data.ids import PlainText
from core.data.labels import Labels
from core.data.list_edits import ListEdits
from core.data.roster import NO_GROUP, NOBODY, Roster

LARGEST_SMALL_GROUP = 12


@dataclass(frozen=True, eq=False)
class Group:
    key: str  # how files and commands know it: its number from 1, or the id that the user's file gave it
    members: Indices  # user positions, ascending
    weights: Floats  # one for each member
    name: str = ""
    unrated: tuple[str, ...] = ()  # the ids of its members who have no ratings

    @classmethod
    def of(cls, key: str, members: Sequence[int] | Indices, weights: Sequence[float] | Floats | None = None) -> "Group":
        order = np.argsort(members)
        weighted = np.ones(len(order)) if weights is None else np.asarray(weights, dtype=np.float64)[order]
        return cls(key, np.asarray(members, dtype=np.int64)[order], weighted)

    def __len__(self) -> int:
        return len(self.members)

    @property
    def headcount(self) -> int:
        """The number of members, counting those who have no ratings."""
        return len(self.members) + len(self.unrated)

    def ids(self, users: Labels) -> tuple[str, ...]:
        """The ids of all its members, with ratings or without."""
        return *users.take(self.members), *self.unrated

    @property
    def title(self) -> str:
        return self.key if self.name in ("", f"Group {self.key}") else f"{self.key} – {self.name}"

    @property
    def caption(self) -> str:
        """The title where it stands alone, as a bare number would pass for a figure."""
        return f"Group {self.key}" if self.title.isdigit() else self.title


class Basis(StrEnum):
    """What put the members together, and so decides where a newcomer belongs."""

    CHOICE = "choice"  # the user's, or a random draw
    COLUMN = "column"  # of the rating file, or of the table about the people
    TASTE = "taste"
    RAW = "raw"
    BEST_LISTS = "best-lists"

    @property
    def is_ratings(self) -> bool:
        return self not in (Basis.CHOICE, Basis.COLUMN)


@dataclass(frozen=True)
class Provenance:
    """Where the groups came from, and what the user has done to them since."""

    basis: Basis = Basis.CHOICE
    origin: PlainText = ""  # their file or column; empty if they were edited, or made from the present data
    named_by_user: tuple[PlainText, ...] = ()  # keys
    attribute: PlainText = ""  # the column that made them
    are_categories: bool = False  # their keys say something about the members, as a diet does and a household does not
    edits: tuple[ListEdits, ...] = ()
    file: PlainText = ""  # the name of the members file that they follow
    waiting_names: tuple[tuple[PlainText, PlainText], ...] = ()  # the keys and names of groups with no members now
    are_matched: bool = False  # they were sampled to agree or to disagree in their ratings


@dataclass(frozen=True, eq=False)
class Groups:
    """Groups may overlap, and need not cover every user. They are packed, as there may be very many.

    Members without ratings have no position and no say in any list. They wait in `unrated`.
    """

    keys: Labels
    names: Labels
    starts: Indices
    members: Indices
    weights: Floats
    unrated: Roster = NOBODY
    provenance: Provenance = Provenance()

    @classmethod
    def of(cls, groups: Sequence[Group], unrated: Roster = NOBODY) -> "Groups":
        return cls(
            Labels.of(group.key for group in groups),
            Labels.of(group.name for group in groups),
            starts_of(np.array([len(group) for group in groups], dtype=np.int64)),
            np.concatenate([np.empty(0, dtype=np.int64), *(group.members for group in groups)]),
            np.concatenate([np.empty(0), *(group.weights for group in groups)]),
            unrated,
        )

    @classmethod
    def among(cls, users: Labels, roster: Roster, provenance: Provenance) -> "Groups":
        """The roster's groups, where `users` are those who have ratings."""
        positions = users.positions(roster.members)
        is_rated = (positions >= 0) & (roster.group_of != roster.keys.position(NO_GROUP))
        rated, members = roster.only(is_rated), positions[is_rated]
        order = np.lexsort((members, rated.group_of))
        unrated = roster.only(positions < 0)
        return cls(rated.keys, rated.names, rated.starts, members[order], rated.weights[order], unrated, provenance)

    def roster(self, users: Labels) -> Roster:
        return Roster(self.keys, self.names, self.starts, users.take(self.members), self.weights) + self.unrated

    def with_roster(self, users: Labels, roster: Roster) -> "Groups":
        """The same groups with other members. Each keeps its name, even through a time without members."""
        earlier, names = self.roster(users), dict(self.provenance.waiting_names)
        names |= {key: name for key, name in zip(earlier.keys, earlier.names, strict=True) if name}
        named = replace(roster, names=Labels.of(names.pop(key, "") for key in roster.keys))
        return Groups.among(users, named, replace(self.provenance, waiting_names=tuple(names.items())))

    def including(self, users: Labels, others: Iterable[str]) -> "Groups":
        """The groups with further people who have no ratings. Of several groups, nothing tells which is theirs."""
        key = self.keys[0] if len(self) == 1 else NO_GROUP
        new = (user for user in others if users.position(user) is None and self.unrated.members.position(user) is None)
        joining = Roster.of((key, user, 1.0) for user in dict.fromkeys(new))
        return replace(self, unrated=self.unrated + joining) if joining else self

    def noting(self, **provenance: Any) -> "Groups":
        noted = replace(self.provenance, **provenance)
        return self if noted == self.provenance else replace(self, provenance=noted)

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, position: int) -> Group:
        key, span = self.keys[position], slice(self.starts[position], self.starts[position + 1])
        return Group(key, self.members[span], self.weights[span], self.names[position], self.unrated.members_of(key))

    def __iter__(self) -> Iterator[Group]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def without_ratings(self) -> list[Group]:
        """The further groups in which no member has any. Only their choices tell what would suit them."""
        roster = self.unrated
        return [
            replace(Group.of(key, []), name=name, unrated=roster.members_of(key))
            for key, name in zip(roster.keys, roster.names, strict=True)
            if key != NO_GROUP and self.keys.position(key) is None
        ]

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.starts)

    @property
    def are_small(self) -> bool:
        return bool(np.median(self.sizes) <= LARGEST_SMALL_GROUP)

    def has_members_of(self, other: "Groups") -> bool:
        """Whether the same people stand in the same groups with the same weights, whatever the names."""
        parts = (self.starts, other.starts), (self.members, other.members), (self.weights, other.weights)
        return all(ours is theirs or np.array_equal(ours, theirs) for ours, theirs in parts)

    def with_group(self, position: int, group: Group | None) -> "Groups":
        """The groups with one of them replaced, or removed for None. A position past the end adds one."""
        groups = list(self)
        groups[position : position + 1] = [] if group is None else [group]
        edited = replace(Groups.of(groups, self.unrated), provenance=replace(self.provenance, origin=""))
        if group is None:
            gone = self.unrated.keys.position(self.keys[position])
            edited = edited.with_edits(ListEdits(self.keys[position]))
            return replace(edited, unrated=self.unrated.only(self.unrated.group_of != gone))
        was_called = self.names[position] if position < len(self) else ""
        return edited if group.name == was_called else edited.renamed({position: group.name})

    def edits_of(self, key: str) -> ListEdits:
        return next((edits for edits in self.provenance.edits if edits.group == key), ListEdits(key))

    def with_edits(self, *edits: ListEdits) -> "Groups":
        """The groups with these changes to their lists, each in place of its group's earlier ones."""
        by_group = {edit.group: edit for edit in (*self.provenance.edits, *edits)}
        return self.noting(edits=tuple(filter(None, by_group.values())))

    def unused_key(self) -> str:
        used = self.keys + self.unrated.keys
        return next(key for key in map(str, count(len(self) + 1)) if used.position(key) is None)

    def matching(self, query: str) -> Indices:
        return np.union1d(self.keys.containing(query), self.names.containing(query))

    def renamed(self, names: Mapping[int, str]) -> "Groups":
        """The groups with the user's names, which are given by position."""
        named = dict.fromkeys((*self.provenance.named_by_user, *(self.keys[at] for at in names)))
        renamed = replace(self, names=Labels.of(names.get(at, old) for at, old in enumerate(self.names)))
        return renamed.noting(named_by_user=tuple(named))
