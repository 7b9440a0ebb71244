"""The quick methods against their definitions written out plainly, and cases worked by hand."""

from collections import Counter
from statistics import fmean

import numpy as np
import pytest

from core.aggregation import MethodSettings, UlWeights
from core.errors import InputError
from core.lists.settings import Filters
from tests.made_up import dataset_of, everyone, ids, lists_of


def random_table(seed):
    rng = np.random.default_rng(seed)
    users, items = rng.integers(2, 150 if seed % 4 == 0 else 12), rng.integers(3, 170)
    chance = rng.uniform(0.2, 1) / np.arange(1, items + 1) ** rng.uniform(0, 0.8)
    levels = rng.choice([3, 9, 400])
    table = {
        f"u{user:03}": {
            f"i{item:03}": 1 + 4 * rng.integers(levels) / (levels - 1)
            for item in range(items)
            if rng.random() < chance[item]
        }
        for user in range(users)
    }
    return {user: own for user, own in table.items() if own}


def tie_order(table):
    given = {item: [own[item] for own in table.values() if item in own] for own in table.values() for item in own}
    return sorted(given, key=lambda item: (-len(given[item]), -round(fmean(given[item]), 9), item))


def plain_copeland(table):
    items = tie_order(table)
    stars = np.array([[own.get(item, 0) for item in items] for own in table.values()])
    scores = np.sign(np.sign(stars[:, :, None] - stars[:, None, :]).sum(axis=0)).sum(axis=1)
    return dict(zip(items, scores, strict=True))


def plain_borda(table):
    scores = dict.fromkeys(tie_order(table), 0)
    for own in table.values():
        for item, stars in own.items():
            scores[item] += sum(other < stars for other in own.values()) + (list(own.values()).count(stars) - 1) / 2
    return scores


def favourites(own, left):
    best = max((own[item] for item in left if item in own), default=None)
    return [item for item in left if item in own and own[item] == best]


def plain_plurality(table, k):
    left, picks = tie_order(table), []
    while left and len(picks) < k:
        votes = Counter(item for own in table.values() for item in favourites(own, left))
        picks.append(max(left, key=votes.__getitem__))
        left.remove(picks[-1])
    return picks


def plain_turns(table, k):
    left, picks = tie_order(table), []
    while left and len(picks) < k:
        for own in table.values():
            if best := favourites(own, left):
                picks.append(best[0])
                left.remove(best[0])
    return picks[:k]


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("k", [3, 25])
def test_the_quick_methods_equal_their_plain_definitions(seed, k):
    table = random_table(seed)
    dataset = dataset_of(table)
    lists = lists_of(dataset, top=k, filters=Filters(min_raters=1))
    for key, scores in (("CR", plain_copeland(table)), ("BC", plain_borda(table))):
        right, made = sorted(scores, key=lambda item: -scores[item]), lists.of(key)
        assert ids(dataset, made) == right[:k]
        assert made.scores.tolist() == [scores[item] for item in right[:k]]
        assert made.tied == sum(scores[item] == made.scores[-1] for item in right[k:])
    assert ids(dataset, lists.of("PV")) == plain_plurality(table, k)
    assert ids(dataset, lists.of("Fa")) == plain_turns(table, k)


def test_a_tie_goes_to_more_raters_then_the_higher_mean_then_the_earlier_id():
    dataset = dataset_of({"a": {"10": 5, "2": 5, "low": 5, "high": 5, "out": 4}, "b": {"low": 1, "high": 3}})
    assert ids(dataset, lists_of(dataset).of("MP")) == ["high", "low", "2", "10", "out"]
    assert lists_of(dataset, top=2).of("MP").remarks() == ("2 more items tie with the last.",)


def test_a_product_too_large_for_a_float_is_still_written():
    dataset = dataset_of({str(user): {"x": 5} for user in range(733)})
    made = lists_of(dataset).of("Mu")
    exact = str(5**733)
    assert made.score(0) is None
    assert made.score_text(0, 2) == f"{int(exact[:4]) / 1000:.1f}e+{len(exact) - 1}"


def test_member_weights_by_hand():
    dataset = dataset_of({"a": {"x": 5, "y": 2}, "b": {"x": 1, "y": 4}})
    lists = lists_of(dataset, everyone(dataset, [3, 1]))

    def scores(key):
        return dict(zip(ids(dataset, lists.of(key)), lists.of(key).scores, strict=True))

    assert scores("AU") == {"x": 16, "y": 10}
    assert scores("Avg") == {"x": 4, "y": 2.5}
    assert scores("AV") == scores("BC") == {"x": 3, "y": 1}
    assert scores("SC") == {"x": 2, "y": 2}
    # The weighted variances of the stars are 3 and 0.75.
    assert scores("UL") == pytest.approx({"x": 0.32 + 0.2 + 0.4 * (1 - 3 / 25), "y": 0.2 + 0.4 * (1 - 0.75 / 25)})


def test_the_most_respected_member_can_be_picked(worked):
    assert lists_of(worked).of("MR").remarks()[0] == "Follows member u2."
    made = lists_of(worked, method_settings=MethodSettings(respected=("stranger", "u3"))).of("MR")
    assert ids(worked, made) == ["i5", "i4", "i1", "i3"]


def test_the_automatic_minimum_of_raters():
    popular = {str(user): {f"p{item}": 3 for item in range(45)} | {f"own{user}": 5} for user in range(31)}
    assert lists_of(dataset_of(popular)).candidates("Avg").min_raters == 4
    thin = {str(user): {"shared": 3, f"own{user}": 5} for user in range(31)}
    assert lists_of(dataset_of(thin)).candidates("Avg").min_raters == 1


def test_filters_come_before_the_ranks(worked):
    made = lists_of(worked, filters=Filters(hide_seen=70)).of("BC")
    # Only i2 and i5 are left, and only u2 rated both.
    assert dict(zip(ids(worked, made), made.scores, strict=True)) == {"i5": 1, "i2": 0}


def test_linked_weights_keep_their_sum_and_proportion():
    assert UlWeights().with_weight(0, 0.7).values == pytest.approx((0.7, 0.1, 0.2))
    assert UlWeights(1, 0, 0).with_weight(0, 0.5).values == (0.5, 0.25, 0.25)
    assert UlWeights.nearest(1.2, -0.4, 0.2).values == (0.86, 0, 0.14)
    for wrong in ((0.5, 0.5, 0.5), (1.5, -0.5, 0), (float("nan"), 0.5, 0.5)):
        with pytest.raises(InputError, match="sum to 1"):
            UlWeights(*wrong)
