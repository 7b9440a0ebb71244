import csv

import pytest

from core.aggregation import PAPER_METHODS, MethodSettings
from core.data import Group
from core.lists import ListSettings, Recommender
from tests.support import FIXTURES, shared


def read(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def assert_equals_expected(made, dataset, rows):
    assert list(dataset.ratings.items.take(made.items)) == [row["item"] for row in rows]
    for place, row in enumerate(rows):
        if made.score(place) is not None:
            assert made.score(place) == pytest.approx(float(row["score"]), rel=1e-5)
        elif row["score"]:
            (mantissa, exponent), right = made.score_text(place, 7).split("e"), row["score"].split("e")
            assert (float(mantissa), exponent) == (pytest.approx(float(right[0]), rel=1e-5), right[1])
        else:
            assert made.score_text(place) == ""


@pytest.mark.parametrize("key", PAPER_METHODS)
def test_worked_example_of_the_paper(worked, key):
    settings = ListSettings(top=5, method_settings=MethodSettings(misery=3))
    made = Recommender(worked).for_group(Group.of("1", [0, 1, 2]), settings).of(key)
    assert_equals_expected(made, worked, [row for row in read(FIXTURES / "worked-lists.csv") if row["method"] == key])


@pytest.mark.parametrize("key", PAPER_METHODS)
@pytest.mark.parametrize("name", ["five", "forty", "odd"])
def test_movielens_lists_of_a_separate_implementation(movielens, name, key):
    members = [row["user"] for row in read(shared("expected/ml-100k-members.csv")) if row["group"] == name]
    group = Group.of(name, [movielens.ratings.users.position(user) for user in members])
    made = Recommender(movielens).for_group(group, ListSettings()).of(key)
    rows = [row for row in read(shared("expected/ml-100k-lists.csv")) if (row["group"], row["method"]) == (name, key)]
    assert_equals_expected(made, movielens, rows)
