import numpy as np
import pytest

from core.prediction import Models
from core.prediction.error import prediction_error
from tests.made_up import ratings_from


def fitted(key, rows):
    ratings = ratings_from(rows)
    model = Models(ratings).predictor(key)
    return lambda user, item: model.predict([ratings.users.position(user)], [ratings.items.position(item)])[0, 0]


def test_biases_are_held_back_by_their_ridge():
    # Each user's two ratings are 2 stars from the mean, and the ridge of 5 leaves 2 / (2 + 5) of that.
    stars = fitted("mf", [("a", "x", 5), ("a", "y", 5), ("b", "x", 1), ("b", "y", 1)])
    assert (stars("a", "x"), stars("b", "y")) == pytest.approx((3 + 4 / 7, 3 - 4 / 7), abs=1e-6)


@pytest.mark.parametrize(("key", "known", "rare"), [("mf", 4, 3 + 4 / 7), ("mf-discounted", 3 + 10 / 11, 3.8)])
def test_discounting_fits_rare_items_more_closely(key, known, rare):
    # With n raters of weight w and no other ratings, 1 / (1 + w (n + 1) / 5) of the 2 stars is left unexplained.
    # Discounted, w is 5/6 for four raters and 5/3 for one.
    rows = [(f"{item}{n}", item, stars) for item, stars in (("known", 5), ("hated", 1)) for n in range(4)]
    stars = fitted(key, [*rows, ("fan", "rare", 5), ("foe", "flop", 1)])
    assert (stars("known0", "known"), stars("fan", "rare")) == pytest.approx((known, rare), abs=1e-6)


def test_finds_opposite_tastes_that_biases_cannot():
    rows = [(f"u{u}", f"i{i}", 5 if (u + i) % 2 else 1) for u in range(80) for i in range(80) if u > 0 or i > 1]
    stars = fitted("mf", rows)
    assert stars("u0", "i0") < 1.5
    assert stars("u0", "i1") > 4.5


def test_error_on_movielens_is_that_of_a_good_factor_model(movielens):
    error = prediction_error(movielens.ratings, "mf", 0)
    assert 0.88 < error.rmse <= 0.93
    assert error.baseline_rmse == pytest.approx(np.std(movielens.ratings.values), abs=0.02)
