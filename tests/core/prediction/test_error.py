from dataclasses import replace

import pytest

from core.data import Ratings, Scale, ValueKind
from core.errors import InputError
from core.prediction import error, prediction_error


def generous_and_harsh(high=5, low=1, items=10):
    rows = [(f"u{u}", f"i{i}", high if u % 2 else low) for u in range(20) for i in range(items)]
    return Ratings.from_rows(rows, Scale(low, high))


def test_errors_are_in_the_files_scale():
    # Each user always gives the same, so their own mean is exact, and the overall mean is half the scale off.
    found = prediction_error(generous_and_harsh(100, 0), "knn", 0)
    assert (found.rmse, found.baseline_rmse, found.pairs) == pytest.approx((0, 50, 20 * 2))


def test_the_predictor_never_sees_a_hidden_rating():
    # From four ratings, a bias leaves 5 / (4 + 5) of the 2 stars unexplained. From all five it would leave half.
    assert prediction_error(generous_and_harsh(items=5), "mf", 0).rmse == pytest.approx(2 * 5 / 9, abs=0.04)


def test_large_data_is_sampled_by_user(monkeypatch):
    monkeypatch.setattr(error, "MOST_USERS", 7)
    assert prediction_error(generous_and_harsh(), "mf", 0).pairs == 7 * 2


def test_thin_data_is_refused():
    with pytest.raises(InputError, match="too few ratings"):
        prediction_error(generous_and_harsh(items=4), "mf", 0)


def test_data_without_ratings_is_refused():
    with pytest.raises(InputError, match="holds no ratings"):
        prediction_error(replace(generous_and_harsh(), kind=ValueKind.PRESENCE), "mf", 0)
