"""From a dated log to advice that is taken in one click, and to a list for each person."""

import re

import pytest

from core.evaluation import Split
from core.grouping import Description
from core.lists.purpose import Purpose
from core.session.reporting import hand_off
from tests.made_up import ORDERS, shop_rows, write_ratings
from tests.ui.driver import show_details


@pytest.fixture
def on_shop(user, tmp_path):
    user.open(write_ratings(tmp_path / "orders.csv", shop_rows(120, items=90, tastes=4), ORDERS))
    return user


def said(page):
    return f"{page.answer.headline.whole} {page.answer.more.whole}"


def test_the_advice_changes_the_groups_and_the_method_in_one_step(on_shop):
    user = on_shop
    user.type(user.go_to("Groups").controls.count, "1")
    evaluate = user.go_to("Evaluate")
    user.click(evaluate.controls.run)
    advice = re.search(
        r"Use Ahead with (\d+) groups that are made for their lists\. .*? (about \d+ of the 120)", said(evaluate)
    )
    user.click(evaluate.advice.use)
    decide, grouping = user.window.decide_page, user.session.settings.grouping
    assert decide.isVisible() and (grouping.count, grouping.description) == (int(advice[1]), Description.BEST_LISTS)
    assert said(decide).startswith(f"Send each of the {advice[1]} groups") and advice[2] in said(decide)
    user.keys("Ctrl+Z")
    assert len(user.session.groups) == 1 and f"The test advises {advice[1]} groups" in said(decide)
    groups = user.go_to("Groups")
    assert f"The test advises {advice[1]} groups" in said(groups) and "fit best" not in said(groups)
    assert groups.controls.use_suggestion.isHidden()
    user.click(user.go_to("Decide").take_advice)
    assert len(user.session.groups) == int(advice[1]) and decide.take_advice.isHidden()


def test_the_period_and_the_split_are_the_analysts_to_set(on_shop):
    user = on_shop
    evaluate = user.go_to("Evaluate")
    show_details(user.window)
    assert evaluate.controls.split.value is Split.TIME and not evaluate.controls.repeats.isVisible()
    user.type(evaluate.controls.days, "30")
    user.click(evaluate.controls.run)
    assert "Over the next 30 days" in said(evaluate)
    user.choose(evaluate.controls.split, "A random fifth")
    assert evaluate.controls.repeats.isVisible() and "out of date" in said(evaluate)


def test_each_person_can_have_their_own_list_and_the_purpose_says_whether_it_is_new(on_shop):
    user = on_shop

    def lists():
        rows = list(hand_off(user.session, by_member=True).rows())
        had = sum(user.session.dataset.ratings.value_of(row[0], row[4]) is not None for row in rows)
        return len({tuple(row[4] for row in rows[start : start + 10]) for start in range(0, 1200, 10)}), had > 0

    assert user.session.purpose is Purpose.AGAIN and lists()[0] <= 8
    decide = user.go_to("Decide")
    user.click(decide.personal)
    assert said(decide).startswith("Send each person their own list") and lists() == (120, True)
    user.choose(user.go_to("Data").purpose, "Something new")
    assert not lists()[1]
