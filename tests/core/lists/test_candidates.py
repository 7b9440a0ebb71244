import numpy as np
import pytest

from core.data import Group
from core.lists import candidates
from core.lists.candidates import GroupRatings
from core.lists.settings import Filters
from core.prediction import Models
from tests.made_up import ratings_from

# The group is a to d. They rated p four times, q twice, r once, and s and t never.
TABLE = {
    "a": {"p": 1, "q": 5, "r": 4},
    "b": {"p": 2, "q": 5},
    "c": {"p": 1},
    "d": {"p": 2},
    "e": {"s": 3, "t": 3},
}


class Fixed:
    """Predicts 2 for p, and half a star more for each later item. For d it is the other way round."""

    note = ""

    def predict(self, users, items):
        return np.where(users[:, None] == 3, 4 - items / 2, 2 + items / 2)


def group_ratings(table=TABLE, size=4, weights=None, seed=0, **filters):
    ratings = ratings_from((user, item, stars) for user, own in table.items() for item, stars in own.items())
    return GroupRatings(
        Models(ratings, seed),
        Group.of("1", np.arange(size), weights),
        Filters(**filters),
        np.ones(len(ratings.items), dtype=bool),
    )


def names(found):
    return "".join(found.ballots.models.ratings.items.take(found.ballots.items))


@pytest.mark.parametrize(
    ("filters", "observed", "completed"),
    [
        ({}, "pqr", "pqrst"),
        ({"hide_seen": 50}, "qr", "qrst"),
        ({"hide_seen": 49}, "r", "rst"),
        ({"hide_seen": 0}, "", "st"),
        ({"min_raters": 0}, "pqr", "pqrst"),
        ({"min_raters": 2}, "pq", "pq"),
        ({"min_raters": 5}, "", ""),
    ],
)
def test_filters_count_observed_ratings_only(filters, observed, completed):
    own = group_ratings(**filters)
    assert names(own.observed()) == observed
    assert names(own.completed(Fixed())) == names(own.over_every_item()) == completed


@pytest.mark.parametrize(("well_rated", "minimum"), [(40, 3), (39, 2)])
def test_the_automatic_minimum_is_a_tenth_of_the_members_but_leaves_40_items(well_rated, minimum):
    table = {f"u{n}": {f"own{n}": 3} for n in range(21)}
    for n in range(5):
        table[f"u{n}"] |= {f"i{item}": 4 for item in range(well_rated)} | ({"rare": 5} if n < 2 else {})
    found = group_ratings(table, 21).observed()
    assert (found.min_raters, len(found.ballots.items)) == (minimum, 40)


def test_predictions_fill_the_gaps_and_ratings_stay():
    found = group_ratings().completed(Fixed())
    assert found.ballots.stars.reshape(4, 5).tolist() == [
        [1, 5, 4, 3.5, 4],
        [2, 5, 3, 3.5, 4],
        [1, 2.5, 3, 3.5, 4],
        [2, 3.5, 3, 2.5, 2],
    ]
    assert (list(found.ballots.raters), found.min_raters, found.note) == ([4, 2, 1, 0, 0], 0, "")


@pytest.mark.parametrize(("limit", "size"), [("MOST_CANDIDATES", 4), ("MOST_PREDICTIONS", 12)])
def test_past_a_size_the_best_predicted_means_are_kept(monkeypatch, limit, size):
    # The means are 1.5, 4, 3.25, 3.25 and 3.5, and r has more raters than s.
    monkeypatch.setattr(candidates, limit, size)
    monkeypatch.setattr(candidates, "SHORT_LIST", 3)
    found = group_ratings().completed(Fixed())
    assert (names(found), found.note) == ("qrt", "The methods choose among the 3 items with the best predicted mean.")
    assert names(group_ratings(weights=[1, 1, 1, 9]).completed(Fixed())) == "qrs"


@pytest.mark.parametrize("seed", range(6))
def test_a_sample_of_members_keeps_the_respected_one_and_says_so(monkeypatch, seed):
    monkeypatch.setattr(candidates, "MOST_PREDICTIONS", 10)
    found = group_ratings(seed=seed).completed(Fixed(), respected=("nobody", "e", "c"))
    assert 2 in found.ballots.members
    assert (list(found.ballots.weights), list(found.ballots.raters)) == ([1, 1], [4, 2, 1, 0, 0])
    assert found.note == "Predictions are for a random 2 of the 4 members."


def test_the_predictors_own_note_is_passed_on():
    model = Fixed()
    model.note = "Only some were asked."
    assert group_ratings().completed(model).note == model.note
