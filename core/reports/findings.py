"""What a report is made from, and the sections that it can have."""

from dataclasses import dataclass
from enum import StrEnum

from core.data import Groups
from core.evaluation import Evaluation, EvaluationPlan, Tuning
from core.evaluation.list_counts import ListCounts
from core.grouping import Grouper
from core.lists import Recommender
from core.lists.purpose import Purpose
from core.reading import Account


class Section(StrEnum):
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
