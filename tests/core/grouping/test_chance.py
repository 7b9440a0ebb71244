"""A group is described only by what stands out beyond chance."""

import numpy as np
import pytest
from scipy.stats import hypergeom

from core.data import Group, Groups
from core.grouping import Description, Grouper, GroupingSettings, GroupSource, Sampling
from core.grouping.chance import beyond_chance
from core.lists import Recommender
from core.reading import read
from core.session.building import build
from core.session.reporting import Product, export
from resources import SAMPLE_RATINGS
from tests.core.grouping.planted import noise, planted, random_columns, random_groups, with_columns
from tests.core.reports.cases import text_of
from tests.made_up import untitled


@pytest.fixture(scope="module")
def sample():
    return build(read([SAMPLE_RATINGS]), [SAMPLE_RATINGS])


def profiles(dataset, groups, grouper=None):
    grouper = grouper or Grouper(dataset.ratings, 0)
    return [grouper.profile(dataset, group, groups, 4) for group in groups]


@pytest.mark.parametrize("counts", [(7, 10, 10, 40), (5, 5, 5, 20), (45, 51, 294, 943), (620, 5000, 10**5, 10**6)])
def test_the_bound_is_just_above_fishers_chance(counts):
    hits, drawn, marked, total = counts
    chance = hypergeom.sf(hits - 1, total, marked, drawn)
    assert beyond_chance(*counts, 1.05 * chance) and not beyond_chance(*counts, 0.999 * chance)


def test_random_columns_seldom_describe_groups_that_have_real_tastes(sample):
    grouper, fooled = Grouper(sample.dataset.ratings, 0), 0
    for seed in range(40):
        columns = random_columns(np.random.default_rng(seed), sample.dataset.ratings.popularity)
        found = profiles(with_columns(sample.dataset, columns), sample.groups, grouper)
        assert all(made.kinds for made in found)
        fooled += any(kind.label.split(":")[0] in columns for made in found for kind in made.kinds)
    assert fooled <= 2


@pytest.mark.parametrize("count", [2, 8, 60])
def test_random_regions_seldom_have_tastes(sample, count):
    runs = (profiles(sample.dataset, random_groups(seed, 300, count)) for seed in range(20))
    assert sum(any(made.kinds or made.items for made in found) for found in runs) <= 1


def test_rating_a_lot_is_no_taste():
    dataset = untitled(noise(users=1000, each=20, tail=0.8, unevenness=0.7))
    busiest = Groups.of([Group.of("1", np.argsort(dataset.ratings.activity)[-250:])])
    assert profiles(dataset, busiest)[0].items == ()


@pytest.mark.parametrize(
    "how",
    [
        *({"description": description} for description in Description),
        {"source": GroupSource.SAMPLED, "sampling": Sampling.SIMILAR, "size": 60},
    ],
)
def test_groups_that_are_cut_from_noise_go_by_their_numbers(how):
    dataset = untitled(noise(users=200, items=40, each=12, tail=0.8))
    grouper = Recommender(dataset).grouper
    groups = grouper.named(dataset, grouper.groups(GroupingSettings(count=2, **how)))
    assert list(groups.names) == ["Group 1", "Group 2"]
    assert groups[0].title == "1"


def test_a_planted_column_is_found_among_random_ones():
    ratings, truth = planted("different items")
    shelves = {"Shelf": [str(item % 4) for item in range(200)]}
    dataset = with_columns(untitled(ratings), random_columns(np.random.default_rng(0), ratings.popularity) | shelves)
    groups = Groups.of([Group.of(str(shelf), np.flatnonzero(truth == shelf)[:10]) for shelf in range(4)])
    labels = [[kind.label for kind in made.kinds] for made in profiles(dataset, groups)]
    assert labels == [[f"Shelf: {shelf}"] for shelf in range(4)]


def test_movielens_keeps_its_genres_and_years(movielens):
    grouper = Grouper(movielens.ratings, 0)
    found = profiles(movielens, grouper.groups(GroupingSettings()), grouper)
    assert {"Action", "Horror", "Children's", "1997 releases"} <= {kind.label for made in found for kind in made.kinds}


def test_the_brief_says_when_nothing_stands_out(sample, tmp_path):
    export(sample.with_own_groups(random_groups(0, 300, 4)), tmp_path / "brief.html", product=Product.BRIEF)
    text = text_of(tmp_path / "brief.html")
    assert text.count("No taste stands out by more than chance.") == 4 and "Likes more" not in text
