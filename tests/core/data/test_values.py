import pickle
from dataclasses import replace

import numpy as np
import pytest

from core.data import (
    STARS,
    Catalogue,
    Dataset,
    Group,
    Groups,
    Labels,
    Scale,
    ValueKind,
    is_liked,
    is_misery,
    natural_order,
)
from core.errors import InputError
from tests.made_up import ratings_from


@pytest.mark.parametrize(
    "ordered",
    [["1", "2", "10"], ["0", "00", "007", "07", "7", "10"], ["u2", "u10", "ua"], ["9", "NA", "a1b2", "a1b10", "é"]],
)
def test_ids_sort_naturally_and_then_by_code_point(ordered):
    shuffled = ordered[::-1]
    assert [shuffled[at] for at in natural_order(shuffled)] == ordered


def test_labels_hold_any_text():
    labels = Labels.of(["", "Amélie", "千と千尋", "007"])
    assert list(labels.take(np.array([2, 0, 1]))) == ["千と千尋", "", "Amélie"]
    assert (labels.position("007"), labels.position("7")) == (3, None)
    assert list(labels.containing("AMÉ")) == [1]


def test_thresholds_survive_the_rounding_of_stars():
    scale = Scale(0.1, 0.7)
    assert is_liked(scale.to_stars(np.array([0.55, 0.54])), 4).tolist() == [True, False]
    assert is_misery(scale.to_stars(np.array([0.25, 0.24])), 2).tolist() == [False, True]


def test_a_scale_must_hold_the_ratings():
    ratings = ratings_from([("a", "x", 2), ("b", "x", 5)])
    assert ratings.with_scale(Scale(0, 10)).stars.tolist() == [1.8, 3]
    with pytest.raises(InputError, match="run from 2 to 5"):
        ratings.with_scale(Scale(1, 4))


def test_counts_become_three_to_five_stars_by_rank_within_the_user():
    rows = [("a", "w", 1), ("a", "x", 900), ("a", "y", 900), ("a", "z", 7), ("b", "x", 3), ("c", "x", 2), ("c", "y", 2)]
    counts = replace(ratings_from(rows), kind=ValueKind.COUNTS)
    assert counts.stars == pytest.approx([3, 3 + 2 * 2.5 / 3, 3 + 2 * 2.5 / 3, 3 + 2 / 3, 4, 4, 4])
    kept, _, _ = counts.subset(np.array([True, False, False, True, True, True, True]))
    assert kept.stars.tolist() == [3, 5, 4, 4, 4]


def test_a_subset_forgets_users_and_items_that_it_leaves_without_ratings():
    ratings = ratings_from([("a", "x", 1), ("b", "y", 2), ("b", "z", 3)])
    kept, users, items = ratings.subset(np.array([False, False, True]))
    assert (list(kept.users), list(kept.items), kept.matrix().toarray().tolist()) == (["b"], ["z"], [[3]])
    assert (users.tolist(), items.tolist()) == ([1], [2])


def test_what_is_derived_is_not_sent_to_workers():
    ratings = ratings_from([("a", "x", 1), ("b", "y", 2)], STARS)
    bare = pickle.dumps(ratings)
    assert len(ratings.user_of) == len(ratings.popularity) == 2
    assert pickle.dumps(ratings) == bare


def test_distance_is_undefined_for_an_item_with_no_genre():
    ratings = ratings_from(("a", item, 3) for item in "xyz")
    genres = {"x": ["Drama", "War"], "y": ["War", "Comedy"], "z": ["unknown", "(no genres listed)"]}
    dataset = Dataset(ratings, Catalogue.of(ratings.items, genres=genres))
    assert dataset.distances(np.array([0]), np.arange(3))[0] == pytest.approx([0, 2 / 3, np.nan], nan_ok=True)


def test_groups_can_be_added_replaced_and_removed():
    groups = Groups.of([Group.of("1", [3, 1], [2, 1]), Group.of("3", [1])])
    assert (groups[0].members.tolist(), groups[0].weights.tolist()) == ([1, 3], [1, 2])
    assert groups.unused_key() == "4"
    assert list(groups.with_group(2, Group.of("4", [0])).with_group(0, None).keys) == ["3", "4"]
    assert groups.renamed({1: "Us"}).has_members_of(groups)
    assert not groups.with_group(1, Group.of("3", [1], [2])).has_members_of(groups)
