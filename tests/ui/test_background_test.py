"""The test that starts by itself."""

import pytest

from core.evaluation import Split
from core.session.reporting import Product
from tests.core.reports.cases import csv_rows
from tests.ui.driver import exporting


@pytest.fixture
def analyst(on_sample):
    """Ahead makes the untested lists and is not in the test, so the advice is sure to differ."""
    document = on_sample.window.document
    document.set_all(
        "", document.settings.with_methods(("UL", "AV")).changed("held_out", repeats=2, split=Split.RANDOM)
    )
    document.mark_saved(document.session, None, "")
    return on_sample


def let_it_run(analyst):
    analyst.window.background_test.switch(True)
    analyst.rest()


def test_it_runs_behind_the_page_in_view_and_is_no_reason_to_save(analyst):
    let_it_run(analyst)
    assert (
        analyst.session.evaluation
        and analyst.window.title_in_view == "Data"
        and not analyst.window.document.is_modified
    )
    page = analyst.go_to("Decide")
    assert page.method.currentText() != "Ahead" and "On hidden ratings" in page.answer.more.whole
    assert not page.take_advice.isVisible() and not analyst.window.document.is_modified


def test_lists_that_have_been_seen_stay_and_the_advice_is_offered(analyst):
    page = analyst.go_to("Decide")
    seen = page.overview.cards
    let_it_run(analyst)
    assert page.overview.cards == seen and not analyst.window.background_test.notice.is_said
    analyst.click(page.take_advice)
    assert page.overview.cards != seen
    analyst.keys("Ctrl+Z")
    assert page.overview.cards == seen


@pytest.mark.parametrize("title", ["Evaluate", "Decide"])
def test_a_notice_tells_of_the_advice_until_a_page_has_shown_it(analyst, title):
    notice = analyst.window.background_test.notice
    analyst.go_to("Decide")
    analyst.go_to("Data")
    let_it_run(analyst)
    assert notice.isVisible()
    analyst.go_to(title)
    assert not notice.is_said


def test_lists_that_have_gone_out_stay_too(analyst, tmp_path):
    for name in ("before.csv", "after.csv"):
        analyst.expect(exporting(Product.BY_GROUP), tmp_path / name)
        analyst.click(analyst.window.side_bar.export)
        let_it_run(analyst)
    assert analyst.session.evaluation and csv_rows(tmp_path / "before.csv") == csv_rows(tmp_path / "after.csv")


def test_it_follows_a_change_and_stays_cancelled(analyst, qtbot):
    test, page = analyst.window.background_test, analyst.go_to("Decide")
    let_it_run(analyst)
    analyst.type(page.top, "7")
    assert page.take_advice.isVisible() and 7 in analyst.session.evaluation.tops
    analyst.window.document.set("", "held_out", repeats=3, split=Split.RANDOM)
    qtbot.waitUntil(lambda: test.task.is_running)
    analyst.window.status.cancel_all()
    analyst.type(page.top, "5")
    assert analyst.session.evaluation.repeats == 2 and not test.task.is_running
