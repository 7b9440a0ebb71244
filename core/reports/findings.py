"""What a report is made from, and the sections that it can have."""

from dataclasses import dataclass, replace
from enum import StrEnum

from core.data import NO_ATTRIBUTES, NO_CHOICES, Attributes, Choices, Groups
from core.deciding.decision import DecisionRequest
from core.evaluation import Evaluation, EvaluationPlan, Tuning
from core.evaluation.list_counts import ListCounts
from core.grouping import Grouper
from core.lists import Recommender
from core.lists.purpose import Purpose
from core.reading import ImportReport


class Section(StrEnum):
    BRIEF = "brief"
    VERDICT = "verdict"
    NOTES = "notes"
    DATA = "data"
    GROUPS = "groups"
    LISTS = "lists"
    EVALUATION = "evaluation"
    CHARTS = "charts"
    GLOSSARY = "glossary"
    SETTINGS = "settings"


@dataclass(frozen=True, eq=False)
class Findings:
    """What a report is made from. It holds only results that match the settings, and `outdated` names the others."""

    title: str
    recommender: Recommender  # holds the data set
    grouper: Grouper
    account: ImportReport
    decision_request: DecisionRequest
    plan: EvaluationPlan  # every setting
    notes: str
    shown_metrics: tuple[str, ...]  # the first is the one that the verdict goes by
    reference: str  # empty for the default
    evaluation: Evaluation | None = None  # held out
    replication: Evaluation | None = None
    sweep: Evaluation | None = None
    tuning: Tuning | None = None
    outdated: tuple[str, ...] = ()
    list_counts: ListCounts | None = None
    people: Attributes = NO_ATTRIBUTES
    by_choices: Evaluation | None = None
    test_choices: Choices = NO_CHOICES

    @property
    def groups(self) -> Groups:
        return self.decision_request.groups

    def with_groups(self, groups: Groups) -> "Findings":
        """The findings, with the same groups under other keys."""
        keys = dict(zip(self.groups.keys + self.groups.unrated.keys, groups.keys + groups.unrated.keys, strict=True))
        lists = self.plan.lists
        lists = replace(lists, past=lists.past and lists.past.with_keys(keys))
        series = tuple(replace(meetings, group=keys[meetings.group]) for meetings in self.decision_request.series)
        request = replace(self.decision_request, groups=groups, settings=lists, series=series)
        tests = self.test_choices.with_group_keys(keys)
        return replace(self, decision_request=request, plan=replace(self.plan, lists=lists), test_choices=tests)

    @property
    def purpose(self) -> Purpose:
        return self.decision_request.purpose

    @property
    def contests(self) -> list[Evaluation]:
        """The evaluations that can say which method is best, with the one that the advice rests on first."""
        advising = self.decision_request.evaluation
        contests = [contest for contest in (self.evaluation, self.by_choices) if contest]
        return contests[::-1] if advising and advising.is_of_choices else contests
