"""Whether a loaded session's arrays fit together. The zip's checksums catch damage; this catches a wrong writer."""

import numpy as np

from core.arrays import Indices
from core.data import Groups, Labels
from core.evaluation import Evaluation
from core.metrics import metric_for
from core.session.session import Session


def check(session: Session) -> None:
    """Raises ValueError if they do not."""
    ratings, catalogue = session.dataset.ratings, session.dataset.catalogue
    users, items = ratings.shape
    for labels in (ratings.users, ratings.items, catalogue.titles):
        _check_labels(labels)
    _check_runs(ratings.starts, users, ratings.item_of, items)
    _require(ratings.values.shape == ratings.item_of.shape and bool(np.isfinite(ratings.values).all()))
    _require(ratings.times is None or ratings.times.shape == ratings.item_of.shape)
    _require(len(catalogue.titles) == items and catalogue.in_genre.shape == (items, len(catalogue.genres)))
    _require(bool(session.account.sources))
    for groups in (session.groups, session.own_groups):
        if groups is not None:
            _check_groups(groups, users)
    for evaluation in (session.evaluation, session.replication, session.sweep):
        if evaluation is not None:
            _check_evaluation(evaluation)
    if session.tuning is not None:
        _require(session.tuning.values.shape == (len(session.tuning.counts), len(session.tuning.weights)))


def _check_labels(labels: Labels) -> None:
    _require(labels.starts[0] == 0 and labels.starts[-1] == len(labels.utf8) and np.diff(labels.starts).min() >= 0)
    labels.utf8.tobytes().decode()


def _check_runs(starts: Indices, count: int, positions: Indices, limit: int) -> None:
    _require(starts.shape == (count + 1,) and starts[0] == 0 and np.diff(starts).min() > 0)
    _require(positions.shape == (starts[-1],) and positions.min() >= 0 and positions.max() < limit)


def _check_groups(groups: Groups, users: int) -> None:
    _check_labels(groups.keys)
    _check_labels(groups.names)
    _check_runs(groups.starts, len(groups), groups.members, users)
    _require(len(groups.names) == len(groups) and groups.weights.shape == groups.members.shape)


def _check_evaluation(evaluation: Evaluation) -> None:
    shape = len(list(map(metric_for, evaluation.metrics))), len(evaluation.tops), len(evaluation.entrants)
    _require(bool(evaluation.blocks))
    for block in evaluation.blocks:
        _require(block.mean.shape == block.interval.shape == shape)
        _require(block.p.shape == block.gap_interval.shape == (*shape, shape[-1]))


def _require(holds: bool | np.bool_) -> None:
    if not holds:
        raise ValueError("the arrays do not fit together")
