import numpy as np
import pytest

from core.prediction.interest import Interest
from tests.made_up import ratings_from


@pytest.mark.parametrize("shape", [(300, 12), (25, 60)])
def test_equals_one_ridge_regression_for_each_item(shape):
    rng = np.random.default_rng(0)
    stars = rng.integers(1, 6, shape) * (rng.random(shape) < rng.uniform(0.1, 0.6, (shape[0], 1)))
    stars = stars[stars.any(axis=1) & ~stars.all(axis=1)]
    is_rated, counts = stars > 0, (stars > 0).sum(axis=1)
    signals, weights = np.where(stars >= 4, 1, 0.5 * is_rated), np.sqrt(counts.mean() / counts)
    fitted = np.empty(stars.shape)
    for item in range(shape[1]):
        others = np.delete(signals, item, axis=1)
        weighted = others.T * weights
        fitted[:, item] = others @ np.linalg.solve(
            weighted @ others + 200 * np.eye(shape[1] - 1), weighted @ signals[:, item]
        )
    sharpened = np.where(is_rated, 0, fitted.clip(0) ** 2.5)
    voices = np.sqrt(counts)[:, None]
    interest = voices * sharpened / sharpened.sum(axis=1, keepdims=True)
    steadying = 20 * np.mean(1 / voices)
    interest *= ((is_rated / voices).sum(axis=0) + steadying) / (interest.sum(axis=0) + steadying)

    ratings = ratings_from((str(u), str(i), stars[u, i]) for u, i in np.argwhere(stars))
    assert Interest(ratings, 4).of(np.arange(len(stars))) == pytest.approx(interest)


@pytest.mark.filterwarnings("error")
def test_items_that_nobody_rated_together_draw_no_interest():
    ratings = ratings_from([("a", "x", 5), ("b", "y", 5)])
    assert not Interest(ratings, 4).of(np.arange(2)).any()
