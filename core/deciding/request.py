"""All that the final lists depend on."""

from dataclasses import dataclass

from core.aggregation import AHEAD, FRESH_CONSENSUS
from core.data import Dataset, Groups
from core.data.cut_offs import can_look_ahead
from core.data.sendings import Sending
from core.deciding.advice import Advice, from_evaluation, is_worth_taking
from core.evaluation import Evaluation, View
from core.lists import ADJUSTABLE, Entrant, ListSettings
from core.lists.purpose import Purpose
from core.meetings import MeetingSeries, Tonight


@dataclass(frozen=True)
class DecisionRequest:
    dataset: Dataset
    groups: Groups
    settings: ListSettings
    seed: int
    purpose: Purpose
    chosen: str = ""  # the key of the entrant that the user has settled on
    evaluation: Evaluation | None = None  # it is current, but perhaps for the rules
    is_under_these_rules: bool = True
    metric: str = ""  # that its verdict goes by
    series: tuple[MeetingSeries, ...] = ()  # the meetings of these groups, under their present keys
    added: tuple[str, ...] = ()  # the items that were added by hand, which a meeting can pick
    leavers: frozenset[str] = frozenset()  # they keep their places in the groups, but are sent nothing
    are_sampled: bool = False  # the groups are not real ones
    personal: bool = False  # each member is sent a list of their own, rather than their group's
    test_of_other_groups: Evaluation | None = None  # if none is current; it holds in all else
    sendings: tuple[Sending, ...] = ()  # what each person was last sent in these is not sent to them again
    tonight: Tonight | None = None  # for a club, whose lists start with the pick for its next meeting

    @property
    def goes_by_a_test(self) -> bool:
        """Whether the advice comes from an evaluation, rather than from the ratings as given."""
        has_choices = self.evaluation is not None and self.evaluation.is_of_choices
        return has_choices or self.purpose.goes_by_a_test(self.looks_ahead)

    @property
    def looks_ahead(self) -> bool:
        return can_look_ahead(self.dataset, self.settings.method_settings.days)

    @property
    def usual_entrant(self) -> Entrant:
        if not self.purpose.goes_by_a_test(self.looks_ahead):
            return ADJUSTABLE
        return Entrant.of(AHEAD if self.looks_ahead else FRESH_CONSENSUS)

    @property
    def tested_advice(self) -> Advice | None:
        evaluation = self.evaluation
        return from_evaluation(evaluation, self.view_of(evaluation)) if evaluation and self.goes_by_a_test else None

    def tested_advice_against(self, key: str) -> Advice | None:
        """The test's advice, if it would gain something over lists by the entrant with this key."""
        evaluation, advice = self.evaluation, self.tested_advice
        if evaluation is None or advice is None or self.personal:
            return None
        return advice if is_worth_taking(advice, evaluation, self.view_of(evaluation), key) else None

    def view_of(self, evaluation: Evaluation) -> View:
        return evaluation.view(len(self.groups), self.settings.top, self.metric)
