"""How many groups the ratings hold: the fewest that foretell hidden ratings about as well as any number does.

A measure of shape, such as the silhouette, will not do. It finds groups in noise once some users rate more than others.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from core import progress
from core.arrays import Floats
from core.grouping.clustering import clusters
from core.grouping.foresight import ChoiceTest, LikingTest
from core.grouping.rows import Points, holding, some_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_COUNTS = (*range(2, 17), 20, 24, 32)
_LEAST_RATINGS = 3  # of a user who is judged
_LEAST_JUDGED = 6  # users
_MOST_JUDGED = 2500  # users
_FOLDS = 5
_ENOUGH_HIDDEN = 12_000  # ratings, after which no further fold is tried
_STARTS = 1
_LEAST_EVIDENCE = 30  # a sum of two squared z-scores
_LEAST_QUALITY = 0.02
_NEARLY_BEST = 0.97
_TASK = "Looking for the best number of groups"


@dataclass(frozen=True)
class Suggestion:
    counts: tuple[int, ...]  # the numbers of groups that were tried; none if the data is too small to tell
    quality: tuple[float, ...]  # for each, how much it foretells of hidden ratings: 0 is nothing, and 1 the limit
    count: int | None  # None when there are no clear groups
    text: str


def suggest(
    stars: "csr_array", describe: Callable[["csr_array"], Points], by_taste: bool, most: int, seed: int
) -> Suggestion:
    """Try numbers of groups up to `most`, on the points that `describe` makes of ratings."""
    if most < 2 or stars.shape[0] < _LEAST_JUDGED:
        return Suggestion((), (), None, "There are no clear groups: there are too few users to split.")
    able = np.flatnonzero(np.diff(stars.indptr) >= _LEAST_RATINGS)
    if len(able) < _LEAST_JUDGED:
        return Suggestion((), (), None, "There are no clear groups: users have too few ratings to tell tastes apart.")
    judged = stars[able[some_of(len(able), _MOST_JUDGED, seed)]]
    judged = judged[:, np.unique(judged.indices)]
    counts = tuple(count for count in _COUNTS if count <= min(most, judged.shape[0] // 2))
    evidence, quality = _curve(judged, describe, _STARTS if by_taste else None, counts, seed)

    basis = f" (judged on {judged.shape[0]:,} of the users)" if judged.shape[0] < stars.shape[0] else ""
    if evidence.max() < _LEAST_EVIDENCE or quality.max() < _LEAST_QUALITY:
        count, text = None, "There are no clear groups: no split of the users says much about what they rate or like"
    else:
        # In small data, the best can lead by more through luck: a z-score is only good to within 1.
        enough = min(_NEARLY_BEST * evidence.max(), (math.sqrt(evidence.max()) - 1) ** 2)
        count = counts[int(np.argmax(evidence >= enough))]
        text = f"{count} groups fit best: fewer miss differences in taste, and more add little"
        if count == counts[0]:
            text = f"{count} groups fit best: more add little"
        if count == counts[-1]:
            text = f"{count} groups fit best, which is the most that were tried"
    return Suggestion(counts, tuple(quality.tolist()), count, f"{text}{basis}.")


def _curve(
    stars: "csr_array",
    describe: Callable[["csr_array"], Points],
    starts: int | None,
    counts: tuple[int, ...],
    seed: int,
) -> tuple[Floats, Floats]:
    """For each count, the evidence of groups, and the same as a share (Cox and Snell's R squared)."""
    fold_of = np.random.default_rng([seed, 1]).permutation(stars.nnz) % _FOLDS
    folds = min(math.ceil(_ENOUGH_HIDDEN * _FOLDS / stars.nnz), _FOLDS)
    totals = np.zeros((len(counts), 2, 2))
    for fold in range(folds):
        hidden = fold_of == fold
        kept = holding(stars, np.where(hidden, 0, stars.data)).copy()
        kept.eliminate_zeros()
        with progress.stage(fold / folds, (fold + 0.2) / folds, _TASK):
            points, tests = describe(kept), (ChoiceTest(stars, hidden), LikingTest(stars, hidden))
        with progress.stage((fold + 0.2) / folds, (fold + 1) / folds):
            for place, count in enumerate(progress.counted(counts, _TASK)):
                labels = clusters(points, count, 1, seed, starts=starts)
                totals[place] += [test.score(labels, count) for test in tests]
    scores, variances = np.moveaxis(totals, -1, 0)
    evidence = (np.maximum(scores, 0) ** 2 / (variances + 1e-6)).sum(axis=1)
    return evidence, -np.expm1(-evidence / np.count_nonzero(fold_of < folds))
