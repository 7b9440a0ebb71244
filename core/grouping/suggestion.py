"""How many groups the ratings hold."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.grouping.clustering import clusters


@dataclass(frozen=True, eq=False)
class Suggestion:
    counts: tuple[int, ...]  # the numbers of groups that were tried; none if there are too few users
    quality: tuple[float, ...]  # for each, higher is better
    count: int | None  # None when there are no clear groups
    text: str


def suggest(points: Floats, most: int, seed: int) -> Suggestion:
    from sklearn.metrics import silhouette_score

    points = points[:2000]
    counts = tuple(range(2, min(most, 12, points.shape[0] - 1) + 1))
    quality = tuple(float(silhouette_score(points, clusters(points, count, 1, seed, careful=True))) for count in counts)
    if max(quality, default=0) < 0.08:
        return Suggestion(counts, quality, None, "There are no clear groups in these ratings.")
    best = counts[int(np.argmax(quality))]
    return Suggestion(counts, quality, best, f"{best} groups fit these ratings best.")
