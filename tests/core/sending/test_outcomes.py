import datetime
import math
from dataclasses import replace

import numpy as np
import pytest

from core.data import Attributes, Group, Groups
from core.data.sendings import SentForecast
from core.editing import changes
from core.evaluation import evaluate
from core.reading import ReadOptions, read
from core.reports.findings import Section
from core.sending.hold_back import drawn, least_gain, suggested_share
from core.sending.outcomes import SentMeasure, compared, outcomes
from core.sending.settings import Dispatch
from core.session import save
from core.session.building import build, make_groups, settings_of
from core.session.history import Step
from core.session.plans import Plans
from core.session.reporting import Product, export, mailing_of
from core.views.people import census_of
from core.views.sendings import sent_results
from tests.benchmarks.sending import claims_and_coverage
from tests.core.reports.cases import text_of
from tests.core.sending.support import PEOPLE, sample_shop, sent, shop, with_orders
from tests.core.session.support import assert_same, load
from tests.core.session.test_typing_in import do

DAY = datetime.date(2025, 2, 1)
# Everyone was given P1 and P2, and C1 to C3 were held back.
LATER = [
    ("C1", "P1", 1, "2025-02-03", 2),
    ("C4", "P2", 3, "2025-02-01", 2),
    ("C5", "P1", 1, "2025-02-04", 2),
    ("C5", "P2", 1, "2025-02-04", 2),
    ("C6", "P7", 2, "2025-02-09", 5),
    ("C7", "P1", 1, "2025-02-10", 2),
    ("C7", "P1", -1, "2025-02-12", 2),
    ("N1", "P1", 1, "2025-02-28", 2),
    ("C8", "P1", 1, "2025-03-01", 2),
    ("C9", "P1", 1, "2025-01-31", 2),
]


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    first = sent(shop(folder))[0]
    held = replace(first.sendings[0], is_held=np.arange(13) < 3, forecast=SentForecast(0.25, 28))
    return with_orders(sent(replace(first, sendings=(held,)), "2025-03-01")[0], folder, LATER)


def figures(session):
    outcome = outcomes(session.dataset, session.sendings, 4)[0]
    return [(arms.sent_people, arms.held_people, arms.sent, arms.held_back) for arms in map(outcome.arms, SentMeasure)]


def test_both_arms_are_measured_from_the_day_of_sending_until_the_next(session):
    expected = [(10, 3, 3 / 10, 1 / 3), (10, 3, 5 / 10, 1 / 3), (10, 3, (6 + 4 + 10 + 2) / 10, 2 / 3)]
    assert np.allclose(figures(session), expected)
    first, second = sent_results(session.dataset, session.sendings, 4).views
    assert first.headline == "There are too few to tell whether the lists of 1 February 2025 made a difference."
    assert first.sentences[0].startswith("Of 10 who were sent a list, 3 bought something on it; of 3 held back, 1 did.")
    assert (
        "forecast that about 3 of the 12" in first.sentences[2]
        and "28 days that count here, 3 did" in first.sentences[2]
    )
    assert "Nobody was held back" in second.headline and "shows no effect" in second.sentences[0]


def test_a_forecast_for_another_period_is_not_set_beside_the_results(session):
    sendings = replace(session.sendings[0], forecast=SentForecast(0.25, 47)), session.sendings[1]
    said = sent_results(session.dataset, sendings, 4).views[0].sentences[2]
    assert "for 47 days and these results are for 28, so they cannot be compared" in said and "Days per list" in said


def test_just_after_a_sending_the_brief_says_so_and_has_the_list_for_newcomers(tmp_path):
    session, rows = sent(shop(tmp_path), hold_back=30)
    name = "made-up-shop-orders.csv"
    export(session, tmp_path / "brief.pdf", f"Group recommendations from {name}", Product.BRIEF)
    text = " ".join(text_of(tmp_path / "brief.pdf").split())
    assert text.index(f"{len(rows)} people got a list, and {13 - len(rows)} were held back") < text.index("What to do")
    assert "Tea 2" in text.partition("Newcomers")[2] and name in text


def test_no_forecast_is_kept_for_lists_that_leave_off_last_time(tmp_path):
    paths = sample_shop(tmp_path, "2025-10-01")
    reading = read(paths, ReadOptions())
    session = build(reading, paths, settings_of(reading).changed("grouping", count=2).with_methods(("AV",)))
    session = session.with_result(evaluate(session.dataset, Plans(session).held_out()))
    first = sent(session, "2025-10-01")[0]
    second = mailing_of(first, Dispatch(datetime.date(2025, 11, 1)))
    assert first.sendings[0].forecast is not None and second.sending().forecast is None
    assert second.decision.gain.startswith("The lists leave off what was sent last time, so they will serve fewer")


def test_a_clear_gain_is_given_with_its_interval():
    took = np.array([1] * 410 + [0] * 2290 + [1] * 31 + [0] * 269, dtype=float)
    arms = compared(took, np.arange(3000) >= 2700, are_shares=True)
    # By hand: the pooled share is 0.147, so the error is sqrt(0.147 x 0.853 x (1/2700 + 1/300)) = 0.02155.
    assert (arms.gain, arms.interval, arms.p) == pytest.approx((0.04852, 1.968 * 0.02155, 0.025), rel=0.01)


def test_one_big_spender_is_no_gain():
    spent = np.random.default_rng(0).exponential(10, 1000)
    spent[0] = 1e5
    assert not any(
        compared(spent, is_held, False).differs for is_held in (np.arange(1000) < 50, np.arange(1000) >= 950)
    )


def test_each_group_gives_its_share_and_everyone_has_the_same_chance():
    group_of = np.repeat([0, 1, 2, 3], [100, 50, 3, 1])
    draws = np.array([drawn(group_of, Dispatch(DAY, 10), seed) for seed in range(600)])
    assert set(draws[:, :100].sum(axis=1)) == {10} and set(draws[:, 100:150].sum(axis=1)) == {5}
    assert np.abs(draws.mean(axis=0) - 0.1).max() < 0.05


def test_the_gain_that_is_promised_shows_four_times_in_five():
    random, is_held = np.random.default_rng(0), np.arange(3000) < 300
    rates = np.where(is_held, 0.1, 0.1 + least_gain(3000, 10, 0.1))
    found = [compared((random.random(3000) < rates).astype(float), is_held, True).differs for _ in range(400)]
    assert 0.74 < np.mean(found) < 0.9
    assert [suggested_share(people, 0.1) for people in (5, 500, 1_000_000)] == [0, 20, 2]
    assert math.isinf(least_gain(100, 0, 0.1))


def test_on_a_real_shop_no_gain_is_invented_and_a_planted_one_is_found():
    for measure, (claimed, covered) in claims_and_coverage().items():
        assert claimed <= 0.05 and covered >= 0.92, measure
        assert covered <= 0.98 or measure is SentMeasure.AMOUNT, "only a few huge spenders call for a wider interval"


def test_what_was_sent_survives_regrouping_renaming_undo_and_reopening(session, tmp_path):
    expected, settings = figures(session), session.settings.changed("grouping", count=2)
    regrouped = session.with_groups(make_groups(session.dataset, settings), settings).with_group_name(0, "Ours")
    renamed = do(regrouped, changes.renaming, True, "C4", "Dee")
    assert "Dee" in set(renamed.sendings[0].people) and figures(renamed) == expected
    save(renamed, tmp_path / "work.cground")
    assert_same(load(tmp_path / "work.cground").sendings, renamed.sendings)
    step = Step.between(regrouped, renamed)
    undone = step.undone(sent(renamed, "2025-04-01")[0])
    assert len(undone.sendings) == 3 and figures(undone) == expected
    assert all("C4" in set(sending.people) for sending in undone.sendings)
    assert all("Dee" in set(sending.people) for sending in step.redone(undone).sendings)


def test_the_brief_opens_with_what_happened_and_no_report_holds_an_address_or_a_name(session, tmp_path):
    session = replace(session, settings=replace(session.settings, sections=tuple(Section)))
    for product, name in ((Product.BRIEF, "brief.html"), (Product.REPORT, "report.csv")):
        export(session, tmp_path / name, product=product)
        text = text_of(tmp_path / name)
        assert text.lower().index("what happened") < text.lower().index("what to do")
        assert "@example" not in text and "FirstC" not in text and "LastC" not in text


def test_a_group_stands_out_by_its_habits_only_beyond_chance(tmp_path):
    regulars = [(f"R{at}", "P1", 1, f"2025-06-{day:02}", 30) for at in range(30) for day in (10, 20, 30)]
    lapsed = [(f"L{at}", "P2", 1, "2025-02-01", 3) for at in range(30)]
    dataset = with_orders(shop(tmp_path), tmp_path, regulars + lapsed).dataset
    users, nothing = dataset.ratings.users, Attributes.of((), {})

    def traits(members):
        groups = Groups.of([Group.of("1", users.positions(members))])
        return {trait.category: trait.share for trait in census_of(dataset, nothing, groups).traits(groups[0])}

    assert traits(dict.fromkeys(row[0] for row in regulars)).keys() == {
        "bought in the last day",
        "bought on 2 to 3 days",
        "spent 3 to 90 in all",
    }
    assert traits([*PEOPLE[:4], *(f"{kind}{at}" for kind in "RL" for at in range(10))]) == {}
