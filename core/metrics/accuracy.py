"""Did the lists hold what members went on to like?"""

import numpy as np

from core.arrays import Floats
from core.metrics.metric import Aspect, Better, Needs, Shares, Unit, metric, of_scored
from core.metrics.trial import Trial, ratio


def member_ndcg(trial: Trial) -> Floats:
    """Binary gains, over the best that k places allow. NaN for a member with nothing to find."""
    ideal = np.concatenate(([0], trial.discounts.cumsum()))[trial.panel.wanted.clip(max=trial.k)]
    return ratio(trial.hits @ trial.discounts, ideal)


@metric(
    "ndcg",
    "NDCG",
    "How near the top of the list members find the items that they went on to like; 1 is a perfect list.",
    Aspect.ACCURACY,
    Unit.MEMBER,
)
def ndcg(trial: Trial) -> Shares:
    return Shares.of(member_ndcg(trial))


@metric(
    "held_out_rating",
    "Held-out rating",
    "The mean of the hidden ratings, good or bad, that members gave to listed items.",
    Aspect.ACCURACY,
    Unit.MEMBER,
    decimals=2,
)
def held_out_rating(trial: Trial) -> Shares:
    is_rated = trial.hidden_stars > 0
    ratings = trial.panel.holdout.kept.ratings.scale.from_stars(trial.hidden_stars)
    return Shares((ratings * is_rated).sum(axis=1), is_rated.sum(axis=1))


@metric("precision", "Precision", "The share of the list that a member went on to like.", Aspect.ACCURACY, Unit.MEMBER)
def precision(trial: Trial) -> Shares:
    return of_scored(trial, trial.hits.sum(axis=1) / trial.k)


@metric(
    "recall", "Recall", "The share of what a member went on to like that is on the list.", Aspect.ACCURACY, Unit.MEMBER
)
def recall(trial: Trial) -> Shares:
    return Shares.of(ratio(trial.hits.sum(axis=1), trial.panel.wanted))


@metric(
    "mae",
    "Mean error (MAE)",
    "How far a predicted rating, or a score that is a rating, lies from the hidden rating on average.",
    Aspect.ACCURACY,
    Unit.MEMBER,
    better=Better.LOWER,
    needs=Needs.ESTIMATES,
)
def mae(trial: Trial) -> Shares:
    return _errors(trial, power=1)


@metric(
    "rmse",
    "Typical error (RMSE)",
    "Like the mean error, but large misses count for more.",
    Aspect.ACCURACY,
    Unit.MEMBER,
    better=Better.LOWER,
    needs=Needs.ESTIMATES,
    is_root=True,
)
def rmse(trial: Trial) -> Shares:
    return _errors(trial, power=2)


def _errors(trial: Trial, power: int) -> Shares:
    assert trial.estimates is not None
    holdout, seats = trial.panel.holdout, len(trial.panel.user_of)
    positions, seat_of = trial.panel.hidden
    known = np.flatnonzero(~np.isnan(trial.estimates.stars))
    scale = holdout.kept.ratings.scale
    errors = scale.from_stars(trial.estimates.stars[known]) - scale.from_stars(holdout.stars[positions[known]])
    return Shares(
        np.bincount(seat_of[known], np.abs(errors) ** power, seats).astype(np.float64),
        np.bincount(seat_of[known], minlength=seats).astype(np.float64),
    )
