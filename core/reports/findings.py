"""What a report is made from, and the sections that it can have."""

from dataclasses import dataclass
from enum import StrEnum

from core.data import NO_ATTRIBUTES, Attributes, Groups
from core.evaluation import Evaluation, EvaluationPlan, Tuning
from core.evaluation.list_counts import ListCounts
from core.grouping import Grouper
from core.lists import Recommender
from core.lists.purpose import Purpose
from core.reading import Account
from core.views.decision import DecisionRequest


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
    """Only results that match the present settings are here. The others are named in `outdated`."""

    title: str
    recommender: Recommender  # holds the data set
    grouper: Grouper
    account: Account
    groups: Groups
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
    purpose: Purpose = Purpose.NEW
    chosen: str = ""  # an entrant's key
    before_the_rules: Evaluation | None = None  # one that only a change of the rules has outdated
    people: Attributes = NO_ATTRIBUTES

    @property
    def decision_request(self) -> DecisionRequest:
        return DecisionRequest(
            self.recommender.dataset,
            self.groups,
            self.plan.lists,
            self.plan.seed,
            self.purpose,
            self.chosen,
            self.evaluation or self.before_the_rules,
            self.before_the_rules is None,
            self.shown_metrics[0],
        )
