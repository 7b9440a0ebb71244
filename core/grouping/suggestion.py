"""How many groups the ratings hold: the fewest that foretell hidden ratings about as well as any number does.

A measure of shape, such as the silhouette, will not do. It finds groups in noise once some users rate more than others.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import Any

import numpy as np

from core import progress
from core.arrays import Mask, Sparse
from core.grouping.clustering import clusters
from core.grouping.hidden_rating_tests import ChoiceTest, LikingTest
from core.grouping.rows import Points, holding, some_of
from core.grouping.taste import taste
from core.parallel import map_on_threads

_COUNTS = (*range(2, 17), 20, 24, 32)
_LEAST_RATINGS = 3  # of a user who is judged
_LEAST_JUDGED = 6  # users
_MOST_JUDGED = 2500  # users
_FOLDS = 5
_ENOUGH_HIDDEN = 12_000  # ratings, after which no further fold is tried
_STARTS = 1
_TESTS = ChoiceTest, LikingTest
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


class Search:
    """Tries numbers of groups up to `most`, on the users' tastes or else on their raw stars."""

    def __init__(self, stars: Sparse, by_taste: bool, most: int, seed: int) -> None:
        self._by_taste, self._seed, self._size = by_taste, seed, stars.nnz
        able = np.flatnonzero(np.diff(stars.indptr) >= _LEAST_RATINGS)
        judged = stars[able[some_of(len(able), _MOST_JUDGED, seed)]]
        self._judged = judged[:, np.unique(judged.indices)]
        self._counts = tuple(count for count in _COUNTS if count <= min(most, judged.shape[0] // 2))
        self._basis = f" (judged on {judged.shape[0]:,} of the people)" if judged.shape[0] < stars.shape[0] else ""
        why = f"no split of the people says much about their tastes{self._basis}"
        if most < 2 or stars.shape[0] < _LEAST_JUDGED:
            self._counts, why = (), "there are too few people to split"
        elif len(able) < _LEAST_JUDGED:
            self._counts, why = (), "too little is known of each person to tell tastes apart"
        self._doubt = f"There are no clear groups: {why}."
        self._found: list[tuple[float, float]] = []  # the curve so far, from which a stopped search carries on

    def doubt(self) -> str:
        return "" if any(_is_clear(*point) for point in self._curve()) else self._doubt

    def suggestion(self) -> Suggestion:
        counts, curve = self._counts, list(self._curve())
        quality = tuple(share for _, share in curve)
        if not any(_is_clear(*point) for point in curve):
            return Suggestion(counts, quality, None, self._doubt)
        most = max(evidence for evidence, _ in curve)
        # In small data, the best can lead by more through luck: a z-score is only good to within 1.
        enough = min(_NEARLY_BEST * most, (math.sqrt(most) - 1) ** 2)
        count = next(count for count, (evidence, _) in zip(counts, curve, strict=True) if evidence >= enough)
        text = f"{count} groups fit best. Fewer would mix people of different tastes, and more would add little"
        if count == counts[0]:
            text = f"{count} groups fit best, and more would add little"
        if count == counts[-1]:
            text = f"{count} groups fit best, which is the most that were tried"
        return Suggestion(counts, quality, count, f"{text}{self._basis}.")

    def _curve(self) -> Iterator[tuple[float, float]]:
        """For each count, the evidence of groups, and the same as a share (Cox and Snell's R squared)."""
        yield from self._found
        if len(self._found) == len(self._counts):
            return
        stars, folds = self._judged, []
        fold_of = np.random.default_rng([self._seed, 1]).permutation(stars.nnz) % _FOLDS
        needed = min(math.ceil(_ENOUGH_HIDDEN * _FOLDS / stars.nnz), _FOLDS)
        for fold in range(needed):
            hidden = fold_of == fold
            parts: list[Callable[[], Any]] = [partial(make, stars, hidden) for make in (self._points, *_TESTS)]
            with progress.stage(0.2 * fold / needed, 0.2 * (fold + 1) / needed, _TASK):
                folds.append(tuple(map_on_threads(call, parts, self._size)))
        for place, count in list(enumerate(self._counts))[len(self._found) :]:
            progress.report(_TASK, 0.2 + 0.8 * place / len(self._counts))
            totals = np.zeros((2, 2))
            for points, *tests in folds:
                labels = clusters(points, count, 1, self._seed, starts=_STARTS if self._by_taste else None)
                totals += [test.score(labels, count) for test in tests]
            evidence = float((np.maximum(totals[:, 0], 0) ** 2 / (totals[:, 1] + 1e-6)).sum())
            self._found.append((evidence, -math.expm1(-evidence / np.count_nonzero(fold_of < needed))))
            yield self._found[-1]

    def _points(self, stars: Sparse, hidden: Mask) -> Points:
        kept = holding(stars, np.where(hidden, 0, stars.data)).copy()
        kept.eliminate_zeros()
        return taste(kept, self._seed) if self._by_taste else kept


def _is_clear(evidence: float, quality: float) -> bool:
    return evidence >= _LEAST_EVIDENCE and quality >= _LEAST_QUALITY
