"""How far off a predictor is on the user's own data."""

from dataclasses import dataclass

import numpy as np

from core import progress
from core.arrays import Floats
from core.data import Ratings, ValueKind
from core.data.hiding import HIDDEN_ONE_IN, hidden_at_random
from core.errors import InputError
from core.prediction.predictor import PREDICTORS

FEWEST_PAIRS = 10
# On large data, only a sample of users has ratings hidden. The predictor still learns from everybody.
MOST_USERS = 2_000


@dataclass(frozen=True)
class PredictionError:
    """Root mean squared errors, in the file's scale."""

    rmse: float
    baseline_rmse: float  # of always guessing the mean rating
    pairs: int  # the hidden ratings that were scored


def prediction_error(ratings: Ratings, key: str, seed: int = 0) -> PredictionError:
    """Hide a fifth of each user's ratings, fit the predictor on the rest, and compare."""
    fit = PREDICTORS[key].fit
    if ratings.kind is ValueKind.PRESENCE:
        raise InputError("This data holds no ratings to compare predictions with. Choose a column of ratings.")
    tested = np.random.default_rng(seed).permutation(np.flatnonzero(ratings.activity >= HIDDEN_ONE_IN))[:MOST_USERS]
    hidden = hidden_at_random(ratings, (seed,)) & np.isin(ratings.user_of, tested)
    kept, users, items = ratings.subset(~hidden)
    # An item whose every rating is hidden could not be listed, so it needs no prediction.
    scored = np.flatnonzero(hidden)
    scored = scored[np.isin(ratings.item_of[scored], items)]
    if len(scored) < FEWEST_PAIRS:
        raise InputError(
            "There are too few ratings to check the predictions. "
            "That takes more people who each rated at least five items that others rated too."
        )
    with progress.stage(0, 0.7):
        model = fit(kept, seed)
    with progress.stage(0.7, 1):
        predicted = model.predict_pairs(
            np.searchsorted(users, ratings.user_of[scored]), np.searchsorted(items, ratings.item_of[scored])
        )

    def rmse(stars: Floats) -> float:
        return float(np.sqrt(np.mean((ratings.scale.from_stars(stars) - ratings.on_scale[scored]) ** 2)))

    return PredictionError(rmse(predicted), rmse(kept.stars.mean(keepdims=True)), len(scored))
