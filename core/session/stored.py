"""A session's two halves as its file holds them."""

from dataclasses import dataclass, fields
from typing import Any

from core.data import Groups, Labels, Provenance, Roster
from core.session.session import Session, Work


@dataclass(frozen=True, eq=False)
class GroupsById:
    roster: Roster
    provenance: Provenance

    @classmethod
    def of(cls, groups: Groups | None, users: Labels) -> "GroupsById | None":
        return None if groups is None else cls(groups.roster(users), groups.provenance)

    def among(self, users: Labels) -> Groups:
        return Groups.among(users, self.roster, self.provenance)


@dataclass(frozen=True, eq=False, kw_only=True)
class Authored(Work):
    """The analyst's work with its groups by id, as it is saved and as it is carried over to other ratings."""

    made_groups: GroupsById | None  # the detected or sampled ones, while those are in use
    own_groups: GroupsById | None

    @classmethod
    def of(cls, session: Session) -> "Authored":
        users = session.dataset.ratings.users
        made_groups = GroupsById.of(None if session.uses_own_groups else session.groups, users)
        own_groups = GroupsById.of(session.groups if session.uses_own_groups else session.own_groups, users)
        return cls(made_groups=made_groups, own_groups=own_groups, **_fields_of(session))

    def session(self) -> Session:
        users = self.dataset.ratings.users
        own_groups = self.own_groups.among(users) if self.own_groups else None
        groups = self.made_groups.among(users) if self.made_groups else own_groups
        if groups is None:
            raise ValueError("there are no groups")
        return Session(groups=groups, own_groups=own_groups, **_fields_of(self))


def _fields_of(work: Work) -> dict[str, Any]:
    return {field.name: getattr(work, field.name) for field in fields(Work)}
