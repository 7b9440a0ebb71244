"""The advice on the number of lists, and what is claimed with dates and without them."""

import re
from dataclasses import replace

import pytest

from core.deciding.decision import Decision
from core.evaluation import Split, evaluate
from core.grouping import Description
from core.lists.purpose import Purpose
from core.session import ResultKind, open_session, save
from core.session.building import regroup
from core.session.evidence import decision_request
from core.session.opening import open_files
from core.session.plans import is_current, plan_for
from core.session.wishes import GroupingWish, granted
from core.views.evaluation_answer import answer_from_test
from core.views.final_lists import overview
from tests.made_up import ORDERS, noise_rows, shop_rows, write_ratings


def opened(folder, rows, header=ORDERS):
    session = open_files([write_ratings(folder / "orders.csv", rows, header)]).session
    settings = session.settings.with_methods(session.settings.lists.methods[:2]).changed("lists", top=5)
    return replace(session, settings=settings.changed("held_out", tops=(5,), metrics=("ndcg",), repeats=3))


def with_test(session):
    return session.with_result(evaluate(session.dataset, plan_for(session, ResultKind.EVALUATION)))


def wishing(session, wish):
    return granted(session, wish, *regroup(session.dataset, wish.scale, wish.settings(session.settings)))


def with_count(session, count):
    wish = GroupingWish.of(session)
    return wishing(session, replace(wish, grouping=replace(wish.grouping, count=count)))


def decision(session):
    return Decision(decision_request(session))


@pytest.fixture(scope="module")
def one_list(tmp_path_factory):
    """A shop with four tastes that sends everyone one list."""
    return with_test(with_count(opened(tmp_path_factory.mktemp("shop"), shop_rows(200, tastes=4)), 1))


@pytest.mark.parametrize(("repeats", "purpose"), [(0.4, Purpose.AGAIN), (0, Purpose.NEW)])
def test_the_purpose_and_the_method_come_from_the_data(tmp_path, repeats, purpose):
    session = opened(tmp_path, shop_rows(items=3000, repeats=repeats))
    assert (session.purpose, session.lists.method_settings.again) == (purpose, purpose is Purpose.AGAIN)
    assert decision(session).entrant.key == session.lists.methods[0] == "Ahead"
    assert plan_for(session, ResultKind.EVALUATION).settings.split is Split.TIME
    assert decision(session).action == "Here is a list of 5 items for each of the 8 groups."


def test_more_lists_are_advised_where_tastes_differ_and_the_advice_then_holds(one_list):
    advice = decision(one_list).other_advice
    assert advice.point.description is Description.BEST_LISTS and advice.point.count >= 4
    taken = wishing(one_list, GroupingWish.of(one_list).at_point(advice.point, is_advised=True))
    assert (len(taken.groups), decision(taken).entrant.key) == (advice.point.count, "Ahead")
    promised = re.search(r"about \d+ of the 200 members", advice.sentence)[0]
    assert promised in decision(taken).gain and not decision(taken).is_untested
    again = decision(with_test(taken))
    assert again.other_advice is None and promised in again.gain and "optimistic" not in again.gain
    assert again.action == f"Send each of the {advice.point.count} groups its own list of 5 items."


def test_the_offer_is_two_sentences_and_a_caveat_on_repeats_comes_before_its_figures(one_list):
    request = decision_request(one_list)
    advice, figures = overview(request, "").explanation.split(". ")
    assert advice.startswith("The test advises") and figures.endswith("with those below.")
    _, caveat, same = filter(None, Decision(replace(request, sendings=("one",))).offer)
    assert "sent last time" in caveat and same == figures


def test_the_forecast_counts_heads_among_all_members_and_says_what_it_rests_on(one_list):
    result, gain = one_list.evaluation, decision(one_list).gain
    served = result.figures(result.view(metric="served"))[decision(one_list).entrant.key].mean
    heads = int(re.search(r"Over the next 3 weeks, about (\d+) of the 200 members should buy", gain)[1])
    assert heads == pytest.approx(served * result.by_count[0].scored, abs=0.5) and heads < 200 * served
    assert re.search(r"rests on \d+ people who came back in 4 periods from \d+ \w+ 2026 to 19 July 2026", gain)


def test_a_list_for_each_person_has_its_own_forecast(one_list):
    shared, personal = (decision(one_list.with_personal_lists(each)) for each in (False, True))
    assert personal.action == "Send each person their own list of 5 items." and personal.other_advice is None
    ours, theirs = (int(re.search(r"about (\d+)", each.gain)[1]) for each in (personal, shared))
    assert ours > 1.5 * theirs


def test_the_test_and_its_advice_are_saved(one_list, tmp_path):
    save(one_list, tmp_path / "s.cground")
    session = open_session(tmp_path / "s.cground").session
    assert is_current(session, session.evaluation) and decision(session).advice == decision(one_list).advice


def test_groups_that_add_nothing_give_way_to_one_list(tmp_path):
    decided = decision(with_test(opened(tmp_path, shop_rows(items=400, tastes=1, repeats=0))))
    assert decided.action == "Send everyone the same list: the 8 groups are not shown to add anything."
    assert decided.advice.sentence.startswith("Send everyone one list") and len(decided.one_list.items) == 5


def test_without_dates_there_is_no_forecast(tmp_path):
    decided = decision(with_test(opened(tmp_path, noise_rows(120, 60, 15), "user,item,rating")))
    assert decided.gain.endswith("That is a comparison and no forecast, as the data has no dates.")
    assert not re.search(r"in 100|should|would", decided.gain + decided.advice.sentence)
    assert decided.advice.point.count == 1
    result = decided.request.evaluation
    assert result.ranked_methods(result.view())[0].name in answer_from_test(result, result.view()).more
    lists = {group.key: decided.final(group).items for group in decided.request.groups}
    ratings = decided.request.dataset.ratings
    are_new = [
        ratings.value_of(ratings.users[user], ratings.items[item]) is None
        for group in decided.request.groups
        for user in group.members
        for item in lists[group.key]
    ]
    assert f"{sum(are_new) / len(are_new):.0%} is new" in decided.novelty
