"""On MovieLens 100K, the featured re-rankers do what their names promise, at a small cost in accuracy."""

import pytest

from core.reranking import FEATURED, Variety
from tests.benchmarks.variety import BASE, measure


@pytest.fixture(scope="module")
def share_of_base(movielens):
    rows = measure(movielens, {key: Variety(key) for key in FEATURED})
    return lambda key, metric: rows[key][metric].mean() / rows[BASE][metric].mean()


def test_mmr_raises_diversity(share_of_base):
    assert share_of_base("mmr", "diversity") > 1.05


def test_xquad_raises_genre_coverage(share_of_base):
    assert share_of_base("xquad", "s_recall") > 1.05


def test_rp3beta_lowers_item_popularity(share_of_base):
    assert share_of_base("rp3beta", "item_popularity") < 0.95


def test_portfolio_lowers_the_spread_of_satisfaction(share_of_base):
    assert share_of_base("portfolio", "spread") < 0.95


@pytest.mark.parametrize("key", ["mmr", "xquad", "rp3beta"])
def test_most_of_the_accuracy_is_kept(share_of_base, key):
    assert share_of_base(key, "ndcg") >= 0.85
