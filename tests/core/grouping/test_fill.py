from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from core.errors import InputError
from core.grouping import fill
from core.grouping.clustering import clusters


@pytest.mark.parametrize("seed", range(15))
def test_no_other_moves_into_the_short_groups_are_cheaper(seed):
    rng = np.random.default_rng(seed)
    points, centres = rng.normal(size=(9, 2)), rng.normal(0, 1.5, (4, 2))
    distances = ((points[:, None] - centres) ** 2).sum(axis=2)
    before = distances.argmin(axis=1)
    short = np.flatnonzero(np.bincount(before, minlength=4) < 2)
    options = np.array(list(product(*([home] if home in short else [home, *short] for home in before))))
    allowed = options[((options[:, :, None] == np.arange(4)).sum(axis=1) >= 2).all(axis=1)]
    after = fill.filled_to_size(points, centres, before, 2)
    assert np.bincount(after, minlength=4).min() >= 2
    assert distances[np.arange(9), after].sum() == pytest.approx(distances[np.arange(9), allowed].sum(axis=1).min())


@pytest.mark.parametrize("most_pairs", [0, 1000])
@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_a_group_gives_only_what_it_can_spare(monkeypatch, most_pairs, form):
    monkeypatch.setattr(fill, "_MOST_PAIRS", most_pairs)
    points = form(np.array([[0.0], [1], [2], [3], [4], [9], [10], [11], [12], [20]]))
    before = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1, 2])
    assert list(fill.filled_to_size(points, np.array([[2.0], [10.5], [20]]), before, 3)) == [
        0,
        0,
        0,
        0,
        2,
        1,
        1,
        1,
        2,
        2,
    ]


def test_thousands_of_users_are_shared_out_evenly():
    points = np.random.default_rng(0).lognormal(size=(6000, 3))
    assert list(np.bincount(clusters(points, 12, 500, 0))) == [500] * 12


def test_the_default_is_one_random_start_of_k_means():
    points = np.random.default_rng(0).random((200, 10), dtype=np.float32)
    plain = KMeans(7, init="random", n_init=1, random_state=5).fit_predict(points)
    assert adjusted_rand_score(plain, clusters(points, 7, 1, 5)) == 1


def test_too_many_groups_are_refused():
    with pytest.raises(InputError, match="at most 2 groups"):
        clusters(np.eye(14), 3, 5, 0)
