"""What only large data gets, forced on small data: single precision, threads and many batches."""

import json

import numpy as np
import pytest

from core import arrays, gathering, parallel
from core.aggregation import FAIR_METHODS, PAPER_METHODS
from core.grouping import GroupingSettings, taste
from core.lists import ListSettings, Recommender
from core.reading import read
from core.reading.sources import delimited, table
from tests.made_up import taste_rows, write_ratings


def lists_of(dataset, methods):
    recommender, settings = Recommender(dataset), ListSettings(methods)
    groups = list(recommender.grouper.groups(GroupingSettings(count=8)))
    made = recommender.across(groups, lambda group: recommender.for_group(group, settings).all())
    return [own for lists in made for own in lists.values()]


def test_single_precision_changes_no_list(movielens, monkeypatch):
    double = lists_of(movielens, ("FC",))
    monkeypatch.setattr(arrays, "_FEWEST_FOR_SINGLE_PRECISION", 0)
    for single, right in zip(lists_of(movielens, ("FC",)), double, strict=True):
        assert single.items.tolist() == right.items.tolist()
        assert single.scores == pytest.approx(right.scores, rel=1e-3) and (single.scores != right.scores).any()


def test_lists_are_the_same_to_the_bit_on_any_number_of_threads(movielens, monkeypatch):
    methods = ("FC", *FAIR_METHODS, *PAPER_METHODS)
    monkeypatch.setattr(taste, "_BLOCK", 20_000)
    alone = lists_of(movielens, methods)
    monkeypatch.setattr(parallel, "_RATINGS_WORTH_THREADS", 0)
    monkeypatch.setattr(parallel.os, "cpu_count", lambda: 4)
    for shared, right in zip(lists_of(movielens, methods), alone, strict=True):
        assert np.array_equal(shared.items, right.items) and np.array_equal(shared.scores, right.scores)


def test_a_file_in_many_batches_is_read_whole_though_its_ids_grow_long(tmp_path, monkeypatch):
    rows = [
        (f"{user}{'-and-more' * (at % 700 > 650)}", *rest) for at, (user, *rest) in enumerate(taste_rows(users=200))
    ]
    monkeypatch.setattr(delimited, "_FIRST_CHARACTERS", 2000)
    monkeypatch.setattr(delimited, "_BATCH_CHARACTERS", 1000)
    ratings = read([write_ratings(tmp_path / "ratings.csv", rows)]).dataset.ratings
    found = ratings.users.take(ratings.user_of), ratings.items.take(ratings.item_of), ratings.stars
    assert sorted(zip(*found, strict=True)) == sorted(row[:3] for row in rows)


def test_json_in_many_batches_and_on_threads_is_read_whole(tmp_path, monkeypatch):
    rows = [row[:3] for row in taste_rows(users=40)]
    path = tmp_path / "ratings.json"
    path.write_text(json.dumps([{"user": user, "item": item, "rating": float(stars)} for user, item, stars in rows]))
    monkeypatch.setattr(table, "_BATCH_CELLS", 100)
    monkeypatch.setattr(gathering, "_BLOCK", 70)
    monkeypatch.setattr(parallel, "_RATINGS_WORTH_THREADS", 0)
    ratings = read([path]).dataset.ratings
    found = ratings.users.take(ratings.user_of), ratings.items.take(ratings.item_of), ratings.stars
    assert sorted(zip(*found, strict=True)) == sorted(rows)
