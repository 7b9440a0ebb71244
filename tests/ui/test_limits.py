"""A number past its limit is refused in words, and is never cut down to another."""

from PySide6.QtWidgets import QToolTip


def test_a_list_length_past_the_limit_is_refused(on_sample):
    page = on_sample.go_to("Decide")
    on_sample.type(page.top, "5000")
    assert (on_sample.session.settings.lists.top, page.top.text()) == (10, "10")
    assert "1,000" in QToolTip.text()
    on_sample.type(page.top, "1000")
    assert on_sample.session.settings.lists.top == 1000


def test_an_evaluation_past_the_limit_does_not_start(on_sample):
    page = on_sample.go_to("Evaluate")
    on_sample.type(page.controls.tops, "5, 9999999")
    on_sample.click(page.controls.run)
    assert (on_sample.session.settings.held_out.tops, on_sample.session.evaluation) == ((5, 10, 20), None)
    assert "up to 1,000 items" in page.notice.message.text()
