"""Fresh Consensus and Ahead on millions of made-up ratings, beside the `implicit` library on the same file."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from core.aggregation import AHEAD, FRESH_CONSENSUS
from core.lists import Entrant, ListSettings
from core.reading import read
from core.session.building import build
from core.session.reporting import Product, export
from tests.benchmarks.speed.large import BEST_LISTS, SETTINGS, measure_job, whole_job
from tests.benchmarks.speed.measure import FILES, duration, growth_row, in_new_process, ratings_file, row


def with_implicit(path):
    """Read, fit and a top 10 for every user, on all cores. Its docs ask for one BLAS thread beside its own."""
    import pandas as pd
    from implicit.als import AlternatingLeastSquares
    from scipy.sparse import csr_matrix
    from threadpoolctl import threadpool_limits

    table = pd.read_csv(path)
    (users, _), (items, _) = (pd.factorize(table.iloc[:, at]) for at in (0, 1))
    ratings = csr_matrix((table.iloc[:, 2].to_numpy(np.float32), (users, items)))
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(factors=20, iterations=15, random_state=0)
        model.fit(ratings, show_progress=False)
    model.recommend(np.arange(ratings.shape[0]), ratings, N=10)


def for_every_member(settings, path):
    export(build(read([path]), [path], settings), FILES / "members.csv", product=Product.BY_MEMBER)


# For each job: the kind of file, the work, and by millions of ratings the most that the ratio and the memory may be.
JOBS = {
    "ratings to Fresh Consensus for 32 groups": (
        (),
        partial(whole_job, lists=ListSettings((FRESH_CONSENSUS,))),
        {1: (1.0, 1.5), 10: (0.5, 1.5)},
    ),
    "ratings to a personal list for each member, by Fresh Consensus, as CSV": (
        (),
        partial(for_every_member, replace(SETTINGS.with_chosen(Entrant.of(FRESH_CONSENSUS)), personal=True)),
        {},
    ),
    "dated ratings to Ahead, 32 best-lists groups and every member's list as CSV": (
        ("dated",),
        partial(for_every_member, replace(SETTINGS, grouping=BEST_LISTS).with_chosen(Entrant.of(AHEAD))),
        {10: (0.8, 2)},
    ),
}


def rows():
    peer = cache(partial(in_new_process, measure_job, with_implicit))
    for name, (kind, job, targets) in JOBS.items():
        ours = []
        for millions in (1, 10):
            path, goal = ratings_file(millions * 1_000_000, *kind), ()
            (baseline, their_peak), (seconds, peak) = peer(path), in_new_process(measure_job, job, path)
            if millions in targets:
                most, memory = targets[millions]
                goal = f"at most {most} ×, {memory} GB", seconds <= most * baseline and peak <= memory
            ours.append((seconds, peak))
            yield row(
                f"{millions} million {name}",
                f"`implicit`: {duration(baseline)}, {their_peak:.2f} GB",
                f"{duration(seconds)}, {peak:.2f} GB",
                f"{seconds / baseline:.2f} ×",
                *goal,
            )
        yield growth_row(*ours)
