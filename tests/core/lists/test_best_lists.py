from itertools import combinations

import numpy as np
import pytest

from core.data import Basis, Group
from core.errors import InputError
from core.grouping import Description, GroupingSettings
from core.lists import ListSettings, Recommender, list_grouper
from core.lists.best_lists import ListSearch, worth
from tests.made_up import dataset_of, ids, lists_of, taste_dataset


def groups_of(dataset, **settings):
    return Recommender(dataset).grouper.groups(GroupingSettings(description=Description.BEST_LISTS, **settings))


def test_a_lists_worth_by_hand():
    by_item = np.array([[1.0, 0], [2, 4], [0, 8]], dtype=np.float32)
    assert worth(by_item, np.array([[1, 0, 2]])) == pytest.approx(np.array([[2 + 1 / np.log2(3), 4 + 8 / 2]]))


@pytest.mark.parametrize("seed", range(5))
def test_two_lists_are_nearly_as_good_as_the_best_of_every_split(seed):
    appeal = (np.random.default_rng(seed).random((10, 14)) ** 4).astype(np.float32)
    discounts = 1 / np.log2(np.arange(10) + 2)

    def value(people):
        return -np.sort(-appeal[list(people)].sum(axis=0))[:10] @ discounts

    best = max(
        value(some) + value({*range(10)} - {*some}) for size in range(1, 6) for some in combinations(range(10), size)
    )
    assert worth(appeal.T, ListSearch(appeal, 0).best_lists(2)).max(axis=0).sum() >= 0.98 * best


@pytest.mark.parametrize("searched", [4000, 30])
@pytest.mark.parametrize(("count", "min_size"), [(1, 5), (3, 5), (6, 10), (12, 5), (60, 1)])
def test_everyone_is_in_one_group_of_the_minimum_size(monkeypatch, searched, count, min_size):
    monkeypatch.setattr(list_grouper, "_MOST_SEARCHED", searched)
    groups = groups_of(taste_dataset(), count=count, min_size=min_size)
    assert (len(groups), sorted(groups.members), groups.provenance.basis) == (count, list(range(60)), Basis.BEST_LISTS)
    assert groups.sizes.min() >= min_size and (np.diff(groups.sizes) <= 0).all()


@pytest.mark.parametrize("searched", [4000, 30])
def test_people_are_put_together_by_what_they_have_not_seen(monkeypatch, searched):
    """All have one taste. Each lacks one of three dozens of items, and nothing else is new to them."""
    monkeypatch.setattr(list_grouper, "_MOST_SEARCHED", searched)
    dataset = dataset_of(
        {f"u{user}": {f"i{item}": 5 for item in range(36) if item // 12 != user % 3} for user in range(60)}
    )
    grouper, groups = Recommender(dataset).grouper, groups_of(dataset, count=3)
    assert [len(set(group.members % 3)) for group in groups] == [1, 1, 1]
    assert grouper.best_fitting(groups, groups[1].members[:3]).tolist() == [1, 1, 1]
    assert grouper.cohesion(groups).min() > 0.9
    described = grouper.profile(dataset, groups[0], groups, 4)
    assert min(own.here for own in described.items) > 0.5 > max(own.elsewhere for own in described.items) == 0
    assert grouper.named(dataset, groups).names[0].startswith("Next: i")


def test_a_groups_profile_shows_its_fresh_consensus_list():
    dataset = taste_dataset()
    recommender, groups = Recommender(dataset), groups_of(dataset, count=3)
    group = groups[0]
    offered = [own.item for own in recommender.grouper.profile(dataset, group, groups, 4).items]
    assert offered == recommender.for_group(group, ListSettings()).of("FC").items.tolist()


def test_too_many_are_refused():
    with pytest.raises(InputError, match="At most 200"):
        GroupingSettings(count=201, description=Description.BEST_LISTS).count_for(10_000)


def test_unseen_popularity_by_hand():
    """x has 3 likes and is new to no member, y has 2 and is new to one, z has 1 and is new to both."""
    dataset = dataset_of({"a": {"x": 5, "y": 5}, "b": {"x": 5}, "c": {"x": 5, "y": 4, "z": 5}, "d": {"w": 1}})
    made = lists_of(dataset, Group.of("1", [0, 1])).of("Popular-new")
    assert (ids(dataset, made)[:2], made.scores.tolist()) == (["y", "z"], [2, 2, 0, 0])
