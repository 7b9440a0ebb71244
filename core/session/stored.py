"""A session's two halves as its file holds them."""

from dataclasses import dataclass, fields
from typing import Annotated, Any

from core.data import NO_ATTRIBUTES, NO_CHOICES, Attributes, Choices, Dataset, Groups, Labels, Provenance, Roster, Scale
from core.data.edits import NO_EDITS, NO_LEAVERS, Edits, Leavers
from core.data.ids import Holds, PlainText
from core.evaluation import Evaluation, Tuning
from core.evaluation.list_counts import ListCounts
from core.meetings import MeetingSeries
from core.reading import ImportReport
from core.session.results import Result, ResultKind
from core.session.session import Session
from core.session.settings import Settings
from core.session.side_file import SideFile

RESULT_TYPES: dict[ResultKind, type[Result]] = {
    **dict.fromkeys(ResultKind, Evaluation),
    ResultKind.TUNING: Tuning,
    ResultKind.LIST_COUNTS: ListCounts,
}


@dataclass(frozen=True, eq=False)
class GroupsById:
    roster: Roster
    provenance: Provenance

    @classmethod
    def of(cls, groups: Groups | None, users: Labels) -> "GroupsById | None":
        return None if groups is None else cls(groups.roster(users), groups.provenance)

    def among(self, users: Labels) -> Groups:
        return Groups.among(users, self.roster, self.provenance)


@dataclass(frozen=True, eq=False)
class Authored:
    dataset: Annotated[Dataset, Holds.NO_IDS]  # it is made anew, and all the rest follows it
    account: Annotated[ImportReport, Holds.NO_IDS]
    opened: tuple[PlainText, ...]
    sources_key: PlainText
    chosen_scale: Scale | None
    settings: Settings
    made_groups: GroupsById | None  # the detected or sampled ones, while those are in use
    own_groups: GroupsById | None
    notes: PlainText
    people: Annotated[Attributes, Holds.PEOPLE] = NO_ATTRIBUTES
    edits: Edits = NO_EDITS
    series: tuple[MeetingSeries, ...] = ()
    choices: Choices = NO_CHOICES
    test_choices: Choices = NO_CHOICES
    leavers: Leavers = NO_LEAVERS
    side_files: tuple[SideFile, ...] = ()

    @classmethod
    def of(cls, session: Session) -> "Authored":
        users = session.dataset.ratings.users
        made = GroupsById.of(None if session.uses_own_groups else session.groups, users)
        own = GroupsById.of(session.groups if session.uses_own_groups else session.own_groups, users)
        same: Any = {name: getattr(session, name) for name in _AS_THEY_ARE}
        return cls(made_groups=made, own_groups=own, **same)

    def session(self) -> Session:
        users = self.dataset.ratings.users
        own = self.own_groups.among(users) if self.own_groups else None
        groups = self.made_groups.among(users) if self.made_groups else own
        if groups is None:
            raise ValueError("there are no groups")
        same: Any = {name: getattr(self, name) for name in _AS_THEY_ARE}
        return Session(groups=groups, own_groups=own, **same)


_AS_THEY_ARE = [field.name for field in fields(Authored) if field.name not in ("made_groups", "own_groups")]
