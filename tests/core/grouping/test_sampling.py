from itertools import combinations

import numpy as np
import pytest

from core.grouping import Grouper, GroupingSettings, GroupSource, Sampling
from core.grouping.rows import star_rows
from core.grouping.sampling import Likeness
from tests.core.grouping.planted import noise, planted, ratings_of
from tests.made_up import ratings_from


def sampled(ratings, sampling, **settings):
    return Grouper(ratings, 0).groups(GroupingSettings(GroupSource.SAMPLED, sampling=sampling, **settings))


def correlation(table, one, other):
    both = (table[one] > 0) & (table[other] > 0)
    left, right = table[one, both], table[other, both]
    return np.corrcoef(left, right)[0, 1] if len(set(left)) > 1 and len(set(right)) > 1 else 0


@pytest.mark.parametrize("sampling", Sampling)
@pytest.mark.parametrize(("count", "size"), [(None, 5), (3, 2), (2, 1100), (7, 333), (1, 2345), (40, 1)])
def test_groups_have_the_size_asked_for_and_share_nobody(sampling, count, size):
    groups = sampled(noise(users=2345, items=40, each=6), sampling, count=count, size=size)
    assert list(groups.sizes) == [size] * (count or 469)
    assert len(set(groups.members)) == len(groups.members)
    assert all((np.diff(group.members) > 0).all() for group in groups)


def test_members_correlate_as_asked_down_to_the_last_groups(movielens):
    table = movielens.ratings.matrix().toarray()
    means = {}
    for sampling in Sampling:
        groups = list(sampled(movielens.ratings, sampling))[-60:]
        means[sampling] = np.mean([correlation(table, *pair) for g in groups for pair in combinations(g.members, 2)])
    assert means[Sampling.SIMILAR] > means[Sampling.RANDOM] + 0.2
    assert means[Sampling.DIVERGENT] < means[Sampling.RANDOM] - 0.2


def test_likeness_is_pearson_on_shared_items_damped_below_25():
    ratings = noise(users=12, items=50, each=30, unevenness=0.6)
    table, likeness = ratings.matrix().toarray(), Likeness(star_rows(ratings)).to(np.arange(12))
    for one, other in combinations(range(12), 2):
        damping = min(np.count_nonzero(table[one] * table[other]), 25) / 25
        assert likeness[one, other] == pytest.approx(correlation(table, one, other) * damping, abs=2e-4)


@pytest.mark.parametrize(("sampling", "kinds"), [(Sampling.SIMILAR, 1), (Sampling.DIVERGENT, 2)])
def test_shared_items_decide_when_all_ratings_are_equal(sampling, kinds):
    ratings, truth = planted("different items")
    rated = ratings.matrix().toarray() > 0
    groups = sampled(ratings_of(np.full(rated.shape, 5), rated), sampling, count=20, size=2)
    assert {len(set(truth[group.members])) for group in groups} == {kinds}


def test_listed_groups_are_never_made_up():
    with pytest.raises(ValueError, match="come from the user"):
        Grouper(ratings_from([("a", "x", 3)]), 0).groups(GroupingSettings(GroupSource.LISTED))
