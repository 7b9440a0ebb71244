import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

from core.data import Group, Groups, Scale
from core.grouping import Description, GroupingSettings, GroupSource, Sampling, taste
from core.lists.list_grouper import ListGrouper
from core.prediction import Models
from tests.core.grouping.planted import KINDS, labels_of, noise, planted
from tests.made_up import ratings_from, untitled
from tests.support import ROOT

pytestmark = pytest.mark.filterwarnings("error")

EVERY_WAY = [
    *(GroupingSettings(count=6, description=description) for description in Description),
    *(GroupingSettings(GroupSource.SAMPLED, sampling=sampling) for sampling in Sampling),
]


def grouper_of(ratings, seed):
    return ListGrouper(Models(ratings, seed))


def recovery(ratings, truth):
    return adjusted_rand_score(truth, labels_of(grouper_of(ratings, 0).groups(GroupingSettings(count=truth.max() + 1))))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_taste_recovers_planted_groups(kind, seed):
    assert recovery(*planted(kind, seed)) >= 0.9


def test_liking_alone_is_enough_at_fifteen_ratings_a_user():
    assert np.mean([recovery(*planted("only liking", seed, each=15)) for seed in range(6)]) >= 0.9


def test_many_planted_groups_are_neither_split_nor_joined():
    assert recovery(*planted("only liking", groups=14, size=50)) >= 0.95


def test_large_data_is_learned_from_a_sample_and_described_in_blocks(monkeypatch):
    for limit, value in (("_MOST_LEARNED_FROM", 50_000), ("_BLOCK", 7001), ("_MOST_REFITTED_RATINGS", 0)):
        monkeypatch.setattr(taste, limit, value)
    assert recovery(*planted("only liking", size=1500)) >= 0.95


@pytest.mark.parametrize("description", Description)
@pytest.mark.parametrize("count", [8, 128, 188])
def test_groups_cover_everyone_largest_first_at_the_minimum_size(movielens, description, count):
    groups = grouper_of(movielens.ratings, 0).groups(GroupingSettings(count=count, description=description))
    assert list(groups.keys) == [str(number) for number in range(1, count + 1)]
    assert len(labels_of(groups)) == 943
    assert list(groups.sizes) == sorted(groups.sizes, reverse=True)
    assert groups.sizes[-1] >= 5
    assert all((np.diff(group.members) > 0).all() for group in groups)


@pytest.mark.parametrize("settings", EVERY_WAY)
def test_groups_depend_on_the_seed_but_not_on_row_order_scale_or_threads(settings):
    ratings = noise(users=300, tail=1, unevenness=0.5)
    rows = [
        (ratings.users[user], ratings.items[item], 0.1 + 0.3 * value)
        for user, item, value in zip(ratings.user_of, ratings.item_of, ratings.values, strict=True)
    ]
    rewritten = ratings_from([rows[at] for at in np.random.default_rng(0).permutation(len(rows))], Scale(0.4, 1.6))
    first = labels_of(grouper_of(ratings, 3).groups(settings))
    with threadpool_limits(4):
        assert (labels_of(grouper_of(rewritten, 3).groups(settings)) == first).all()
    assert (labels_of(grouper_of(ratings, 4).groups(settings)) != first).any()


DEGENERATE = {
    "one user": [(0, 0, 3), (0, 1, 4)],
    "two users": [(0, 0, 1), (1, 0, 5), (1, 1, 2)],
    "one item": [(user, 0, 1 + user % 5) for user in range(40)],
    "identical users": [(user, item, 1 + item % 5) for user in range(40) for item in range(7)],
    "equal ratings": [(user, item, 3.7) for user, item in np.random.default_rng(0).integers((40, 9), size=(300, 2))],
    "three items": [(user, item, 1 + user * (item + 1) % 5) for user in range(40) for item in range(3)],
    "two kinds of user": [(user, item, 1 + 4 * ((user + item) % 2)) for user in range(40) for item in range(6)],
    "nothing shared": [(user, 3 * user + step, 1 + step) for user in range(40) for step in range(3)],
}


@pytest.mark.parametrize("settings", EVERY_WAY)
@pytest.mark.parametrize("name", DEGENERATE)
def test_degenerate_data_works_without_warnings(name, settings):
    ratings = ratings_from((str(user), str(item), value) for user, item, value in DEGENERATE[name])
    dataset, grouper, users = untitled(ratings), grouper_of(ratings, 0), len(ratings.users)
    if users < 40:
        settings = replace(settings, count=users, min_size=1, size=1)
    groups = grouper.named(dataset, grouper.groups(settings))
    assert len(labels_of(groups)) == users
    assert groups.sizes.min() >= settings.min_size
    assert len(set(groups.names)) == len(groups) == len(grouper.cohesion(groups))
    assert grouper.profile(dataset, groups[0], groups, 4).size == groups.sizes[0]
    points = grouper.map(settings.description, groups).points
    assert points.shape == (users, 2)
    assert np.isfinite(points).all()
    if settings.source is GroupSource.DETECTED:
        suggestion = grouper.suggestion(settings)
        assert np.isfinite(suggestion.quality).all()
        if name != "three items":
            assert suggestion.count == (2 if name == "two kinds of user" else None)


def test_cohesion_runs_from_everyone_to_identical_members():
    rows = [(str(user), str(item), 1 + 4 * ((user + item) % 2)) for user in range(10) for item in range(6)]
    groups = Groups.of([Group.of("g", members) for members in (range(10), [0, 2, 4], [0, 1], [3])])
    # Of all 45 pairs, 25 are of different kinds. So such a pair differs 45 / 25 times as much as the average.
    expected = [0, 1, 1 - 45 / 25, np.nan]
    assert grouper_of(ratings_from(rows), 0).cohesion(groups) == pytest.approx(expected, abs=1e-4, nan_ok=True)


@pytest.mark.parametrize("kind", KINDS)
def test_the_map_shows_planted_groups_apart(kind):
    ratings, truth = planted(kind)
    grouper = grouper_of(ratings, 0)
    drawn = grouper.map(Description.TASTE, grouper.groups(GroupingSettings(count=4)))
    centres = np.array([drawn.points[truth == group].mean(axis=0) for group in range(4)])
    nearest = np.linalg.norm(drawn.points[:, None] - centres, axis=2).argmin(axis=1)
    assert np.mean(nearest == truth) >= 0.98


def test_the_map_samples_large_data_members_first():
    drawn = grouper_of(noise(users=4500, items=30, each=5), 0).map(
        Description.RAW, Groups.of([Group.of("1", range(100))])
    )
    assert len(set(drawn.users)) == len(drawn.points) == 4000
    assert set(range(100)) <= set(drawn.users)


def test_importing_the_package_loads_no_slow_library():
    code = "import sys, core.grouping; print({'scipy', 'sklearn', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"
