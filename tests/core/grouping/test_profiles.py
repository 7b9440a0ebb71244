import pytest

from core.data import Attributes, Catalogue, Dataset, Group, Groups, Scale
from core.grouping import Grouper, GroupingSettings, GroupSource, ItemShare, KindShare, named, profile
from tests.made_up import ratings_from

TABLE = {"a": (10, 8, 2), "b": (9, 5, None), "c": (None, 8, 10), "d": (0, None, 9), "e": (None, None, 8)}
TITLES = {"1": "Fright (1999)", "2": "A Very Long Title That Goes On and On", "3": "Giggles"}
GENRES = {"1": ["Horror"], "2": ["Horror", "Comedy"], "3": ["Comedy"]}
FANS, REST = Group.of("1", [0, 1]), Group.of("2", [2, 3, 4])


def dataset(titles=TITLES, genres=GENRES):
    rows = [(user, str(at), value) for user in TABLE for at, value in enumerate(TABLE[user], 1) if value is not None]
    ratings = ratings_from(rows, Scale(0, 10))
    return Dataset(ratings, Catalogue.of(ratings.items, titles, genres))


def names(data, *groups):
    return list(named(data, Groups.of(groups)).names)


def test_a_profile_worked_by_hand():
    made = profile(dataset(), FANS)
    assert (made.size, made.ratings_per_member, made.mean_rating) == (2, 2.5, 6.8)
    assert list(made.member_counts) == [3, 2]
    assert made.member_means == pytest.approx([20 / 3, 7])
    assert made.kinds == (KindShare("Horror", 1, 4 / 7, 1),)
    assert made.items == (ItemShare(0, 2, 1, 0), ItemShare(1, 2, 1 / 2, 1 / 3))


def test_the_approval_threshold_is_followed_when_it_changes():
    data = dataset()
    assert profile(data, REST).items == (ItemShare(2, 3, 1, 0),)
    assert profile(data, REST, approval=1).items == (ItemShare(2, 3, 1, 1 / 2),)


def test_nothing_sets_everyone_apart():
    everyone = Group.of("1", range(5))
    made = profile(dataset(), everyone)
    assert made.kinds == made.items == ()
    assert names(dataset(), everyone) == ["Everyone"]


def test_names_come_from_genres_or_else_from_titles_or_ids():
    assert names(dataset(), FANS, REST) == ["Horror, Fright", "Comedy, Giggles"]
    assert names(dataset(genres=None), FANS, REST) == ["Fright", "Giggles"]
    assert names(dataset(None, None), FANS, REST) == ["Item 1, Item 2", "Item 3"]


@pytest.mark.parametrize(("fact", "name"), [("year", "1997 releases"), ("country", "Country: France")])
def test_a_group_is_named_by_whatever_separates_it_best(fact, name):
    """Its members like most of the first ten items, which have one thing in common. That is no genre."""
    rows = [
        (f"u{user}", str(item), 5)
        for user in range(20)
        for item in range(20)
        if (item < 10) == (user < 10) and (user + item) % 3
    ]
    ratings, ids = ratings_from(rows), list(map(str, range(20)))
    cells = {
        "year": ["1997"] * 10 + [str(1988 + at) for at in range(9)] + ["1998"],
        "country": ["France"] * 10 + ["Peru"] * 10,
    }
    catalogue = Catalogue.of(
        ratings.items, None, {item: ["ab"[int(item) % 2]] for item in ids}, Attributes.of(ids, {fact: cells[fact]})
    )
    assert names(Dataset(ratings, catalogue), Group.of("1", range(10)))[0].startswith(name)


def test_groups_that_are_alike_still_get_different_names():
    assert names(dataset(), REST, REST, REST) == ["Comedy, Giggles", "Comedy", "Comedy, Giggles (2)"]


def test_hundreds_of_groups_get_short_distinct_names(movielens):
    groups = named(movielens, Grouper(movielens.ratings, 0).groups(GroupingSettings(GroupSource.SAMPLED, size=2)))
    assert len(set(groups.names)) == 471
    assert max(map(len, groups.names)) <= 45
