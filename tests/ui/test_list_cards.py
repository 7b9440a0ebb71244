"""The Decide page's answer, its cards, and what it keeps folded."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from core.data import Group, Groups
from core.evaluation import Split
from core.rules import NO_RULES, Exclusion
from core.session.job import Job
from core.views.list_cards import ListCard
from tests.made_up import taste_rows, write_ratings
from tests.ui.driver import pick, right_click, texts
from tests.ui.on_show import controls_on_show


def with_groups(user, tmp_path, members):
    user.open(write_ratings(tmp_path / "r.csv", taste_rows(60)))
    groups = Groups.of([Group.of(f"home {at}", people) for at, people in enumerate(members)])
    user.window.document.edit("", user.session.with_own_groups(groups))
    return user.go_to("Decide")


def exclude(user, item):
    user.window.document.edit("the rules", user.session.with_rules(NO_RULES.adding(Exclusion((item,)))))
    user.rest()


def places(page):
    controls = page.top, page.more_rules, page.cards, page.group_list.table
    return [control.mapTo(page, QPoint()) for control in controls]


def test_a_card_has_a_title_a_line_and_counts_those_that_do_not_fit():
    card = ListCard(0, "North", 1, ("Up", "Heat", "Jaws"), ("changed by hand",))
    assert card.about == "1 member · changed by hand"
    assert card.lines(3) == [("1", "Up"), ("2", "Heat"), ("3", "Jaws")]
    assert card.lines(2) == [("1", "Up"), ("", "and 2 more")]
    assert ListCard(0, "North", 4, (), why_empty="All is excluded.").lines(5) == [("", "All is excluded.")]


def test_the_cards_are_read_chosen_and_copied_without_a_mouse(on_sample):
    page = on_sample.go_to("Decide")
    first, second = (page.cards.model().index(row) for row in (0, 1))
    assert page.cards.visualRect(first).top() == page.cards.visualRect(second).top()
    page.cards.setFocus()
    on_sample.keys("Right")
    group, titles = on_sample.session.groups[1], [entry.title for entry in page.group_list.detail.entries]
    assert page.group_list.detail.group.key == group.key
    assert second.data(Qt.ItemDataRole.AccessibleTextRole).split("\n") == [
        group.title,
        f"{len(group)} members",
        *(f"{place} {title}" for place, title in enumerate(titles, 1)),
    ]
    on_sample.keys("Ctrl+C")
    header, *rows = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert (header, len(rows)) == (["Group", "Members", "Place", "Item"], 80)
    assert [row[3] for row in rows[10:20]] == titles


def test_a_line_of_a_card_is_shown_whole_in_its_tooltip(on_sample):
    cards = on_sample.go_to("Decide").cards
    point = QPoint(60, round(3.5 * cards.line_height))
    QApplication.sendEvent(cards.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, cards.mapToGlobal(point)))
    assert cards.cards[0].titles[0] in QToolTip.text()


def test_the_cards_are_sorted_and_keep_their_place_through_a_change(user, tmp_path):
    page = with_groups(user, tmp_path, [range(at, at + 1 + at % 3) for at in range(30)])
    pick(right_click(page.cards, 0, 0), "Put the largest groups first")
    assert texts(page.cards)[:2] == ["home 2", "home 5"]
    page.cards.scrollToBottom()
    user.cell(page.cards, 29)
    assert page.group_list.detail.group.key == "home 27"
    scrolled = page.cards.verticalScrollBar().value()
    user.choose(page.method, "Least misery")
    assert page.cards.verticalScrollBar().value() == scrolled > 0
    user.type(page.search, "nowhere")
    assert (texts(page.cards), page.note.text()) == ([], "No group has that in its name.")


def test_rules_and_changes_by_hand_are_told_while_folded_and_move_nothing(on_sample):
    page = on_sample.go_to("Decide")
    before, first = places(page), page.group_list.detail.entries[0]
    exclude(on_sample, first.item)
    page.group_list.table.setFocus()
    on_sample.keys("Del")
    assert page.in_force.text() == f"You changed the list of group 1 by hand. Rules: exclude “{first.title}”."
    assert not (page.rule_list.isVisible() or page.group_list.remove.isVisible())
    assert places(page) == before and len(controls_on_show(on_sample.window)) <= 10


def test_a_test_that_is_under_way_is_not_offered(on_sample):
    page = on_sample.go_to("Decide")
    before = places(page)
    page.show_background_test(True)
    assert "is under way" in page.answer.more.text() and not page.test.isVisible() and places(page) == before
    page.show_background_test(False)
    assert "has not been tested" in page.answer.more.text() and page.test.isVisible()


def test_advice_from_before_a_rule_promises_no_gain(on_sample):
    on_sample.window.document.set("", "held_out", repeats=3, split=Split.RANDOM)
    on_sample.click(on_sample.go_to("Decide").test)
    page = on_sample.go_to("Decide")
    on_sample.choose(page.method, "Least misery")
    assert page.answer.more.whole.endswith("% more members than those below.")
    exclude(on_sample, page.group_list.detail.entries[0].item)
    assert page.answer.more.whole.startswith("The last test advised") and "served" not in page.answer.more.whole


def test_a_club_that_comes_to_change_its_rules_sees_them_first(user):
    user.window.files.open_sample(Job.CLUB)
    user.rest()
    exclude(user, user.session.dataset.item_ids[0])
    user.click(user.window.rules.strip.way_out)
    rules = user.window.meetings_page.panels.rule_list.boxes
    assert rules.isVisible() and user.window.focusWidget() is rules
    page = user.go_to("Decide")
    page.show_rules()
    rules, listed = page.rule_list.boxes, page.group_list.table
    assert rules.isVisible() and not page.cards.isVisible()
    assert rules.mapTo(page, QPoint()).y() < listed.mapTo(page, QPoint()).y()
