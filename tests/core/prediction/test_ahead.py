"""Ahead, on made-up shops in which it is known what people take next."""

from dataclasses import replace

import numpy as np
import pytest

from core import progress
from core.aggregation import AHEAD, FRESH_CONSENSUS, TRENDING, MethodSettings
from core.aggregation.ahead import forecast
from core.data import Group
from core.errors import InputError
from core.lists import ListSettings, Recommender
from core.lists.settings import Filters
from core.prediction.ahead import snapshot
from core.prediction.ahead.blend import SignalSource
from core.prediction.ahead.regression import Regression
from core.prediction.ahead.repeats import RepeatSignals
from core.prediction.ahead.snapshot import Snapshot
from core.prediction.timeline import Timeline
from core.reranking import Variety
from core.rules import NO_RULES, Exclusion, Pin
from core.views.ahead_reason import ahead_reason
from tests.made_up import dated, everyone, ids, taste_dataset
from tests.made_up_shops import log_of, shop_rows

AGAIN = MethodSettings(again=True)


@pytest.fixture(scope="module")
def shop():
    return Recommender(log_of(shop_rows()))


def kind(shop, number):
    return Group.of(str(number), np.flatnonzero([int(user[1:]) % 2 == number for user in shop.dataset.ratings.users]))


def listed(shop, group, **settings):
    return ids(shop.dataset, shop.for_group(group, ListSettings(**settings)).of(AHEAD))


def test_each_kind_of_customer_is_offered_its_own_latest_goods(shop):
    for number, letter in enumerate("ab"):
        first = listed(shop, kind(shop, number), top=4)
        assert all(item[0] == letter and int(item[1:]) >= 30 for item in first)


def test_buying_again_brings_the_staples_to_the_top(shop):
    assert listed(shop, kind(shop, 0), method_settings=AGAIN)[0] == "milk"
    assert "milk" not in listed(shop, kind(shop, 0))


def test_a_staple_that_is_not_linked_reaches_the_list(monkeypatch):
    monkeypatch.setattr(snapshot, "MOST_ITEMS", 10)
    shop = Recommender(log_of([*shop_rows(), *(("c0", "caviar", day) for day in range(0, 200, 8))]))
    assert shop.dataset.item_ids.position("caviar") not in forecast(shop.models, AGAIN).items
    assert "caviar" in listed(shop, Group.of("c0", [0]), method_settings=AGAIN, top=2)


def test_a_score_is_the_weighted_sum_of_the_members_chances(shop):
    group, items = Group.of("two", [0, 1], [3, 1]), np.arange(len(shop.dataset.ratings.items))
    appeal = forecast(shop.models, MethodSettings()).appeal(group.members, items)
    made = shop.for_group(group, ListSettings()).of(AHEAD)
    assert appeal.min() == 0 and appeal.max() <= 1
    assert made.scores == pytest.approx(np.sort(group.weights @ appeal)[::-1][:10], rel=1e-4)


def test_a_heavy_member_decides_the_list(shop):
    assert listed(shop, Group.of("two", [0, 1], [50, 1]))[0][0] == "a"
    assert listed(shop, Group.of("two", [0, 1], [1, 50]))[0][0] == "b"


def test_rules_filters_and_variety_apply(shop):
    group = kind(shop, 0)
    first, second, *_ = listed(shop, group)
    assert listed(shop, group, rules=NO_RULES.adding(Exclusion((first,)), Pin("b1", 1)))[:2] == ["b1", second]
    assert not shop.for_group(group, ListSettings(filters=Filters(hide_seen=0))).of(AHEAD).raters.any()
    assert shop.for_group(group, ListSettings(variety=Variety("mmr", 1))).of(AHEAD).added


def test_the_chances_are_the_same_whether_they_are_kept_or_not(monkeypatch):
    dataset, users = dated(taste_dataset(users=200, items=400, each=30)), np.arange(3, 200, 7)
    kept = forecast(Recommender(dataset).models, MethodSettings())
    monkeypatch.setattr("core.prediction.ahead.forecast._MOST_KEPT", 0)
    afresh = forecast(Recommender(dataset).models, MethodSettings())
    for items in (kept.items, kept.items[::20]):
        kept.appeal(users, items)[:] = 0
        assert kept.appeal(users, items) == pytest.approx(afresh.appeal(users, items), rel=1e-4)


def test_judging_a_few_items_quickly_comes_close(monkeypatch):
    monkeypatch.setattr("core.prediction.ahead.forecast._MOST_KEPT", 0)
    chances = forecast(Recommender(dated(taste_dataset(users=200, items=400, each=30))).models, MethodSettings())
    users, items = np.arange(200), chances.items[::20]
    ratios = chances.appeal(users, items, only_these=True).sum(axis=1) / chances.appeal(users, items).sum(axis=1)
    assert 0 < np.median(np.abs(ratios - 1)) < 0.25


def test_a_replay_sees_nothing_of_what_came_after_its_start():
    rows = [row for row in shop_rows() if row[2] < 150]
    whole, before = log_of([*rows, *((user, item, 400 - day) for user, item, day in rows[::3])]), log_of(rows)
    timelines = [Timeline(dataset.ratings, dataset.events, 4) for dataset in (whole, before)]
    snapshots = [Snapshot(timeline, len(timelines[1]), 300) for timeline in timelines]

    def signals(taken):
        people = SignalSource(taken).of(np.arange(20))
        return *vars(people).values(), taken.person_signals, RepeatSignals(taken).of(np.flatnonzero(taken.had))

    for with_later, without in zip(*map(signals, snapshots), strict=True):
        np.testing.assert_allclose(with_later, without, atol=1e-4)


def test_the_cores_change_nothing(shop, monkeypatch):
    monkeypatch.setattr("core.aggregation.by_chances._BATCH", 500)
    alone = shop.for_group(everyone(shop.dataset), ListSettings()).of(AHEAD)
    monkeypatch.setattr("core.parallel._RATINGS_WORTH_THREADS", 0)
    shared = Recommender(shop.dataset).for_group(everyone(shop.dataset), ListSettings()).of(AHEAD)
    assert shared.scores.tolist() == alone.scores.tolist()


def test_the_fitting_reports_its_progress(shop):
    shares = []
    with progress.listening(lambda _, share: shares.append(round(share, 9))):
        listed(Recommender(shop.dataset), kind(shop, 0))
    assert len(set(shares)) > 4 and shares == sorted(shares)


@pytest.mark.parametrize("key", [AHEAD, *TRENDING])
def test_data_without_dates_is_refused(key):
    dataset = taste_dataset()
    with pytest.raises(InputError, match="go by dates, and the data has none"):
        Recommender(dataset).for_group(everyone(dataset), ListSettings()).of(key)


@pytest.mark.parametrize("settings", [MethodSettings(), AGAIN, MethodSettings(days=1), MethodSettings(days=3650)])
@pytest.mark.parametrize("days", [1, 2, 200])
def test_any_span_of_dates_and_any_period_gives_a_full_list(settings, days):
    dataset = log_of([(user, item, day % days) for user, item, day in shop_rows(customers=8)])
    made = Recommender(dataset).for_group(everyone(dataset), ListSettings(method_settings=settings)).of(AHEAD)
    assert len(made) == 10 and np.isfinite(made.scores).all()


def test_the_timeline_by_hand():
    """A second purchase on one day, a return and a view's like do not count. A typed cell is had from the start."""
    rows = [("a", "x", 0), ("a", "x", 0), ("a", "x", 2), ("a", "x", 3), ("a", "y", 2), ("b", "x", 5), ("b", "y", 9)]
    dataset = log_of(rows)
    events = replace(
        dataset.events, quantities=np.array([1, 1, 1, -1, 1, 1, 1.0]), strengths=np.array([1, 1, 1, 1, 1, 0.2, 1])
    )
    timeline = Timeline(dataset.ratings, events.take(np.arange(6)), 4)
    assert timeline.starts.tolist() == [0, 2, 3, 4, 5]
    assert timeline.days.tolist() == [0, 2, 2, 5, 0]
    assert timeline.ticks.tolist() == [0.5, 2.5, 2.5, 4, 0.5]
    assert timeline.visit_sizes.tolist() == [1, 2, 2, 1, 1]
    assert timeline.is_liked.tolist() == [True, True, True, False, True]


def test_the_regressions_find_the_laws_that_made_the_data():
    rng = np.random.default_rng(0)
    signals, asked = rng.normal(size=(20_000, 1)), np.array([[-1.0], [1]])
    counts = Regression(signals, rng.poisson(np.exp(1 + signals[:, 0] / 2)))
    assert counts.predict(asked) == pytest.approx(np.exp([0.5, 1.5]), rel=0.03)
    chances = Regression(signals, rng.random(20_000) < 1 / (1 + np.exp(-2 * signals[:, 0])), are_chances=True)
    assert chances.predict(asked) == pytest.approx([0.119, 0.881], abs=0.015)


def reason(shop, item, **settings):
    return ahead_reason(shop.for_group(kind(shop, 0), ListSettings(**settings)), shop.dataset.item_ids.position(item))


def test_an_entry_is_explained_by_its_course_and_the_members_tastes(shop):
    assert reason(shop, "a38").startswith("It is a new arrival")
    assert "goes with what" in reason(shop, "a38") and reason(shop, "a38").endswith("members bought.")
    assert reason(shop, "b2") == "Neither a trend nor the members' tastes speak strongly for it."


def test_a_staple_is_explained_by_its_regulars(shop):
    assert reason(shop, "milk", method_settings=AGAIN).startswith("40 members bought it before, 40 of them regularly.")
    assert "regularly" not in reason(shop, "milk") and "rising" not in reason(shop, "milk")


@pytest.mark.parametrize("seed", range(3))
def test_with_shuffled_dates_it_is_fresh_consensus_and_says_so(seed):
    customers, items, days = zip(*shop_rows(), strict=True)
    dataset = log_of(list(zip(customers, items, np.random.default_rng(seed).permutation(days), strict=True)))
    lists = Recommender(dataset).for_group(everyone(dataset), ListSettings())
    assert lists.of(AHEAD).scores.tolist() == lists.of(FRESH_CONSENSUS).scores.tolist()
    assert "no trends" in lists.of(AHEAD).notes[0] and "no trends" in ahead_reason(lists, 0)
