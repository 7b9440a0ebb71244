"""Single methods against grouprec and pref_voting, whose answers they must match."""

import numpy as np

from core.aggregation import METHODS, Ballots, MethodSettings, fair
from core.prediction import Models
from core.reading import read
from tests.benchmarks.speed.measure import best_of, duration, row
from tests.support import SHARED

TOP = 20


def rank(key, table, k):
    """From a members x items table, with 0 for not rated, so that building the ballots is timed too."""
    members, items = map(np.arange, table.shape)
    is_rated = table > 0
    values = np.repeat(members, is_rated.sum(axis=1)), np.broadcast_to(items, table.shape)[is_rated], table[is_rated]
    ballots = Ballots(Models(None), members, np.ones(len(members)), items, is_rated.sum(axis=0), *values)
    return METHODS[key].rank(ballots, MethodSettings(), k)


def rows():
    yield from against_grouprec()
    yield against_pref_voting()


def against_grouprec():
    from grouprec import aggregators

    scores, totals = np.random.default_rng(0).uniform(1, 5, (100, 1682)), np.zeros(2)
    for name, key, ours in (
        ("Borda", "BDC", lambda scores, k: rank("BC", scores, k)),
        ("GFAR", "GFAR", fair.gfar),
        ("EP-FuzzDA", "EPFuzzDA", fair.ep_fuzz_da),
        ("GreedyLM", "GreedyLM", fair.greedy_lm),
        ("SPGreedy", "SPGreedy", fair.sp_greedy),
    ):
        theirs = aggregators.get(key).aggregate
        # GFAR's values tie often, and grouprec has another rule for ties.
        assert name == "GFAR" or list(theirs(scores, TOP)) == list(ours(scores, TOP).picks), name
        times = np.array([best_of(15, own, scores, TOP) for own in (theirs, ours)])
        totals += times
        yield _faster(f"{name}, 100 × 1,682, top 20", "grouprec", *times, 1)
    yield _faster("Those five in sum", "grouprec", *totals, 3)


def against_pref_voting():
    from pref_voting.profiles_with_ties import ProfileWithTies

    table, rng = read([SHARED / "data/ml-100k/u.data"]).dataset.ratings.matrix().toarray(), np.random.default_rng(0)
    table = table[rng.choice(len(table), 30, replace=False)]
    table = np.ascontiguousarray(table[:, rng.choice(np.flatnonzero(table.any(axis=0)), 336, replace=False)])

    def theirs():
        return ProfileWithTies([dict(enumerate((6 - own).astype(int).tolist())) for own in table]).copeland_scores()

    ranking = rank("CR", table, 336)
    assert dict(zip(ranking.picks, ranking.scores, strict=True)) == theirs()
    return _faster(
        "Copeland, all of 30 × 336", "pref_voting", best_of(3, theirs), best_of(50, rank, "CR", table, 336), 500
    )


def _faster(work, peer, theirs, ours, factor):
    target = f"{factor} × faster" if factor > 1 else "no slower"
    return row(
        work,
        f"`{peer}`: {duration(theirs)}",
        duration(ours),
        f"{theirs / ours:,.1f} × faster",
        target,
        bool(theirs >= factor * ours),
    )
