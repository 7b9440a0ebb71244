import json

import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from core.arrays import starts_of
from core.data import STARS, Catalogue, Dataset, Group, Groups, Labels, Ratings
from core.metrics import METRICS, Estimates, Holdout, Judges
from core.metrics.judged_lists import JudgedLists
from core.metrics.popularity_bias import lorenz_curve
from tests.support import FIXTURES

EXAMPLE = json.loads((FIXTURES / "metrics-example.json").read_text())
GIVEN = EXAMPLE["input"]
USERS, ITEMS = list(GIVEN["training"]), list(GIVEN["genres"])


def columns(table):
    rows = [(USERS.index(user), ITEMS.index(item), float(table[user][item])) for user in table for item in table[user]]
    return map(np.array, zip(*rows, strict=True))


# T(u) is a given input, and u3's leaves out an item that u3 liked.
HIDDEN = {**GIVEN["held_out"], "u3": {item: stars for item, stars in GIVEN["held_out"]["u3"].items() if item != "i1"}}


def positions(lists):
    return np.array([[ITEMS.index(item) if item else -1 for item in items] for items in lists])


def trial_of(*names, lists=None, genres=True, hidden=HIDDEN):
    user_of, item_of, stars = columns(GIVEN["training"])
    ratings = Ratings(Labels.of(USERS), Labels.of(ITEMS), starts_of(np.bincount(user_of)), item_of, stars, STARS)
    catalogue = Catalogue.of(ratings.items, genres=GIVEN["genres"] if genres else None)
    holdout = Holdout(Dataset(ratings, catalogue), *columns(hidden), catalogue.in_genre, 4)
    groups = Groups.of([Group.of(name, [USERS.index(user) for user in GIVEN["groups"][name]]) for name in names])
    table = positions(lists or [GIVEN["lists"][name] for name in names])
    judges = Judges(holdout, groups, [table])
    predicted = [
        GIVEN["predicted"][USERS[holdout.user_of[at]]].get(ITEMS[holdout.item_of[at]], np.nan)
        for at in judges.hidden[0]
    ]
    pairs = [
        [item in GIVEN["predicted"][u] for u in GIVEN["groups"][name] for item in EXAMPLE["groups"][name]["candidates"]]
        for name in names
    ]
    estimates = Estimates.of(
        judges, np.array(predicted), np.array(list(map(sum, pairs))), np.array(list(map(len, pairs)))
    )
    earlier = positions(GIVEN["earlier_lists"][name][-1] for name in names)
    return JudgedLists(
        judges, table, positions([EXAMPLE["groups"][names[0]]["popular_list"]])[0], estimates, (earlier,)
    )


def overall(key, judged):
    shares = METRICS[key].measure(judged)
    return METRICS[key].value(shares.totals.sum(), shares.counts.sum())


@pytest.mark.parametrize("name", ["G1", "G2"])
def test_member_metrics(name):
    right = EXAMPLE["groups"][name]["per_member"]
    for key in next(iter(right.values())):
        shares = METRICS[key].measure(trial_of(name))
        expected = [np.nan if values[key] is None else values[key] for values in right.values()]
        assert METRICS[key].value(shares.totals, shares.counts) == pytest.approx(expected, abs=1e-9, nan_ok=True), key


@pytest.mark.parametrize("name", ["G1", "G2"])
def test_list_metrics_and_errors(name):
    right = EXAMPLE["groups"][name]
    errors = {key: right["rating_error"][key] for key in ("mae", "rmse")}
    for key, value in {**right["list"], **errors, "prediction_coverage": right["prediction_coverage"]}.items():
        assert overall(key, trial_of(name, hidden=GIVEN["held_out"])) == pytest.approx(value, abs=1e-9), key


@pytest.mark.parametrize(("key", "value"), EXAMPLE["system"].items())
def test_system_metrics(key, value):
    assert overall(key, trial_of("G1", "G2")) == pytest.approx(value, abs=1e-9)


def test_the_remaining_metrics_by_hand():
    both = trial_of("G1", "G2")
    # u1 gave 4 5 5, u2 2 4 4, u3 5, u4 5 2 5, u5 3.
    assert overall("held_out_rating", both) == pytest.approx(44 / 11)
    assert overall("served", both) == 1
    assert overall("new_to_members", trial_of("G1", lists=[["i1", "i2", "i4"]])) == pytest.approx(4 / 9)
    x = np.array([1.0, 0.6934264036, 0.6131471928])
    assert overall("jain", both) == pytest.approx((x.sum() ** 2 / (3 * (x**2).sum()) + 1) / 2)
    assert overall("min_max", both) == pytest.approx((0.6131471928 + 1) / 2)


def test_without_genres_distance_is_by_shared_raters():
    # i1 has 5 raters and i2 has 4; 3 rated both.
    judged = trial_of("G1", lists=[["i1", "i2", None]], genres=False)
    assert overall("diversity", judged) == pytest.approx(1 - 3 / 20**0.5)
    assert "genres" in METRICS["s_recall"].missing(judged.judges.holdout.kept)


def test_a_zero_denominator_is_undefined():
    empty = trial_of("G1", lists=[[None] * 3])
    for key in ("held_out_rating", "diversity", "item_popularity", "gini", "jain", "serendipity", "new_to_members"):
        assert np.isnan(overall(key, empty)), key
    assert overall("ndcg", empty) == 0


def test_best_possible_values_by_hand():
    assert METRICS["catalogue_coverage"].best_possible(6, 8) == 0.75
    assert METRICS["gini"].best_possible(6, 8) == pytest.approx((-3 - 1 + 1 + 3 + 5 + 7) / (7 * 6))


def test_lorenz_curve_by_hand():
    assert lorenz_curve(np.array([3, 0, 1, 0]), np.array([0.5, 0.75, 1])) == pytest.approx([0, 0.25, 1])


def test_ndcg_agrees_with_scikit_learn(movielens):
    rng = np.random.default_rng(0)
    holdout, _ = Holdout.of(movielens, rng.random(len(movielens.ratings)) < 0.2, 4)
    members, items = np.flatnonzero(holdout.wanted)[:200], holdout.most_rated(10)
    judged = JudgedLists(Judges(holdout, Groups.of([Group.of("1", members)]), [items[None]]), items[None], items)
    relevant = holdout.matrix[members].toarray() >= 4
    scores = np.zeros(relevant.shape)
    scores[:, items] = np.arange(10, 0, -1)
    assert overall("ndcg", judged) == pytest.approx(ndcg_score(relevant, scores, k=10))
