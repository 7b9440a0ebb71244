from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from core.data import Scale, ValueKind
from core.errors import InputError
from core.prediction import error
from core.prediction.error import prediction_error
from tests.made_up import ratings_from


def generous_and_harsh(high=5, low=1, items=10):
    rows = [(f"u{u}", f"i{i}", high if u % 2 else low) for u in range(20) for i in range(items)]
    return ratings_from(rows, Scale(low, high))


def test_errors_are_in_the_files_scale():
    # Each user always gives the same, so their own mean is exact, and the overall mean is half the scale off.
    found = prediction_error(generous_and_harsh(100, 0), "knn", 0)
    assert (found.rmse, found.baseline_rmse, found.pairs) == pytest.approx((0, 50, 20 * 2))


def test_the_predictor_never_sees_a_hidden_rating(monkeypatch):
    def parrot(ratings, seed):
        """Repeats any rating that it has seen, and otherwise says 3 stars, which is always 2 off."""
        seen = ratings.matrix().toarray()
        return SimpleNamespace(predict_pairs=lambda users, items: np.where(seen > 0, seen, 3)[users, items])

    monkeypatch.setattr(error, "PREDICTORS", {"parrot": SimpleNamespace(fit=parrot)})
    assert prediction_error(generous_and_harsh(items=5), "parrot", 0).rmse == 2


def test_large_data_is_sampled_by_user(monkeypatch):
    monkeypatch.setattr(error, "MOST_TESTED_USERS", 7)
    assert prediction_error(generous_and_harsh(), "mf", 0).pairs == 7 * 2


def test_thin_data_is_refused():
    with pytest.raises(InputError, match="too few ratings"):
        prediction_error(generous_and_harsh(items=4), "mf", 0)


def test_data_without_ratings_is_refused():
    with pytest.raises(InputError, match="holds no ratings"):
        prediction_error(replace(generous_and_harsh(), kind=ValueKind.PRESENCE), "mf", 0)
