"""The whole published experiment against its 600 bare fits of k-means."""

import numpy as np

from core.evaluation import EvaluationPlan, EvaluationSettings, Protocol, evaluate, paper
from core.reading import read
from tests.benchmarks.speed.measure import duration, row, timed
from tests.support import SHARED


def bare_fits(ratings):
    from sklearn.cluster import KMeans

    table, rng, seconds = ratings.matrix().toarray(), np.random.default_rng(0), 0
    for repeat in range(paper.REPEATS):
        training = np.ascontiguousarray(table[:, rng.permutation(table.shape[1])[table.shape[1] // 5 :]])
        for count in paper.COUNTS:
            seconds += timed(KMeans(count, init="random", n_init=1, random_state=repeat).fit, training)[0]
    return seconds


def rows():
    dataset = read([SHARED / "data/ml-100k/u.data"]).dataset
    baseline = bare_fits(dataset.ratings)
    ours, _ = timed(evaluate, dataset, EvaluationPlan(EvaluationSettings(Protocol.PUBLISHED, repeats=paper.REPEATS)))
    fits = f"600 bare `KMeans` fits: {duration(baseline)}"
    yield row(
        "The published experiment",
        fits,
        duration(ours),
        f"{ours / baseline:.2f} ×",
        "at most 2 ×",
        ours <= 2 * baseline,
    )
