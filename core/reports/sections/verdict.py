"""Which method to use, the evidence for it, and what that rests on. The replication has no say."""

from collections.abc import Iterator
from dataclasses import replace

from core.deciding.gain import cost_of_rules
from core.deciding.verdict import verdict
from core.evaluation import Evaluation
from core.reports.findings import Section
from core.reports.model import Block, Callout, Heading, Illustration, Paragraph, Points
from core.reports.sections import data, groups
from core.reports.sections.scope import Scope
from core.views.evaluation import methods_chart
from core.words import count_of

NO_EVALUATION = "The methods have not been tested, so this report does not say which is best."


def blocks(scope: Scope) -> Iterator[Block]:
    yield _answer(scope)
    if scope.findings.contests:
        yield from _tests(scope)
    if not scope.is_whole and (grounds := list(_grounds(scope))):
        yield Heading("What this rests on")
        yield Points(grounds)


def _grounds(scope: Scope) -> Iterator[str]:
    """What it takes to trust the answer, unless a section of the report says it in full."""
    if Section.DATA not in scope.sections:
        yield from data.in_short(scope)
    if Section.GROUPS not in scope.sections:
        yield from groups.in_short(scope)
    if scope.sections.isdisjoint({Section.BRIEF, Section.SETTINGS}):
        yield from filter(None, [scope.rules_kept])


def _tests(scope: Scope) -> Iterator[Block]:
    evaluation, *further = scope.findings.contests
    view = scope.view(evaluation)
    outcome, metric = verdict(evaluation, view), evaluation.metric(view.metric)
    is_plain = scope.findings.decision_request.goes_by_a_test and scope.findings.by_choices is None
    yield Heading("What the test showed" if is_plain else title_of(evaluation))
    cost = cost_of_rules(evaluation, view, evaluation.plan.tested_as(scope.decision.entrant))
    yield Points([outcome.headline, *outcome.findings, *filter(None, [cost])])
    if scope.has_charts:
        chart = methods_chart(evaluation, view, scope.advice.entrant if scope.advice and is_plain else None)
        yield Illustration([chart], f"With {count_of(view.count, 'group')}.")
    measure = f"“{metric.both_names(evaluation.has_genres)}”, for lists of {count_of(view.k, 'item')}"
    yield Paragraph(f"The measure is {measure}. {metric.description(evaluation.has_genres)} {outcome.basis}")
    if others := [count for count in evaluation.counts if count != view.count]:
        yield Heading("With other numbers of groups")
        headlines = [verdict(evaluation, replace(view, count=count)).headline for count in others]
        yield Points([f"{count_of(count, 'group')}: {text}" for count, text in zip(others, headlines, strict=True)])
    for second in further:
        outcome = verdict(second, scope.view(second))
        yield Heading(title_of(second))
        yield Points([outcome.headline, *outcome.findings, outcome.basis])


def title_of(evaluation: Evaluation) -> str:
    if evaluation.is_of_choices:
        return "On what groups really chose"
    return "On later periods" if evaluation.periods else evaluation.words.fit("On hidden ratings")


def _answer(scope: Scope) -> Callout:
    """The headline names the method of the final lists, whatever the advice or the statistics say."""
    advice, decision, findings = scope.advice, scope.decision, scope.findings
    headline = f"The final lists are by {decision.entrant.name}."
    if advice is None and findings.contests:
        return Callout(headline, ["The results below are not enough to advise on a method."])
    if advice is None:
        texts = [f"{NO_EVALUATION} To find out, test them and export again."]
        if findings.replication is not None:
            texts.append("The replication of the published study is no guide to that choice.")
        return Callout(headline, texts)
    # Advice from the ratings as given speaks of a first pick, which may not be that of the meetings.
    if (decision.rests or decision.request.tonight) and not decision.request.goes_by_a_test:
        advice = replace(advice, sentence=f"Use {advice.entrant.name}.")
    if advice.point is not None:
        return Callout(headline, ["The test advises other groups than the present ones.", advice.sentence, advice.rule])
    if advice.entrant != decision.entrant:
        return Callout(headline, [f"The advice is {advice.sentence.removeprefix('Use ')}"])
    return Callout(advice.sentence, list(filter(None, [advice.rule])))
