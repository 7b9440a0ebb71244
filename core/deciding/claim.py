"""What a test lets us say about the final lists as they are."""

from dataclasses import replace
from typing import NamedTuple

from core.deciding.advice import Advice
from core.deciding.gain import gain_by_change, gain_of, members_served, standing_of
from core.deciding.how_many import personal_point
from core.deciding.request import DecisionRequest
from core.evaluation import Evaluation, View
from core.evaluation.results import Point
from core.grouping import Description
from core.lists import Entrant
from core.words import as_sentence, joined

_FOR_OTHER_LISTS = "The lists leave off what was sent last time, so they will serve fewer than the test says."


class Claim(NamedTuple):
    evaluation: Evaluation
    view: View
    entrant: Entrant
    point: Point | None = None  # if the lists were tested as an alternative to the evaluation's groups


def claim_for(request: DecisionRequest, entrant: Entrant) -> Claim | None:
    """The part of a test that measured the lists by this entrant, if there is one."""
    if not request.is_under_these_rules or not request.goes_by_a_test:
        return None
    if (evaluation := request.evaluation) is None:
        return _as_alternative(request, entrant)
    view, entrant = request.view_of(evaluation), evaluation.plan.tested_as(entrant)
    is_same_count = view.count == len(request.groups) or evaluation.plan.holds_for_any_count
    is_there = evaluation.is_of_choices or (is_same_count and view.k == request.settings.top)
    if not (is_there and gain_of(evaluation, view, entrant)):
        return None
    point = personal_point(evaluation, view) if request.personal else None
    return Claim(evaluation, view, entrant, point if point and point.entrant == entrant else None)


def _as_alternative(request: DecisionRequest, entrant: Entrant) -> Claim | None:
    """Advice that has just been taken keeps its figures, until the new groups have had their own test."""
    evaluation, groups = request.test_of_other_groups, request.groups
    if evaluation is None or (view := request.view_of(evaluation)).k != request.settings.top:
        return None
    description = Description.TASTE if len(groups) == 1 else Description(groups.provenance.basis)
    claim = Claim(evaluation, view, entrant, Point(description, len(groups), entrant))
    return claim if gain_of(*claim) else None


def claim_in_words(request: DecisionRequest, claim: Claim | None) -> str:
    if claim is None:
        since = "" if request.is_under_these_rules else " since the rules changed"
        return f"What this would gain has not been tested{since}."
    evaluation, view, entrant, point = claim
    if request.personal and point is None:
        return "The test did not cover a list for each person by this method."
    gain, baseline = gain_of(*claim), None if point else evaluation.baseline(view)
    is_unproven = entrant != baseline and entrant not in evaluation.winners(view)
    return joined(
        _FOR_OTHER_LISTS if request.sendings else "",
        f"In a test on real choices, {gain}." if evaluation.is_of_choices else as_sentence(gain),
        standing_of(evaluation),
        _shortfall(evaluation, view, entrant, baseline) if baseline and is_unproven else "",
        _optimism(evaluation),
        "The changes made by hand were not tested." if request.groups.provenance.edits else "",
    )


def change_in_words(request: DecisionRequest, claim: Claim, advice: Advice) -> tuple[str, ...]:
    """Sentences on what taking the advice would gain over the lists of the claim, if the test has such a figure."""
    evaluation, view, entrant, _ = claim
    gain = gain_by_change(evaluation, view, entrant, evaluation.plan.tested_as(advice.entrant), advice.point)
    return (_FOR_OTHER_LISTS if request.sendings else "", gain, _optimism(evaluation)) if gain else ()


def _optimism(evaluation: Evaluation) -> str:
    if not (evaluation.plan.optimistic or evaluation.plan.has_groups_from_hidden_ratings):
        return ""
    return evaluation.words.fit("The figures are somewhat optimistic, as the same ratings guided some of the choices.")


def _shortfall(evaluation: Evaluation, view: View, entrant: Entrant, baseline: Entrant) -> str:
    """A sentence on a method that is not shown to beat the baseline."""
    figure = evaluation.figures(replace(view, reference=baseline.key))[entrant.key]
    served, popular = members_served(evaluation, view), baseline.name.lower()
    if figure.differs and not figure.is_better:
        return f"The test shows that {entrant.name} is worse than {popular}."
    serves_fewer = served.get(entrant.key, 0) < served.get(baseline.key, 0)
    if not evaluation.periods and (serves_fewer if served else figure.gap and not figure.is_better):
        return f"So {entrant.name} did worse than {popular}."
    return f"The test does not show that {entrant.name} is really better than {popular}."
