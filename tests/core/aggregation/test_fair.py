import numpy as np
import pytest

from core.aggregation import FAIR_METHODS
from core.aggregation.fair import ep_fuzz_da, gfar, greedy_lm, sp_greedy
from core.data import Group
from core.lists import ListSettings, Recommender
from core.lists.settings import Filters
from tests.made_up import ratings_from, untitled

pytestmark = pytest.mark.filterwarnings("error")

# The grouprec package, version 0.0.3, gives the same lists for these.
EXAMPLE = np.array([[4.9, 4.6, 4.1, 1.2, 2.3, 3.4], [4.7, 4.8, 3.7, 1.6, 1.1, 3.1], [1.3, 1.1, 2.6, 4.9, 4.4, 3.5]])


def test_example_lists():
    assert list(gfar(EXAMPLE, 3, favourites=3).picks) == [0, 3, 1]
    assert list(ep_fuzz_da(EXAMPLE, 3).picks) == [5, 2, 0]
    assert list(greedy_lm(EXAMPLE, 3).picks) == [5, 2, 0]
    assert list(sp_greedy(EXAMPLE, 3, share=1 / 3).picks) == [0, 4, 1]


def favourites_of(own, count):
    return sorted(range(len(own)), key=lambda item: -own[item])[:count]


def plain_gfar(scores, weights, k, chosen, item):
    value = 0
    for own in scores:
        best = favourites_of(own, 20)
        points = {i: sum(own[j] <= own[i] for j in best) - 1 for i in best}
        chance = {i: earned / (sum(points.values()) or 1) for i, earned in points.items()}
        value += chance.get(item, 0) * np.prod([1 - chance.get(j, 0) for j in chosen])
    return (value,)


def plain_ep_fuzz_da(scores, weights, k, chosen, item):
    received = scores[:, chosen].sum(axis=1)
    claims = weights / weights.sum() * (received.sum() + scores[:, item].sum()) - received
    return (np.minimum(scores[:, item], np.maximum(claims, 0)).sum(),)


def plain_greedy_lm(scores, weights, k, chosen, item):
    satisfaction = [own[[*chosen, item]].sum() / (own[favourites_of(own, k)].sum() or 1) for own in scores]
    return (np.mean(satisfaction) / 2 + min(satisfaction) / 2,)


def plain_sp_greedy(scores, weights, k, chosen, item):
    tenths = [set(favourites_of(own, max(round(0.1 * len(own)), 1))) for own in scores]
    return sum(item in best and best.isdisjoint(chosen) for best in tenths), scores[:, item].mean()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("fast", "plain"),
    [(gfar, plain_gfar), (ep_fuzz_da, plain_ep_fuzz_da), (greedy_lm, plain_greedy_lm), (sp_greedy, plain_sp_greedy)],
)
def test_equals_the_formula_worked_out_plainly(fast, plain, seed):
    rng = np.random.default_rng(seed)
    shape, k = (rng.choice([1, 2, 5, 14]), rng.choice([1, 4, 26, 33])), 6
    scores = rng.integers(0, 4, shape) / 3 if seed % 2 else rng.random(shape) ** 3  # with many ties, or none
    weights = np.append(1, rng.choice([0, 1, 5], shape[0] - 1))
    chosen = []
    while len(chosen) < min(k, shape[1]):
        free = [item for item in range(shape[1]) if item not in chosen]
        values = [tuple(np.round(plain(scores, weights, k, chosen, item), 9)) for item in free]
        chosen.append(free[values.index(max(values))])
    ranking = fast(scores, k, weights) if fast is ep_fuzz_da else fast(scores, k)
    assert (list(ranking.picks), ranking.tied) == (chosen, values.count(max(values)) - 1)


def listed(table, key, k, weights=None, **filters):
    ratings = ratings_from((user, item, stars) for user, own in table.items() for item, stars in own.items())
    group = Group.of("1", [0, 1], weights)
    lists = Recommender(untitled(ratings)).for_group(group, ListSettings(filters=Filters(**filters)))
    return "".join(ratings.items.take(lists.of(key, k).items))


def test_weights_share_out_the_places():
    table = {
        "a": dict.fromkeys("pqrs", 5) | dict.fromkeys("wxyz", 1),
        "b": dict.fromkeys("pqrs", 1) | dict.fromkeys("wxyz", 5),
    }
    assert listed(table, "EP-FuzzDA", 4) == "pwqx"
    assert listed(table, "EP-FuzzDA", 4, weights=[3, 1]) == "pqwr"


def test_a_member_who_uses_little_of_the_scale_counts_in_full():
    # Scaled, p, q and r are 1, 0.9, 0 for a and 0, 1, 0.5 for b. Unscaled, b could hardly tell p from q.
    table = {"a": {"p": 5, "q": 4.6, "r": 1}, "b": {"p": 4.8, "q": 5, "r": 4.9}}
    assert listed(table, "GreedyLM", 1) == "q"


@pytest.mark.parametrize("key", FAIR_METHODS)
def test_ties_go_to_more_raters_and_then_the_earlier_id(key):
    table = {"a": {"q": 4, "r": 4, "s": 4}, "b": {"r": 4, "s": 4}, "c": {"p": 4}}
    assert listed(table, key, 4) == "rsqp"


@pytest.mark.parametrize("key", FAIR_METHODS)
def test_favourites_are_taken_after_the_filters(key):
    # Both members' 25 favourites are hidden. Of what is left, the others like z.
    seen = {f"seen{n}": 5 for n in range(25)}
    table = {"a": seen, "b": seen, **{f"other{n}": {"x": 1, "y": 3, "z": 5} for n in range(5)}}
    assert listed(table, key, 1, hide_seen=0) == "z"
