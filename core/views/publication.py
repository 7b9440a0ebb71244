"""An evaluation as a table for a paper: metrics at several list lengths, with a caption that stands alone."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from core.data import Dataset
from core.deciding.verdict import verdict
from core.evaluation import Evaluation, Protocol, View, paper
from core.grouping import GroupSource
from core.lists import Entrant
from core.metrics import Better, metric_for
from core.prediction import PREDICTORS
from core.reranking import RERANKERS
from core.views.evaluation import marks_note
from core.words import count_of, listing

BETTER, WORSE = "▲", "▼"


@dataclass(frozen=True)
class PrintedFigure:
    figure: str
    interval: str = ""
    is_best: bool = False  # as printed, so that two equal figures are both bold
    mark: str = ""


@dataclass(frozen=True)
class PublicationTable:
    caption: str
    metrics: tuple[str, ...]  # each spans one column for every list length
    lengths: tuple[str, ...]
    rows: tuple[tuple[str, tuple[PrintedFigure, ...]], ...]
    first_baseline: int  # the row that a rule goes above


def publication_table(
    dataset: Dataset,
    source: str,
    evaluation: Evaluation,
    view: View,
    metrics: Sequence[str],
    tops: Sequence[int],
    intervals: bool,
) -> PublicationTable:
    """`source` names the data."""
    entrants = sorted(evaluation.entrants, key=lambda own: own.is_baseline)
    columns = [
        _column(evaluation, replace(view, metric=key, k=k), entrants, intervals) for key, k in product(metrics, tops)
    ]
    labels = [metric_for(key).label(evaluation.has_genres) for key in metrics]
    directions = [
        f"For {label}, {metric_for(key).better.lower()}"
        for key, label in zip(metrics, labels, strict=True)
        if metric_for(key).better is not Better.HIGHER
    ]
    users, items = dataset.ratings.shape
    past = evaluation.plan.lists.past
    choices = len(past.choices) + len(evaluation.plan.test_choices) if past else 0
    caption = (
        f"{listing(labels)} on {source} ({count_of(users, 'user')}, {count_of(items, 'item')}, "
        f"{count_of(len(dataset.ratings), 'rating')}{f', {choices:,} choices by groups' * bool(choices)}).",
        verdict(evaluation, view).basis,
        *_settings(dataset, evaluation, view),
        *directions,
        f"{'Means ± 95% intervals. ' * intervals}The best in each column is bold.",
        marks_note(evaluation, view),
    )
    return PublicationTable(
        " ".join(caption),
        tuple(labels),
        tuple(f"@{k}" for k in tops),
        tuple((_name(own), tuple(row)) for own, *row in zip(entrants, *columns, strict=True)),
        sum(not own.is_baseline for own in entrants),
    )


def _name(entrant: Entrant) -> str:
    """Papers know many methods by their keys."""
    is_plain = entrant.has_weights or entrant.is_baseline or entrant.key == entrant.name
    return entrant.name if is_plain else f"{entrant.name} ({entrant.key})".replace(") (", ", ")


def _column(evaluation: Evaluation, view: View, entrants: Sequence[Entrant], intervals: bool) -> list[PrintedFigure]:
    metric, by_key = metric_for(view.metric), evaluation.figures(view)
    figures = [by_key[own.key] for own in entrants]
    best = metric.text(figures[int(metric.merit(np.array([own.mean for own in figures])).argmax())].mean)
    return [
        PrintedFigure("–")
        if math.isnan(own.mean)
        else PrintedFigure(
            metric.text(own.mean).replace("-", "−"),
            metric.text(own.interval) if intervals and not math.isnan(own.interval) else "",
            metric.text(own.mean) == best,
            (BETTER if own.is_better else WORSE) * own.differs,
        )
        for own in figures
    ]


def _settings(dataset: Dataset, evaluation: Evaluation, view: View) -> Iterator[str]:
    plan, lists = evaluation.plan, evaluation.plan.lists
    is_published, grouping = plan.settings.protocol is Protocol.PUBLISHED, plan.grouping
    weights = [
        f"{own.name} ({paper.weights(view.count, own.key) if is_published else own.ul or lists.method_settings.ul})"
        for own in evaluation.entrants
        if own.has_weights and not own.is_tuned
    ]
    if weights:
        yield f"Weights of average, approval and agreement: {'; '.join(weights)}."
    if any(own.is_tuned for own in evaluation.entrants):
        yield f"Tuned weights were searched for {metric_for(plan.settings.tune_metric).name} on the kept ratings."
    if is_published:
        yield f"The protocol is that of Seo et al. (2018), with {count_of(view.count, 'group')} and seed {plan.seed}."
        return
    liked, misery = map(dataset.ratings.lowest_reaching, (lists.method_settings.approval, lists.method_settings.misery))
    least, seen, rules = lists.filters.min_raters, lists.filters.hide_seen, sum(own.is_on for own in lists.rules)
    facts = (
        {
            GroupSource.DETECTED: f"groups detected by {grouping.description.label.lower()}",
            GroupSource.SAMPLED: f"{grouping.sampling} groups of {grouping.size}",
            GroupSource.LISTED: "given groups",
        }[grouping.source],
        f"liked from {liked:g}",
        f"misery below {misery:g}",
        "well-known items only" * lists.filters.well_known if least is None else f"at least {count_of(least, 'rater')}",
        f"items rated by over {seen:g}% of members left out" * (seen < 100),
        lists.predictor and f"predictions by {PREDICTORS[lists.predictor].name.lower()} ({lists.predictor})",
        f"re-ranked by {RERANKERS[lists.variety.key].name} at {lists.variety.strength:g}" if lists.variety else "",
        count_of(rules, "rule") * bool(rules),
        f"seed {plan.seed}",
    )
    yield f"Settings: {', '.join(filter(None, facts))}."
    if picked := (*plan.optimistic, *["the groups"] * plan.has_groups_from_hidden_ratings):
        yield f"The figures are optimistic, as the same ratings guided {listing(picked)}."
