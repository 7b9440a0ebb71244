"""Each re-ranker on a case small enough to work out by hand. Items and genres are single letters."""

from math import log

import numpy as np
import pytest

from core.data import Catalogue, Dataset, Group
from core.prediction import Models
from core.reranking import RERANKERS, GroupTaste, Pool, Variety, hybrid
from core.reranking.graph import LikeGraph
from core.reranking.selection import standardised
from tests.made_up import ratings_from


def audience_of(ratings, genres=None, seed=0):
    """Users are `name: "a5 b3"`. The members' names start with m. An item that nobody rated gets one poor rating."""
    rows = [(user, rating[0], float(rating[1:])) for user, given in ratings.items() for rating in given.split()]
    rated = {item for _, item, _ in rows}
    table = ratings_from(rows + [("zed", item, 1.0) for item in genres or () if item not in rated])
    dataset = Dataset(table, Catalogue.of(table.items, genres=genres))
    members = [place for place, user in enumerate(table.users) if user.startswith("m")]
    return GroupTaste(dataset, Models(table, seed), Group.of("1", members), 4.0, "mf")


def pool_of(group_taste, base, scores=None):
    items = np.array([group_taste.dataset.ratings.items.position(item) for item in base])
    return Pool(group_taste, items, None if scores is None else np.array(scores, dtype=float))


def reranked(key, group_taste, base, strength=1, scores=None, balance=0.5):
    places = RERANKERS[key].rerank(pool_of(group_taste, base, scores), Variety(key, strength, balance), len(base))
    return "".join(base[place] for place in places)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [([9, 3, 1], [1, 0.25, 0]), (None, [1, 0.5, 0]), ([4, 4, 4], [1, 0.5, 0]), ([3, 9, 1], [1, 0.5, 0])],
)
def test_relevance_is_by_score_or_else_by_place(scores, expected):
    assert pool_of(audience_of({"m": "a5 b5 c5"}), "abc", scores).relevance == pytest.approx(expected)


@pytest.mark.parametrize(
    ("values", "expected"),
    [([1, 3], [-1, 1]), ([1e-30, 3e-30], [-1, 1]), ([1, np.nan, 3], [-1, 0, 1]), ([0.1 + 0.2, 0.3], [0, 0])],
)
def test_standard_scores(values, expected):
    assert standardised(np.array(values)) == pytest.approx(expected)


def test_each_member_has_one_vote_however_much_they_liked():
    group_taste = audience_of({"m1": "a5", "m2": "a4 b5 c5 d3", "m3": "d1"}, {"a": "X", "b": "XY", "c": "", "d": "Y"})
    assert group_taste.taste == pytest.approx([4 / 9, 1 / 9, 1 / 9, 0])
    assert group_taste.genre_shares == pytest.approx([(1 + 2 / 3) / 2, 1 / 3 / 2])


@pytest.mark.parametrize(("strength", "expected"), [(0.4, "abc"), (0.5, "abc"), (0.6, "acb")])
def test_mmr_trades_relevance_for_distance(strength, expected):
    # After a, b has z = 1 for relevance and -1 for distance, and c the reverse. They tie at a half.
    group_taste = audience_of({"m": "a5"}, {"a": "X", "b": "X", "c": "Y"})
    assert reranked("mmr", group_taste, "abc", strength, balance=1) == expected


@pytest.mark.parametrize(("strength", "expected"), [(0.5, "abc"), (0.6, "cab")])
def test_mmr_trades_relevance_for_novelty(strength, expected):
    # z is (1.22, 0, -1.22) and (-0.71, -0.71, 1.41): a leads c by 0.26 to 0.09, and then trails by 0.07 to 0.36.
    group_taste = audience_of({"m": "a5 b5 c5", "u": "a1 b1"})
    assert reranked("mmr", group_taste, "abc", strength, balance=0) == expected


@pytest.mark.parametrize(("strength", "second"), [(0.5, "c"), (1, "d")])
def test_mmr_takes_an_item_without_genres_as_neither_near_nor_far(strength, second):
    # After a, z is (0.71, 0.71, -1.41) for relevance and (-1, 0, 1) for distance.
    group_taste = audience_of({"m": "a5"}, {"a": "X", "b": "X", "c": "", "d": "Y"})
    assert reranked("mmr", group_taste, "abcd", strength, [4, 3, 3, 1], balance=1)[1] == second


@pytest.mark.parametrize(("likes", "expected"), [("p5 q5 r5 s5 c5", "acbd"), ("p5 q5 r5 s5 t5 c5", "abcd")])
def test_xquad_turns_to_a_genre_that_is_liked_enough(likes, expected):
    # After a, b gains p(X) x 0.207 x 0.5 and c gains p(Y) x 0.5: 0.083 to 0.1 at 4 : 1, and 0.086 to 0.083 at 5 : 1.
    group_taste = audience_of({"m": likes}, dict.fromkeys("abpqrst", "X") | dict.fromkeys("cd", "Y"))
    assert reranked("xquad", group_taste, "abcd", scores=[4, 2, 1, 0]) == expected


@pytest.mark.parametrize(
    ("likes", "strength", "expected"), [("a5 b5", 1, "abc"), ("a5 b5 p5 c5", 0.6, "abc"), ("a5 b5 p5 c5", 0.65, "acb")]
)
def test_adaptive_is_as_strong_as_the_taste_is_broad(likes, strength, expected):
    # Shares of 3 : 1 hold 0.811 of the most entropy, so the strengths become 0.487 and 0.527.
    group_taste = audience_of({"m": likes}, {"a": "X", "b": "X", "p": "X", "c": "Y"})
    assert reranked("adaptive", group_taste, "abc", strength) == expected


def test_profile_clusters_share_places_by_size():
    # The tastes weigh 4 and 2, so the quotients run X 4, Y 2, X 4/3, X 4/5, Y 2/3.
    genres = dict.fromkeys("abcp", "X") | dict.fromkeys("de", "Y") | {"f": "Z"}
    assert reranked("profile-clusters", audience_of({"m": "a5 b5 c5 p5 d5 e5"}, genres), "abcdef") == "adbcef"


def test_item_clusters_fill_in_rounds():
    group_taste = audience_of({"m": "a5"}, {"a": "X", "b": "X", "c": "Y", "d": "X", "e": "Y", "f": ""})
    assert reranked("item-clusters", group_taste, "abcdef") == "acfbed"


def test_item_clusters_without_genres_go_by_shared_raters():
    assert reranked("item-clusters", audience_of({"m": "a5 b1", "u": "c2 d4"}), "abcd") == "acbd"


# The member likes a, which leads through u to b and through v to c and d. Nobody likes e.
FORK = {"m": "a5", "u": "a4 b5 e2", "v": "a5 c4 d5", "w": "b5"}


def test_rp3beta_marks_down_the_better_known_item():
    group_taste = audience_of(FORK)
    expected = [(1 + 1 / 2 + 1 / 3) / 3 / 3**0.8, 1 / 6 / 2**0.8, 1 / 9, 1 / 9, 0]
    assert LikeGraph.of(group_taste).spread(group_taste.taste, 1, 0.8) == pytest.approx(expected)
    assert reranked("rp3beta", group_taste, "ebca") == "acbe"


@pytest.mark.parametrize(("diffusion", "expected"), [(0.4, "cbe"), (0.5, "bce")])
def test_heats_probs_turns_from_niche_to_popular_with_its_exponent(monkeypatch, diffusion, expected):
    # Apart from a common factor, c scores 1/3, and b scores 2^(l - 1) / 2: 0.330 and 0.354.
    monkeypatch.setattr(hybrid, "_DIFFUSION", diffusion)
    assert reranked("heats-probs", audience_of(FORK), "ebc") == expected


# A walk from a goes to u with chance 5/9. It never gets from c to the member, and d has no link.
CHAIN = {"m": "a4 d1", "u": "a5 b5", "w": "c5"}
# Two sweeps turn u's total t into a constant + 7/9 t. After 14 it is this many times the constant.
ROUNDS = (1 - (7 / 9) ** 7) / (1 - 7 / 9)


def test_hitting_time_counts_steps_to_a_member():
    group_taste, from_u = audience_of(CHAIN), 2 * ROUNDS
    steps = LikeGraph.of(group_taste).cost_to_reach(group_taste.group.members, 1, 1)
    assert steps == pytest.approx([1 + 5 / 9 * from_u, 1 + from_u, np.inf, np.inf])
    assert reranked("hitting-time", group_taste, "dcba") == "abdc"


def test_cost_flow_counts_entropy():
    group_taste, from_u = audience_of(CHAIN), (log(2) / 3 + 7 / 9 * log(2)) * ROUNDS
    graph = LikeGraph.of(group_taste)
    costs = graph.cost_to_reach(group_taste.group.members, graph.user_entropy, graph.mean_entropy)
    assert costs == pytest.approx([5 / 9 * (log(2) + from_u), log(2) + from_u, np.inf, np.inf])
    assert reranked("cost-flow", group_taste, "dcba") == "abdc"


def test_cost_flow_prefers_the_way_through_a_specialist():
    # From every item, half of the walks go straight to the member, so the steps are equal.
    group_taste = audience_of({"m": "a5 b5 c5", "generalist": "a5 c5", "specialist": "b5"})
    assert reranked("hitting-time", group_taste, "ab") == "ab"
    assert reranked("cost-flow", group_taste, "ab") == "ba"


def test_node_isolation_starts_at_the_centre():
    # The stationary probabilities are 0.38, 0.42 and 0.21.
    group_taste = audience_of({"m": "a5"}, {"a": "X", "b": "XY", "c": "Y"})
    assert reranked("node-isolation", group_taste, "abc", scores=[2, 2, 1])[0] == "b"


def test_node_isolation_then_leaves_the_neighbourhood():
    # Once a absorbs the walks, b is visited 2.5 times and c 6.7 times.
    assert reranked("node-isolation", audience_of({"m": "a5"}, {"a": "X", "b": "X", "c": "Y"}), "abc") == "acb"


@pytest.mark.parametrize(("strength", "expected"), [(0.2, "abc"), (0.5, "acb"), (1, "cab")])
def test_fusion_blends_with_the_order_of_novelty(strength, expected):
    # That order is c, a, b. At a half, a has 1/61 + 1/62, c has 1/63 + 1/61, and b has 1/62 + 1/63.
    assert reranked("fusion", audience_of({"m": "a5 b5 c5", "u": "a5 b5", "v": "b5"}), "abc", strength) == expected


@pytest.mark.parametrize(("strength", "expected"), [(0.4, "abc"), (0.6, "acb")])
def test_portfolio_offsets_an_item_with_its_opposite(strength, expected):
    # All variances are 1. With a, b has the covariance 1 and c has -1, so b is worth 1 - 2s and c the reverse.
    assert reranked("portfolio", audience_of({"m1": "a5 b5 c3", "m2": "a3 b3 c5"}), "abc", strength) == expected


def test_portfolio_avoids_a_divisive_item():
    assert reranked("portfolio", audience_of({"m1": "a5 b3", "m2": "a1 b3"}), "ab", 0.6) == "ba"


def test_cover_serves_the_member_who_has_nothing():
    # b starts at 2 x 0.375 and c at 0.5. Taking a halves b's gain alone.
    group_taste = audience_of({"m1": "a5 b4 c1", "m2": "a5 b4 c1", "m3": "a1 b1 c5"})
    assert reranked("cover", group_taste, "abc") == "acb"


def test_preference_tree_uses_up_the_liked_genres_first():
    group_taste = audience_of({"m": "b5"}, {"a": "X", "b": "Y", "c": "X", "d": "Y"})
    assert reranked("preference-tree", group_taste, "abcd") == "bdac"


def test_preference_tree_draws_members_evenly():
    # Y is all of one member's likes and half of the other's, so it is drawn 3 times in 4.
    ratings, genres = {"m1": "b5", "m2": "a5 b5 c5 d5"}, {"a": "X", "b": "Y", "c": "X", "d": "Y"}
    firsts = [reranked("preference-tree", audience_of(ratings, genres, seed), "ab")[0] for seed in range(1000)]
    assert firsts.count("b") == pytest.approx(750, abs=40)
