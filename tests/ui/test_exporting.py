"""A report that was asked for is written, or the user is told that it was not."""

import pytest

from tests.made_up import taste_rows, write_ratings
from tests.ui.driver import choose, click


@pytest.fixture
def user(user):
    user.click(user.window.welcome.sample_button)
    user.type(user.go_to("Evaluate").controls.repeats, "3")
    return user


def order(user, path):
    """Without waiting for it."""
    user.expect(lambda dialog: (choose(dialog.format, "Web page"), click(dialog.export)), path)
    click(user.window.export_button)


def has_verdict(path):
    text = path.read_text(encoding="utf-8")
    return "made-up-ratings.csv" in text and "has the best NDCG" in text


def test_a_second_export_waits_for_the_first(user, tmp_path):
    order(user, tmp_path / "one.html")
    order(user, tmp_path / "two.html")
    user.rest()
    assert has_verdict(tmp_path / "one.html") and has_verdict(tmp_path / "two.html")
    assert all(name in user.window.exporter.notice.message.text() for name in ("one.html", "two.html"))
    assert user.session.is_current(user.session.evaluation)


def test_opening_another_file_costs_no_report(user, tmp_path):
    order(user, tmp_path / "one.html")
    user.expect("Don't save")
    user.window.files.open([write_ratings(tmp_path / "other.csv", taste_rows())])
    user.rest()
    assert has_verdict(tmp_path / "one.html")
    assert (user.session.title, user.session.evaluation) == ("other.csv", None)


def test_quitting_during_the_evaluation_asks_and_a_cancel_says_so(user, tmp_path):
    user.type(user.window.evaluate_page.controls.repeats, "1000")
    order(user, tmp_path / "one.html")
    user.expect("Wait for it")
    assert not user.window.close()
    user.keys("Ctrl+.")
    notice = user.window.exporter.notice
    assert notice.isVisible() and "“one.html” has not been written" in notice.message.text()
    user.click(notice.way_out)
    assert "has no evaluation" in (tmp_path / "one.html").read_text(encoding="utf-8")
