from dataclasses import replace

import pytest

from core.aggregation import MethodSettings, UlWeights
from core.data import Catalogue, ListEdits
from core.grouping import GroupingSettings
from core.lists import Entrant
from core.lists.final_list import final_list, member_lists
from core.lists.placing import arranged
from core.reading import read
from core.rules import NO_RULES, Exclusion, Pin
from tests.benchmarks.deciding import members_ndcg
from tests.made_up import dataset_of, ids, lists_of
from tests.support import shared

SUMS = Entrant.of("AU")
# The sums are a 14, b 9, c 8, d 5, e 3 and f 1.
RATED = dataset_of(
    {"ann": {"a": 5, "b": 5, "c": 4}, "bob": {"a": 5, "b": 4, "f": 1}, "cy": {"a": 4, "c": 4, "d": 5, "e": 3}}
)
TABLE = replace(RATED, catalogue=Catalogue.of(RATED.ratings.items, {"z": "Promoted"}))


def named(items):
    return "".join(TABLE.item_ids[item] if item >= 0 else "." for item in items)


def lists(*rules):
    return lists_of(TABLE, top=3, rules=NO_RULES.adding(*rules))


@pytest.mark.parametrize(
    ("places", "right"),
    [
        ({9: 1}, [1, 9, 2, 3]),
        ({3: 0}, [3, 1, 2, 4]),
        ({8: 3, 9: 3}, [1, 2, 9, 8]),
        ({8: 0, 9: 0}, [8, 9, 1, 2]),
        ({9: 4}, [1, 2, 3, 4]),
    ],
)
def test_placing(places, right):
    assert arranged([1, 2, 3, 4], places, 4) == right


def test_an_exclusion_comes_before_the_scaling():
    """Three people like a, two b and c, and one d. Without a, two is the most."""
    by_approval = MethodSettings(ul=UlWeights(0, 1, 0))
    made = lists_of(TABLE, method_settings=by_approval, rules=NO_RULES.adding(Exclusion(("a",)))).of("UL")
    assert ids(TABLE, made) == ["b", "c", "d", "e", "f"]
    assert made.scores.tolist() == pytest.approx([1, 1, 0.5, 0, 0])


def test_a_pin_takes_its_place_even_if_nobody_has_rated_it():
    made = lists(Pin("z", 2)).of(SUMS)
    assert (named(made.items), [made.score(place) for place in range(3)], made.raters.tolist()) == (
        "azb",
        [14, None, 9],
        [3, 0, 2],
    )


@pytest.mark.parametrize(
    ("rules", "edits", "right"),
    [
        ((), ListEdits("").without("b", 2), "acd"),
        ((), ListEdits("").moving("c", 3, 1), "cab"),
        ((), ListEdits("").moving("a", 1, 2).moving("b", 1, 2), "abc"),
        ((Pin("z", 1),), ListEdits("").moving("c", 3, 1).without("z", 4), "zca"),
        ((), ListEdits("").moving("a", 1, 3).without("b", 1), "cad"),
        ((Exclusion(("c",)),), ListEdits("").moving("c", 3, 1), "abd"),
    ],
)
def test_changes_by_hand_refill_and_give_way_to_the_rules(rules, edits, right):
    assert named(final_list(lists(*rules), SUMS, edits).items) == right


def test_each_member_gets_the_ranking_less_what_they_have_rated():
    assert list(map(named, member_lists(lists(), SUMS, ListEdits(""))[1])) == ["def", "cde", "bf."]
    ruled = member_lists(lists(Pin("a", 3), Exclusion(("f",))), SUMS, ListEdits("").without("d", 4))[1]
    assert list(map(named, ruled)) == ["ea.", "cea", "ba."]


def test_a_member_who_has_rated_far_down_the_ranking_still_gets_a_whole_list():
    table = {"keen": {f"i{at}": 5 for at in range(300)}, "other": {f"i{at}": 5 - at // 300 for at in range(303)}}
    dataset = dataset_of(table)
    own = member_lists(lists_of(dataset, top=3), SUMS, ListEdits(""))[1]
    assert list(dataset.ratings.items.take(own[0])) == ["i300", "i301", "i302"]


def test_members_own_lists_reach_the_target_on_movielens():
    shared_list, own = members_ndcg(read([shared("data/ml-100k/u.data")]).dataset, GroupingSettings(), ("FC",), 0)["FC"]
    assert own >= 0.29 and shared_list < 0.15
