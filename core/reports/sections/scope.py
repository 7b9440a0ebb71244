"""What every section needs to know: how much to show, and which results lead."""

from dataclasses import dataclass
from functools import cached_property

from core.aggregation import METHODS
from core.data import Dataset
from core.evaluation import Entrant, Evaluation, View
from core.lists import GroupLists
from core.reports.findings import Findings, Section

IN_SPREADSHEET = "The Excel or CSV export has"
MOST_GROUPS = 12  # that a digest shows one by one


@dataclass(frozen=True, eq=False)
class Scope:
    findings: Findings
    sections: frozenset[Section]
    is_whole: bool
    has_charts: bool

    @property
    def dataset(self) -> Dataset:
        return self.findings.recommender.dataset

    @property
    def approval(self) -> float:
        return self.findings.plan.lists.tuning.approval

    def view(self, evaluation: Evaluation) -> View:
        """The nearest to the report's own groups, list length, metric and reference."""
        findings = self.findings
        metric = next((key for key in findings.shown_metrics if key in evaluation.metrics), "")
        return evaluation.view(len(findings.groups), findings.plan.lists.top, metric, findings.reference)

    def metrics(self, evaluation: Evaluation) -> list[str]:
        """Those to show, the deciding one first."""
        shown = (key for key in self.findings.shown_metrics if key in evaluation.metrics)
        return list(dict.fromkeys((self.view(evaluation).metric, *shown)))

    @cached_property
    def methods(self) -> list[str]:
        """In the user's order."""
        return list(dict.fromkeys(METHODS[key].key for key in self.findings.plan.lists.methods)) or ["UL"]

    @cached_property
    def ranked(self) -> list[Entrant]:
        """The evaluated methods that have a figure, best first."""
        evaluation = self.findings.evaluation
        return [] if evaluation is None else evaluation.ranked_methods(self.view(evaluation))

    @cached_property
    def leading_methods(self) -> list[str]:
        """The evaluation's best, then UL, then the rest by merit. With no evaluation, three all-rounders lead."""
        ranked = [entrant.method for entrant in self.ranked]
        keys = [ranked[0], "UL", *ranked] if ranked else ["FC", "UL", "AV"]
        return [key for key in dict.fromkeys((*keys, *self.methods)) if key in self.methods]

    def lists(self, place: int) -> GroupLists:
        return self.findings.recommender.for_group(self.findings.groups[place], self.findings.plan.lists)
