"""Which method to use. The replication has no say."""

from collections.abc import Iterator
from dataclasses import replace

from core.deciding.advice import cost_of_rules
from core.deciding.verdict import verdict
from core.evaluation import Evaluation
from core.lists.purpose import Purpose
from core.metrics import metric_for
from core.reports.model import Block, Callout, Heading, Illustration, Paragraph, Points
from core.reports.sections.scope import Scope
from core.views.evaluation import methods_chart, metric_label
from core.words import count_of

NO_EVALUATION = "This report has no evaluation, so it does not say which method is best."


def blocks(scope: Scope) -> Iterator[Block]:
    yield _answer(scope)
    if not scope.findings.contests:
        return
    evaluation, *further = scope.findings.contests
    view = scope.view(evaluation)
    outcome, metric = verdict(evaluation, view), metric_for(view.metric)
    is_plain = scope.findings.purpose is Purpose.NEW and scope.findings.by_choices is None
    yield Heading("The statistics" if is_plain else title_of(evaluation))
    cost = cost_of_rules(evaluation, view, evaluation.plan.tested_as(scope.decision.entrant))
    yield Points([outcome.headline, *outcome.findings, *filter(None, [cost])])
    measure = f"{metric_label(evaluation, view)}, for lists of {count_of(view.k, 'item')}"
    yield Paragraph(f"The measure is {measure}. {metric.description(evaluation.has_genres)} {outcome.basis}")
    if scope.has_charts:
        caption = f"With {count_of(view.count, 'group')}. The thin lines show how far chance could move each figure."
        yield Illustration([methods_chart(evaluation, view)], caption)
    if others := [count for count in evaluation.counts if count != view.count]:
        yield Heading("With other numbers of groups")
        headlines = [verdict(evaluation, replace(view, count=count)).headline for count in others]
        yield Points([f"{count_of(count, 'group')}: {text}" for count, text in zip(others, headlines, strict=True)])
    for second in further:
        outcome = verdict(second, scope.view(second))
        yield Heading(title_of(second))
        yield Points([outcome.headline, *outcome.findings, outcome.basis])


def title_of(evaluation: Evaluation) -> str:
    return "On what groups really chose" if evaluation.is_of_choices else "On hidden ratings"


def _answer(scope: Scope) -> Callout:
    """The headline names the method of the final lists, whatever the advice or the statistics say."""
    advice, decision, findings = scope.advice, scope.decision, scope.findings
    headline = f"The final lists are by {decision.entrant.name}."
    if advice is None and findings.contests:
        return Callout(headline, ["The results below are not enough to advise on a method."])
    if advice is None:
        texts = [f"{NO_EVALUATION} To find out, run an evaluation and export again."]
        if findings.replication is not None:
            texts.append("The replication of the published study is no guide to that choice.")
        return Callout(headline, texts)
    # Advice from the ratings as given speaks of a first pick, which a meeting may have had since.
    if decision.rests and not decision.request.goes_by_a_test:
        advice = replace(advice, sentence=f"Use {advice.entrant.name}.")
    if advice.entrant != decision.entrant:
        return Callout(headline, [f"The analyst has chosen it. The advice is {advice.sentence.removeprefix('Use ')}"])
    return Callout(advice.sentence, list(filter(None, [advice.rule])))
