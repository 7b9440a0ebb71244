import numpy as np
import pytest

from core import progress
from core.data import Scale
from core.prediction import PREDICTORS, Models
from tests.made_up import ratings_from

pytestmark = [pytest.mark.parametrize("key", [own.key for own in PREDICTORS]), pytest.mark.filterwarnings("error")]

DEGENERATE = {
    "one rating": [("a", "x", 4)],
    "one user": [("a", "x", 4), ("a", "y", 2)],
    "one item": [("a", "x", 4), ("b", "x", 2)],
    "nothing shared": [(str(n), str(n), 1 + n % 5) for n in range(40)],
    "all alike": [(str(user), str(item), 3.3) for user in range(40) for item in range(3)],
}


def some_rows():
    rng = np.random.default_rng(0)
    return [(f"u{u}", f"i{i}", float(rng.integers(1, 6))) for u, i in np.argwhere(rng.random((70, 30)) < 0.5)]


def whole_table(key, ratings, seed=0):
    return Models(ratings, seed).predictor(key).predict(*map(np.arange, ratings.shape))


@pytest.mark.parametrize("name", DEGENERATE)
def test_degenerate_data_gives_stars_within_what_was_seen(key, name):
    ratings = ratings_from(DEGENERATE[name])
    table = whole_table(key, ratings)
    assert table.shape == ratings.shape
    assert ((table >= ratings.stars.min() - 1e-9) & (table <= ratings.stars.max() + 1e-9)).all()


def test_the_order_of_rows_and_the_scale_change_nothing(key):
    rows = some_rows()
    rescaled = ratings_from([(u, i, 0.1 + (stars - 1) * 0.15) for u, i, stars in rows[::-1]], Scale(0.1, 0.7))
    assert np.array_equal(whole_table(key, ratings_from(rows), 3), whole_table(key, rescaled, 3))


def test_pairs_and_parts_of_the_table_agree_with_the_whole(key):
    ratings = ratings_from(some_rows())
    model, everything = Models(ratings).predictor(key), tuple(map(np.arange, ratings.shape))
    stars, covered = model.predict(*everything), model.covers(*everything)
    users, items = np.array([9, 2, 9, 9, 40]), np.array([5, 29, 0, 5, 5])
    where_covered = np.where(covered, stars, np.nan)[users, items]
    assert model.predict_pairs(users, items) == pytest.approx(where_covered, nan_ok=True)
    assert model.predict(users, items) == pytest.approx(stars[np.ix_(users, items)])
    assert model.predict(users, items[:0]).shape == (5, 0)
    assert model.predict_pairs(users[:0], items[:0]).shape == (0,)


def test_the_work_reports_progress_and_is_done_once(key):
    models, heard = Models(ratings_from(some_rows())), []
    with progress.listening(lambda text, fraction: heard.append(fraction)):
        models.predictor(key).predict(np.arange(5), np.arange(5))
    assert len(set(heard)) > 2
    assert all(0 <= fraction <= 1 for fraction in heard)
    assert models.predictor(key) is models.predictor(key)
