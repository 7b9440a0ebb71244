"""One piece of work. It is a value: a change gives a new session that shares whatever stayed the same."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import TypeVar, cast

from core.aggregation import HISTORY
from core.data import (
    NO_ATTRIBUTES,
    NO_CHOICES,
    Attributes,
    Basis,
    Choices,
    Dataset,
    Group,
    Groups,
    Labels,
    ListEdits,
    Scale,
)
from core.data.edits import NO_EDITS, NO_LEAVERS, Edits, Leavers
from core.data.roster import NOBODY
from core.deciding.decision import DecisionRequest
from core.evaluation import Evaluation, EvaluationPlan, Protocol, Tuning
from core.evaluation.list_counts import ListCounts
from core.grouping import GroupSource, with_work_from
from core.lists import Entrant, ListSettings
from core.lists.purpose import Purpose
from core.meetings import MeetingSeries
from core.meetings.history import series_of
from core.meetings.request import MeetingRequest
from core.reading import ImportReport
from core.rules import NO_RULES, Rules
from core.session.choice_history import meeting, past_of, series_by_group
from core.session.plans import Plans
from core.session.settings import Settings
from core.session.side_file import SideFile
from core.words import count_of

Result = Evaluation | Tuning | ListCounts
R = TypeVar("R", bound=Result)


class ResultKind(StrEnum):
    EVALUATION = "evaluation"
    REPLICATION = "replication"
    SWEEP = "sweep"
    TUNING = "tuning"
    LIST_COUNTS = "list_counts"
    BY_CHOICES = "by_choices"

    @classmethod
    def of(cls, result: Result) -> "ResultKind":
        if isinstance(result, Tuning):
            return cls.TUNING
        if isinstance(result, ListCounts):
            return cls.LIST_COUNTS
        return cls.SWEEP if result.is_sweep else cls.of_protocol(result.plan.settings.protocol)

    @classmethod
    def of_protocol(cls, protocol: Protocol) -> "ResultKind":
        return {Protocol.PUBLISHED: cls.REPLICATION, Protocol.CHOICES: cls.BY_CHOICES}.get(protocol, cls.EVALUATION)

    @property
    def in_words(self) -> str:
        longer = {
            ResultKind.SWEEP: "trade-off sweep",
            ResultKind.TUNING: "search for weights",
            ResultKind.LIST_COUNTS: "study of numbers of lists",
            ResultKind.BY_CHOICES: "test on real choices",
        }
        return f"the {longer.get(self, self)}"


_CONTESTS = ResultKind.EVALUATION, ResultKind.BY_CHOICES


@dataclass(frozen=True, eq=False)
class Session:
    """All but `results` is the analyst's own work, and is never dropped. Results can be worked out again."""

    dataset: Dataset
    account: ImportReport
    settings: Settings
    groups: Groups
    opened: tuple[str, ...] = ()  # the files, folder or zip that the user chose, to read them again
    sources_key: str = ""  # under which this machine remembers where those are
    chosen_scale: Scale | None = None  # if the user has set one
    own_groups: Groups | None = None  # the user's own, kept while detected or sampled ones are in use
    notes: str = ""
    people: Attributes = NO_ATTRIBUTES
    edits: Edits = NO_EDITS  # `dataset` already holds them
    series: tuple[MeetingSeries, ...] = ()  # of meetings, one for each group that has any
    choices: Choices = NO_CHOICES  # of the user's own groups, from a file
    test_choices: Choices = NO_CHOICES  # the same, but only to judge by
    leavers: Leavers = NO_LEAVERS
    side_files: tuple[SideFile, ...] = ()
    results: Mapping[ResultKind, Result] = field(default_factory=dict)

    @property
    def has_ratings(self) -> bool:
        """Of two people or more. Until then, there is only the grid to work on."""
        return len(self.dataset.ratings.users) >= 2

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
    def rules_for_groups(self) -> Rules:
        """Only groups that are made for their lists depend on any."""
        return self.rules.on_items if self.groups.provenance.basis is Basis.BEST_LISTS else NO_RULES

    @property
    def origin_of_groups(self) -> str:
        """For detected or sampled groups that are to outlast these ratings or settings."""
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

    def result_of(self, kind: ResultKind) -> Evaluation | None:
        found = self.results.get(kind)
        return found if isinstance(found, Evaluation) else None

    def with_groups(self, groups: Groups, settings: Settings) -> "Session":
        """The user's names and edits follow to those detected or sampled groups that are mostly the same people."""
        if settings.grouping.source is GroupSource.LISTED:
            return replace(self, settings=settings, groups=groups, own_groups=groups)
        if groups is not self.groups:
            groups = with_work_from(self.groups, groups)
            if not self.uses_own_groups:
                staying = (user for user in self.groups.unrated.members if self.leavers.ids.position(user) is None)
                groups = groups.including(self.dataset.ratings.users, staying)
        return replace(self, settings=settings, groups=groups)

    def with_own_groups(self, groups: Groups) -> "Session":
        return self.with_groups(
            groups, self.settings.changed("grouping", source=GroupSource.LISTED).suited_to(groups, self.purpose)
        )

    def with_groups_kept(self) -> "Session":
        """The detected groups as the user's own, which no change of a setting touches."""
        settings = self.settings.changed("grouping", source=GroupSource.LISTED, count=None)
        # A key that the earlier groups shared with these would hand their choices to other people.
        session = replace(self, choices=NO_CHOICES, test_choices=NO_CHOICES)
        return session.with_groups(self.groups.noting(origin=self.origin_of_groups), settings)

    def with_choices(self, choices: Choices, are_tests: bool = False) -> "Session":
        """Their items become known, and the method that learns from them joins the columns."""
        session = replace(self, test_choices=choices) if are_tests else replace(self, choices=choices)
        methods = self.settings.lists.methods
        if choices and not are_tests and HISTORY not in methods:
            session = replace(session, settings=self.settings.with_methods((HISTORY, *methods)))
        dropped = {*(self.test_choices if are_tests else self.choices).items} - session._items_in_use()
        dataset = self.dataset.without_items(dropped).with_items(choices.items)
        rules = self.rules.carried(dataset, {}, str)
        return replace(session, dataset=dataset, settings=session.settings.changed("lists", rules=rules))

    def _items_in_use(self) -> set[str]:
        placed = (item for own in self.groups.provenance.edits for item, _ in own.placed)
        picked = (item for own in self.series for held in own.meetings for item in held.picks)
        chosen = self.choices.items + self.test_choices.items
        return {*chosen, *placed, *picked, *self.edits.items.added, *(pin.item for pin in self.rules.pins)}

    def with_group_name(self, position: int, name: str) -> "Session":
        return self.with_edited_groups(self.groups.renamed({position: name}))

    def with_edited_groups(self, groups: Groups) -> "Session":
        return replace(self, groups=groups, own_groups=groups if self.uses_own_groups else self.own_groups)

    def with_rules(self, rules: Rules) -> "Session":
        """Groups that were made for their lists stay as they are, and are marked as carried over."""
        session = replace(self, settings=self.settings.changed("lists", rules=rules))
        if self.uses_own_groups or session.rules_for_groups == self.rules_for_groups:
            return session
        origin = self.groups.provenance.origin or f"{self.origin_of_groups}, under earlier rules"
        return replace(session, groups=self.groups.noting(origin=origin))

    def with_method(self, entrant: Entrant) -> "Session":
        """For all groups."""
        edits = [replace(own, method="") for own in self.groups.provenance.edits if own.method]
        return replace(self.with_edits(*edits) if edits else self, settings=self.settings.with_chosen(entrant))

    @property
    def truest_test(self) -> Protocol:
        """Real choices, unless there is no file of them or they have shown no winner."""
        tried = self.by_choices and self.is_current(self.by_choices)
        evidence, has_file = (
            self.decision_request().evaluation,
            self.uses_own_groups and (self.choices or self.test_choices),
        )
        return (
            Protocol.CHOICES if (evidence and evidence.is_of_choices) or (has_file and not tried) else Protocol.HELD_OUT
        )

    def ready_for_testing(self) -> "Session":
        """With an evaluation set to cover the final lists: their length and their number."""
        settings, own = self.settings, self.settings.held_out
        tops = tuple(sorted({*own.tops, settings.lists.top}))
        counts = own.counts and tuple(sorted({*own.counts, len(self.groups)}))
        settings = settings if settings.lists.top in own.tops else settings.changed("held_out", tops=tops)
        if own.counts and len(self.groups) not in own.counts and not self.plans.held_out().holds_for_any_count:
            settings = settings.changed("held_out", counts=counts)
        return self if settings is self.settings else replace(self, settings=settings)

    def with_edits(self, *edits: ListEdits) -> "Session":
        return self.with_edited_groups(self.groups.with_edits(*edits))

    @property
    def last_to_meet(self) -> int:
        """The position of the group whose meetings were changed last, or else 0."""
        return (self.groups.keys.position(self.series[-1].group) if self.series else None) or 0

    @property
    def meetings_elsewhere(self) -> str:
        """A word on the meetings of groups that are not among the present ones."""
        shown = {own for _, own in meeting(self.dataset.ratings.users, self.groups, self.series)}
        count = sum(len(own.meetings) for own in self.series if own not in shown)
        return (
            f"{count_of(count, 'meeting')} of an earlier group will show again when its members are a group again."
            * bool(count)
        )

    def meeting_request(self, group: Group) -> MeetingRequest:
        members = self._members_of(group)
        series = series_of(self.series, group.key, set(members), self.groups.keys) or MeetingSeries(group.key, members)
        return MeetingRequest(self.dataset, group, self.rules, self.edits.items.added, self.settings.seed, series)

    def with_series(self, *changes: tuple[MeetingRequest, MeetingSeries]) -> "Session":
        """Each in place of the one that its request was made with."""
        old = {request.series for request, _ in changes}
        new = (replace(own, group=asked.group.key, members=self._members_of(asked.group)) for asked, own in changes)
        return replace(self, series=(*(own for own in self.series if own not in old), *new))

    def with_turnover(self, before: "Session") -> "Session":
        """People have come and gone, but the groups are the same ones, so each keeps its meetings."""
        series = []
        for old, new in zip(before.series, self.series, strict=True):
            was, now = (own.groups.keys.position(old.group) for own in (before, self))
            follows = was is not None and before.meeting_request(before.groups[was]).series is old
            series.append(
                replace(new, members=self._members_of(self.groups[now])) if follows and now is not None else new
            )
        return replace(self, series=tuple(series))

    def _members_of(self, group: Group) -> tuple[str, ...]:
        return group.ids(self.dataset.ratings.users)

    def with_result(self, result: Result) -> "Session":
        return replace(self, results={**self.results, ResultKind.of(result): result})

    def with_tuning(self, tuning: Tuning) -> "Session":
        """Its weights are taken only if they did better on ratings that the search did not see."""
        session = self.with_result(tuning)
        if not tuning.has_real_gain:
            return session
        return replace(
            session, settings=self.settings.changed("lists.method_settings", ul=tuning.weights[tuning.best()])
        )

    @property
    def plans(self) -> Plans:
        return Plans(self)

    def plan_for(self, kind: ResultKind) -> EvaluationPlan:
        return {
            ResultKind.EVALUATION: self.plans.held_out,
            ResultKind.BY_CHOICES: self.plans.choices,
            ResultKind.REPLICATION: self.plans.published,
            ResultKind.SWEEP: self.plans.sweep,
            ResultKind.TUNING: self.plans.tuning,
            ResultKind.LIST_COUNTS: self.plans.list_counts,
        }[kind]()

    def still_valid(self, result: R) -> R | None:
        """As much of it as holds under the present settings. In a contest of methods, each row stands alone."""
        kind = ResultKind.of(result)
        if isinstance(result, Evaluation) and kind in _CONTESTS:
            return cast(R | None, result.under(self.plan_for(kind)))
        return result if result.plan.matches(self.plan_for(kind), is_search=kind is ResultKind.TUNING) else None

    def is_current(self, result: Result) -> bool:
        """All of it holds, and it has every row that a run with its plan gave then."""
        valid = self.still_valid(result)
        if isinstance(result, Evaluation) and isinstance(valid, Evaluation):
            return {*valid.missing} <= {*result.missing}
        return valid is not None

    def decision_request(self) -> DecisionRequest:
        """Real choices go before hidden ratings, if they show a winner."""
        settings, (evaluation, is_under_these_rules) = self.settings, self._evidence(self.by_choices)
        if not (evaluation and evaluation.winners(evaluation.view(k=settings.lists.top))):
            evaluation, is_under_these_rules = self._evidence(self.evaluation)
        return DecisionRequest(
            self.dataset,
            self.groups,
            self.lists,
            settings.seed,
            self.purpose,
            settings.chosen,
            evaluation,
            is_under_these_rules,
            settings.shown_metrics[0],
            series_by_group(self.dataset.ratings.users, self.groups, self.series),
            self.edits.items.added,
            self.leavers.outside(self._listed_people),
        )

    @property
    def _listed_people(self) -> Labels:
        """The people in the file that says who is in the groups, if there is one besides the ratings."""
        provenance = self.groups.provenance
        if provenance.attribute in self.people.names:
            return self.people.ids
        listed = (file.listed for file in self.side_files if file.source.name == provenance.file and file.listed)
        return next(listed, NOBODY).members

    def _evidence(self, evaluation: Evaluation | None) -> tuple[Evaluation | None, bool]:
        """A new rule does not take the advice away, or adding one would change every list's method."""
        if evaluation is None:
            return None, True
        plan = self.plan_for(ResultKind.of(evaluation))
        valid = evaluation.under(plan.with_rules_of(evaluation.plan))
        return valid, valid is None or evaluation.plan.has_ground_of(plan)
