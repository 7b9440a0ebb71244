"""The terms that this report uses, and no others."""

from collections.abc import Iterator

from core.lists import Entrant
from core.metrics import metric_for
from core.prediction import PREDICTORS
from core.reports.model import Block, Facts
from core.reports.sections.scope import Scope
from core.reports.sections.studies import fairness_metrics
from core.reranking import RERANKERS

_STATISTICS = {
    "Hidden ratings or choices": "Those that are kept from the methods, and then used to see whether the lists suit "
    "the members.",
    "95% interval (±)": "How far a mean could be off through the chance of what was hidden.",
    "Better, worse": "A difference that is too large to put down to chance. Where none is marked, the methods may be "
    "equal, or the data may be too little to tell.",
}


def blocks(scope: Scope) -> Iterator[Block]:
    findings, settings = scope.findings, scope.findings.plan.lists
    evaluations = [*findings.contests, *filter(None, (findings.sweep, findings.replication))]
    entrants = [*scope.entrants, *(entrant for contest in findings.contests for entrant in contest.entrants)]
    if findings.replication:
        entrants += [Entrant.of(entrant.method) for entrant in findings.replication.entrants]
    methods = {f"{entrant.name} · {entrant.key}": entrant.explanation for entrant in entrants}
    yield Facts("Methods", list(methods.items()))

    measures = {}
    for evaluation in evaluations:
        shows_all = scope.is_whole or evaluation is findings.replication
        shown = evaluation.metrics if shows_all else scope.metrics(evaluation)
        for metric in map(metric_for, (*shown, *fairness_metrics(evaluation))):
            measures[metric.label(evaluation.has_genres)] = metric.description(evaluation.has_genres)
    if measures:
        yield Facts("Measures", [*measures.items(), *_STATISTICS.items()])

    predictors = [PREDICTORS[key] for key in map(settings.predictor_of, scope.entrants) if key]
    approaches = [settings.variety.key] if settings.variety else []
    approaches += findings.sweep.plan.settings.sweep_approaches if findings.sweep else ()
    if predictors:
        yield Facts("Predictions", list({predictor.name: predictor.explanation for predictor in predictors}.items()))
    if approaches:
        pairs = {RERANKERS[key].name: RERANKERS[key].explanation for key in approaches}
        yield Facts("Approaches to variety", list(pairs.items()))
