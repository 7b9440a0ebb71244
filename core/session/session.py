"""One piece of work. It is a value: a change gives a new session that shares whatever stayed the same."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from core.aggregation import AHEAD
from core.data import NO_ATTRIBUTES, NO_CHOICES, Attributes, Basis, Choices, Dataset, Groups, ListEdits, Scale
from core.data.contact_columns import are_addresses, names_a_person
from core.data.cut_offs import can_look_ahead
from core.data.edits import NO_EDITS, NO_LEAVERS, Edits, Leavers
from core.data.events import Events
from core.data.ids import Holds, PlainText
from core.data.outside_lists import OutsideLists
from core.data.sendings import Sending, with_sending
from core.evaluation import Evaluation, Tuning
from core.evaluation.experiment import Design, Experiment
from core.evaluation.list_counts import ListCounts
from core.grouping import GroupSource
from core.grouping.names import with_work_from
from core.lists import NO_AIM, Aim, Entrant, ListSettings
from core.lists.purpose import Purpose
from core.meetings import MeetingSeries, Tonight
from core.meetings.tonight import AS_USUAL
from core.reading import ImportReport
from core.reading.building.side_columns import describing_people
from core.rules import Rules
from core.session.choice_history import past_of
from core.session.job import Job
from core.session.results import Result, ResultKind
from core.session.settings import Settings
from core.session.side_file import SideFile


@dataclass(frozen=True, eq=False, kw_only=True)
class Work:
    """What the analyst has authored, apart from the groups. It is saved, and never dropped."""

    dataset: Annotated[Dataset, Holds.NO_IDS]  # it is made anew when ids change, and all the rest follows it
    account: Annotated[ImportReport, Holds.NO_IDS]
    settings: Settings
    opened: tuple[PlainText, ...] = ()  # the files, folder or zip that the user chose, to read them again
    sources_key: PlainText = ""  # under which this machine remembers where those are
    chosen_scale: Scale | None = None  # if the user has set one
    notes: PlainText = ""
    people: Annotated[Attributes, Holds.PEOPLE] = NO_ATTRIBUTES
    edits: Edits = NO_EDITS  # `dataset` already holds them
    series: tuple[MeetingSeries, ...] = ()  # of meetings, one for each group that has any
    choices: Choices = NO_CHOICES  # of the user's own groups, from a file
    test_choices: Choices = NO_CHOICES  # the same, but only to judge by
    leavers: Leavers = NO_LEAVERS
    side_files: tuple[SideFile, ...] = ()
    job: Job | None = None  # None leaves it to the data
    kept_method: PlainText = ""  # the key of the entrant that the lists had when the user first saw them
    design: Design = field(default_factory=Design)  # of the experiment
    outside: tuple[OutsideLists, ...] = ()
    sendings: tuple[Sending, ...] = ()  # in the order of their days


@dataclass(frozen=True, eq=False, kw_only=True)
class Session(Work):
    """The analyst's work with its groups, and the results, which can be worked out again."""

    groups: Groups
    own_groups: Groups | None = None  # the user's own, kept while detected or sampled ones are in use
    results: Mapping[ResultKind, Result] = field(default_factory=dict)
    tonight: Tonight = AS_USUAL  # it is neither saved nor undone, but every page and export goes by it

    @property
    def has_ratings(self) -> bool:
        """Whether two people or more have ratings. Until then, there is only the grid to work on."""
        return len(self.dataset.ratings.users) >= 2

    @property
    def events(self) -> Events | None:
        return self.dataset.events

    @property
    def traits_of_people(self) -> Attributes:
        """The columns about the people, without their names, addresses and other details for a mailing tool."""
        return describing_people(self.people)

    @property
    def has_addresses(self) -> bool:
        return are_addresses(self.dataset.ratings.users) or any(are_addresses(c.values) for c in self.people.columns)

    @property
    def privacy_note(self) -> str:
        """What to say when the session is saved."""
        has_details = self.has_addresses or any(map(names_a_person, self.people.names))
        return "The session holds people's e-mail addresses or names, so share it with care." if has_details else ""

    @property
    def title(self) -> str:
        return self.account.name

    @property
    def stem(self) -> str:
        """A name to suggest for files."""
        stem = Path(self.title).stem
        return stem if len(stem) > 2 else "ratings"

    @property
    def uses_own_groups(self) -> bool:
        return self.settings.grouping.source is GroupSource.LISTED

    @property
    def purpose(self) -> Purpose:
        return self.settings.purpose or Purpose.of(self.dataset.ratings, self.account)

    @property
    def looks_ahead(self) -> bool:
        return can_look_ahead(self.dataset, self.settings.lists.method_settings.days)

    @property
    def goes_by_a_test(self) -> bool:
        return self.purpose.goes_by_a_test(self.looks_ahead)

    @property
    def method_in_use(self) -> str:
        """The key of the entrant that the lists are held to. It is empty while they follow the advice."""
        return self.settings.chosen or self.kept_method

    @property
    def rules(self) -> Rules:
        return self.settings.lists.rules

    @property
    def lists(self) -> ListSettings:
        """The settings for lists, with what the groups have chosen."""
        from_file, tests = (self.choices, self.test_choices) if self.uses_own_groups else (NO_CHOICES, NO_CHOICES)
        if not (from_file or tests or self.series):
            return self.settings.lists
        past = past_of(self.dataset.ratings.users, self.groups, from_file, self.series)
        return replace(self.settings.lists, past=past if past.choices or tests else None)

    @property
    def aim(self) -> Aim:
        return Aim.on(self.dataset, self.settings.lists)

    @property
    def aim_of_groups(self) -> Aim:
        """The aim that the groups depend on. Only groups that are made for their lists depend on one."""
        return self.aim if self.groups.provenance.basis is Basis.BEST_LISTS else NO_AIM

    @property
    def origin_of_groups(self) -> str:
        """A description of where the groups came from, for when they outlast these ratings or settings."""
        sources = self.account.sources
        checksum = f" (SHA-256 {sources[0].sha256})" if len(sources) == 1 and sources[0].sha256 else ""
        return self.groups.provenance.origin or f"The groups that were made from {self.title}{checksum}"

    @property
    def evaluation(self) -> Evaluation | None:
        return self.result_of(ResultKind.EVALUATION)

    @property
    def replication(self) -> Evaluation | None:
        return self.result_of(ResultKind.REPLICATION)

    @property
    def by_choices(self) -> Evaluation | None:
        return self.result_of(ResultKind.BY_CHOICES)

    @property
    def sweep(self) -> Evaluation | None:
        return self.result_of(ResultKind.SWEEP)

    @property
    def tuning(self) -> Tuning | None:
        found = self.results.get(ResultKind.TUNING)
        return found if isinstance(found, Tuning) else None

    @property
    def list_counts(self) -> ListCounts | None:
        found = self.results.get(ResultKind.LIST_COUNTS)
        return found if isinstance(found, ListCounts) else None

    @property
    def experiment(self) -> Experiment | None:
        found = self.results.get(ResultKind.EXPERIMENT)
        return found if isinstance(found, Experiment) else None

    def prepare(self) -> None:
        """Work out now what every page asks about the data, as that means going through all the ratings."""
        _ = self.dataset.fingerprint, self.looks_ahead

    def result_of(self, kind: ResultKind) -> Evaluation | None:
        found = self.results.get(kind)
        return found if isinstance(found, Evaluation) else None

    def with_groups(self, groups: Groups, settings: Settings) -> "Session":
        """The session with other groups. The user's names and edits pass to those that are mostly the same people."""
        if settings.grouping.source is GroupSource.LISTED:
            return replace(self, settings=settings, groups=groups, own_groups=groups)
        if groups is not self.groups:
            groups = with_work_from(self.groups, groups)
            if not self.uses_own_groups:
                staying = (user for user in self.groups.unrated.members if self.leavers.ids.position(user) is None)
                groups = groups.including(self.dataset.ratings.users, staying)
        return replace(self, settings=settings, groups=groups)

    def with_own_groups(self, groups: Groups) -> "Session":
        settings = self.settings.changed("grouping", source=GroupSource.LISTED)
        return self.with_groups(groups, settings.suited_to(groups, self.purpose))

    def with_groups_kept(self) -> "Session":
        """The session with the detected groups as the user's own, which no change of a setting touches."""
        settings = self.settings.changed("grouping", source=GroupSource.LISTED, count=None)
        # A key that the earlier groups shared with these would hand their choices to other people.
        session = replace(self, choices=NO_CHOICES, test_choices=NO_CHOICES)
        return session.with_groups(self.groups.noting(origin=self.origin_of_groups), settings)

    def with_group_name(self, position: int, name: str) -> "Session":
        return self.with_edited_groups(self.groups.renamed({position: name}))

    def with_edited_groups(self, groups: Groups) -> "Session":
        return replace(self, groups=groups, own_groups=groups if self.uses_own_groups else self.own_groups)

    def with_rules(self, rules: Rules) -> "Session":
        return self.with_settings(self.settings.changed("lists", rules=rules))

    def with_settings(self, settings: Settings) -> "Session":
        """The session under these settings. Groups that were made for another aim stay, marked as carried over."""
        session = replace(self, settings=settings)
        before, after = self.aim_of_groups, session.aim_of_groups
        if self.uses_own_groups or before == after:
            return session
        earlier = "under earlier rules" if before.rules != after.rules else "for an earlier purpose or period"
        origin = self.groups.provenance.origin or f"{self.origin_of_groups}, {earlier}"
        return replace(session, groups=self.groups.noting(origin=origin))

    def with_method(self, entrant: Entrant) -> "Session":
        """The session with this method for all groups."""
        edits = [replace(edit, method="") for edit in self.groups.provenance.edits if edit.method]
        return replace(self.with_edits(*edits) if edits else self, settings=self.settings.with_chosen(entrant))

    def with_purpose(self, purpose: Purpose) -> "Session":
        return self.with_settings(self.settings.with_purpose(purpose, self.looks_ahead))

    def with_usual_column(self) -> "Session":
        """The session with Ahead among its columns, if that makes the lists."""
        if not (self.looks_ahead and self.goes_by_a_test):
            return self
        methods = tuple(dict.fromkeys((AHEAD, *self.settings.lists.methods)))
        return replace(self, settings=self.settings.with_methods(methods))

    def with_personal_lists(self, are_personal: bool = True) -> "Session":
        return replace(self, settings=replace(self.settings, personal=are_personal))

    def with_edits(self, *edits: ListEdits) -> "Session":
        return self.with_edited_groups(self.groups.with_edits(*edits))

    def with_sending(self, sending: Sending) -> "Session":
        return replace(self, sendings=with_sending(self.sendings, sending))

    def without_sending(self, key: str) -> "Session":
        return replace(self, sendings=tuple(sending for sending in self.sendings if sending.key != key))

    def with_result(self, result: Result) -> "Session":
        return replace(self, results={**self.results, ResultKind.of(result): result})
