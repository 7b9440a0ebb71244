"""The Meetings page and the grid show what is needed, and hold still."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from core.data import Group, Groups
from core.session.job import Job
from tests.ui.driver import LEFT_BUTTON
from tests.ui.on_show import controls_on_show
from tests.ui.test_meetings import mark_away, naming, type_keys


@pytest.fixture
def club(user):
    user.click(user.window.welcome.sample_buttons[Job.CLUB])
    return user.window.meetings_page


def places(*widgets):
    return [QRect(widget.mapTo(widget.window(), QPoint()), widget.size()) for widget in widgets]


def primary_buttons(window):
    buttons = (button for button in window.findChildren(QPushButton) if button.isVisible() and button.isEnabled())
    return [button for button in buttons if button.property("role") == "primary"]


def test_nothing_moves_as_the_pick_changes(user, club):
    def controls():
        return *places(club.confirm, club.date, club.other, club.options), places(club.people)[0].topLeft()

    before, labels = controls(), set()
    for name in ("Amira", "Bruno", "Chloe", "Dmitri"):
        labels.add(club.confirm.text())
        user.click(club.confirm)
        assert controls() == before and len(controls_on_show(user.window)) <= 12
        user.click(club.begin)
        mark_away(user, name)
        assert controls() == before and len(controls_on_show(user.window)) <= 12
    mark_away(user, "Amira", "Bruno", "Chloe", "Esme", "Felix")
    assert not club.confirm.isEnabled() and controls() == before and len(labels) == 4


def test_several_groups_tables_and_two_notices_keep_to_twelve_controls(user, club):
    window = user.window
    user.choose(club.tables, "2 tables")
    user.click(window.footer.details)
    groups = Groups.of([Group.of("1", range(4)), Group.of("2", range(4, 6))])
    window.document.edit("the groups", user.session.with_own_groups(groups))
    user.go_to("Meetings")
    for notice in (window.notice, club.notice):
        notice.say("Something has happened.", "note", ("Undo", print))
    shown = controls_on_show(window)
    assert {"Group", "2 notices…"} <= set(shown) and len(shown) <= 12, shown


@pytest.mark.parametrize("corner", [QRect.topLeft, QRect.bottomRight])
def test_a_double_click_on_confirm_records_one_meeting_and_leaves_the_date(user, club, corner):
    (button,), day = places(club.confirm), club.date.day
    QTest.mouseDClick(user.window.windowHandle(), LEFT_BUTTON, pos=corner(button.adjusted(4, 4, -4, -4)))
    user.rest()
    assert [meeting.day for meeting in user.session.series[0].meetings] == [day]
    assert (club.date.day - day).days == 7
    assert club.answer.headline.whole.startswith("Confirmed for") and club.begin.isVisible()


def test_meetings_show_only_what_has_an_effect(user, club):
    panels = club.panels
    assert primary_buttons(user.window) == [club.confirm]
    assert not any(widget.isVisible() for widget in (panels, club.everyone, club.group))
    user.click(club.confirm)
    assert panels.chart.isVisible() and panels.chart.has_picture and not panels.tabBar().isVisible()
    user.click(user.window.footer.details)
    assert panels.history.isVisible()
    user.click(user.window.footer.details)
    assert panels.chart.isVisible()
    user.keys("Ctrl+Z")
    assert not panels.isVisible()
    user.click(user.window.footer.details)
    assert panels.plan.isVisible() and len(panels.plan.table.rows) == 8
    mark_away(user, "Amira")
    user.click(club.everyone)
    assert not club.tonight.away and not club.everyone.isEnabled()


def test_the_blue_button_leads_from_an_empty_grid_to_a_pick(user):
    user.click(user.window.welcome.new_button)
    window, page = user.window, user.window.grid_page
    before = places(page.add_people, page.add_items, page.paste, page.view)
    assert not any(widget.isVisible() for widget in (page.search, page.scale, page.export))
    for button, names in ((page.add_people, "Ann\nBob"), (page.add_items, "Ale\nTea")):
        assert primary_buttons(window) == [button]
        user.expect(naming(names))
        user.click(button)
    type_keys(user, "2\t5\t")
    assert not window.footer.next.isEnabled() and "once two people have ratings" in page.answer.more.text()
    type_keys(user, "3\t4\n")
    assert primary_buttons(window) == [window.footer.next]
    assert places(page.add_people, page.add_items, page.paste, page.view) == before
    user.click(window.footer.next)
    assert window.meetings_page.answer.headline.text() == "Go with Tea."
