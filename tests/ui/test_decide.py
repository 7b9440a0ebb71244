"""The Decide page, rules and the hand-off, by clicks."""

import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.data import Group, Groups
from core.evaluation import Split
from core.session.reporting import Product
from core.session.settings import ColumnLayout
from tests.core.reports.cases import csv_rows
from tests.core.session.support import load
from tests.made_up import taste_rows, write_ratings
from tests.support import shared
from tests.ui.driver import LEFT_BUTTON, Clicks, click, exporting, pick, press, right_click, texts, type_into


def titles(page):
    return [own.title for own in page.group_list.detail.entries]


def columns(page):
    return [own.measured.made.entrant.key for own in page.lists.columns]


def test_a_campaign_in_at_most_fifteen_clicks(user, tmp_path):
    unlicensed = ["Matrix, The (1999)", "Fight Club", "The Sixth Sense (1999)", "No Such Film"]
    (tmp_path / "unlicensed.txt").write_text("\n".join(unlicensed))
    user.open(shared("data/ml-latest-small/ratings.csv"))
    QApplication.instance().installEventFilter(clicks := Clicks())

    def exclude(dialog):
        user.expect(tmp_path / "unlicensed.txt")
        user.click(dialog.from_file)
        assert dialog.add.text() == "Exclude regardless"
        click(dialog.add)

    def typing(field, text, button="add"):
        def answer(dialog):
            assert getattr(dialog, field) is dialog.focusWidget()
            QTest.keyClicks(dialog.focusWidget(), text)
            click(getattr(dialog, button))

        return answer

    count = user.go_to("Groups").controls.count
    user.click(count)
    user.type(count, "6")
    user.go_to("Decide")
    user.add_rule("Exclude", exclude)
    user.add_rule("Keep only", typing("value", "1995"))
    user.add_rule("Pin", typing("search", "Spirited Away"))
    for answers in (
        (exporting(Product.BY_MEMBER), tmp_path / "members.csv"),
        (typing("title", "Spring campaign", "export"), tmp_path / "brief.pdf"),
    ):
        user.expect(*answers)
        user.click(user.window.footer.next)
    QApplication.instance().removeEventFilter(clicks)
    assert 10 <= clicks.count <= 15

    header, *rows = csv_rows(tmp_path / "members.csv")
    assert (header, len(rows), len({row[1] for row in rows})) == (
        ["user", "group", "name", "rank", "item", "title"],
        4610,
        6,
    )
    assert {row[5][:13] for row in rows if row[3] == "1"} == {"Spirited Away"}
    assert all(int(re.search(r"\((\d{4})\)\s*$", row[5])[1]) > 1995 for row in rows)
    assert not {"2571", "2959", "2762"} & {row[4] for row in rows}
    rated = {tuple(row[:2]) for row in csv_rows(shared("data/ml-latest-small/ratings.csv"))}
    assert not rated & {(row[0], row[4]) for row in rows if row[3] != "1"}
    first_page = " ".join(PdfReader(tmp_path / "brief.pdf").pages[0].extract_text().split())
    assert all(
        own in first_page for own in ("Spring campaign", "6 groups", "no forecast, as fewer than 25", "Spirited Away")
    )


def test_the_page_is_filled_at_once_and_then_offers_the_advice(on_sample):
    page = on_sample.go_to("Decide")
    assert (len(texts(page.cards)), len(titles(page)), page.method.currentText()) == (8, 10, "Ahead")
    assert "has not been tested" in page.answer.more.text()
    assert any("rising" in entry.why and "goes with what" in entry.why for entry in page.group_list.detail.entries)
    on_sample.click(page.test)
    advised = on_sample.window.evaluate_page.advice.advice.entrant
    on_sample.go_to("Decide")
    assert (page.method.currentText(), page.test.isVisible()) == ("Ahead", False)
    on_sample.choose(page.method, "Least misery")
    advice, figures = page.answer.more.whole.split(" The lists below are by Least misery. ")
    assert advised.name in advice and figures.endswith(" with those below.") and not page.test.isVisible()
    on_sample.click(page.take_advice)
    assert page.method.currentText() == advised.name


def test_entries_are_moved_and_removed_by_hand_and_that_is_saved(on_sample, tmp_path):
    page = on_sample.go_to("Decide")
    on_sample.cell(page.cards, 2)
    own, (a, b, c, *rest) = page.group_list, titles(page)
    on_sample.cell(own.table, 2, 1)
    on_sample.click(own.up)
    own.table.setFocus()
    on_sample.keys("Alt+Up")
    assert titles(page) == [c, a, b, *rest] and own.detail.entries[0].why.startswith("Placed by hand")
    on_sample.cell(own.table, 1, 1)
    on_sample.keys("Del")
    assert titles(page)[:9] == [c, b, *rest] and len(set(titles(page)) - {a}) == 10
    assert "changed by hand" in page.cards.cards[2].about and page.cards.cards[2].titles[0] == c
    on_sample.expect(tmp_path / "work.cground")
    on_sample.keys("Ctrl+S")
    assert load(tmp_path / "work.cground").groups.provenance.edits == (own.detail.edits,)
    on_sample.keys("Ctrl+Z")
    assert titles(page) == [c, a, b, *rest]
    on_sample.click(own.restore)
    assert titles(page) == [a, b, c, *rest]


def test_edits_follow_their_group_or_their_loss_is_announced(on_sample):
    page = on_sample.go_to("Decide")
    on_sample.click(page.group_list.remove)
    on_sample.type(on_sample.go_to("Groups").controls.seed, "1")
    assert len(on_sample.session.groups.provenance.edits) == 1
    on_sample.type(on_sample.window.groups_page.controls.count, "1")
    assert "did not carry over" in on_sample.window.notice.message.text()


def test_a_rule_from_a_right_click_is_seen_everywhere_and_can_be_switched_off(on_sample):
    compare, strip = on_sample.go_to("Compare"), on_sample.window.rules.strip
    before = texts(compare.lists.pinned)
    title = before[0].split("\n")[0].removeprefix("1. ")
    pick(right_click(compare.lists.pinned, 0, 0), "Exclude from every list")
    on_sample.rest()
    assert (
        title not in str([texts(compare.lists.others, at) for at in range(16)])
        and len(texts(compare.lists.pinned)) == 11
    )
    assert title in on_sample.go_to("Decide").in_force.text()
    for name in ("Evaluate", "Compare"):
        on_sample.go_to(name)
        assert strip.isVisible() and title in strip.message.text()
    on_sample.keys("Ctrl+Z", "Ctrl+Y")
    on_sample.click(strip.way_out)
    boxes = on_sample.window.decide_page.rule_list.boxes
    on_sample.click(boxes.viewport(), boxes.visualItemRect(boxes.item(0)).topLeft() + QPoint(10, 10))
    assert texts(on_sample.go_to("Compare").lists.pinned) == before and not strip.isVisible()


def test_a_clash_is_shown_and_holds_up_the_export_until_it_is_accepted(on_sample, tmp_path):
    page = on_sample.go_to("Decide")
    first, member = titles(page)[0], on_sample.session.dataset.ratings.users[on_sample.session.groups[0].members[0]]
    on_sample.expect(lambda dialog: click(dialog.add))
    pick(right_click(page.group_list.table, 0, 1), "Pin on every list")
    on_sample.rest()
    assert not page.group_list.remove.isEnabled() and all(card.titles[0] == first for card in page.cards.cards)
    on_sample.expect(lambda dialog: (type_into(dialog.member, member, enter=False), click(dialog.add)))
    pick(right_click(page.group_list.table, 0, 1), "Veto for a member")
    on_sample.rest()
    assert "is pinned but vetoed" in on_sample.window.rules.strip.message.text()
    assert [first in card.titles for card in page.cards.cards] == [False] + [True] * 7
    on_sample.expect("Go back")
    on_sample.click(on_sample.window.footer.next)
    on_sample.expect(lambda dialog: press(dialog, "Accept this"), exporting(Product.BY_GROUP), tmp_path / "lists.csv")
    on_sample.click(on_sample.window.footer.next)
    assert len(csv_rows(tmp_path / "lists.csv")) == 81


def test_resetting_the_settings_keeps_the_rules(on_sample):
    on_sample.go_to("Decide")
    on_sample.add_rule("Exclude", lambda dialog: (dialog.lines.setPlainText("1\n2"), click(dialog.add)))
    on_sample.window.regrouping.reset_settings(pytest.fail)
    on_sample.rest()
    assert on_sample.session.rules.exclusions[0].items == ("1", "2")


def test_columns_on_compare_are_used_hidden_and_moved(on_sample):
    on_sample.window.document.set_all("", on_sample.session.settings.without_dates())
    page = on_sample.go_to("Compare")
    assert columns(page)[:4] == ["UL", "FC", "AV", "LM"]

    def heading(table, section, entry):
        header = table.horizontalHeader()
        click(header.viewport(), QPoint(header.sectionViewportPosition(section) + 20, 10))
        pick(QApplication.activePopupWidget(), entry)
        on_sample.rest()

    heading(page.lists.pinned, 0, "Hide this column")
    heading(page.lists.others, 2, "Move to the front")
    assert columns(page)[:3] == ["LM", "FC", "AV"] and "1 column is hidden" in page.status.text()
    header = page.lists.others.horizontalHeader()
    start, end = (
        QPoint(header.sectionViewportPosition(at) + offset, 10)
        for at, offset in ((1, 30), (2, header.sectionSize(2) - 20))
    )
    QTest.mousePress(header.viewport(), LEFT_BUTTON, pos=start)
    for point in (start + QPoint(60, 0), end):
        QTest.mouseMove(header.viewport(), point)
    QTest.mouseRelease(header.viewport(), LEFT_BUTTON, pos=end)
    on_sample.rest()
    assert columns(page)[:3] == ["LM", "AV", "FC"]
    heading(page.lists.others, 1, "Show Upward leveling")
    heading(page.lists.pinned, 0, "Use for this group")
    hover = page.lists.pinned.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    decide = on_sample.go_to("Decide")
    assert "UL" in columns(page) and titles(decide)[0] in hover
    assert ["Least misery" in card.about for card in decide.cards.cards] == [True] + [False] * 7


def test_the_advised_column_comes_into_view(on_sample):
    document = on_sample.window.document
    document.set("", "lists", methods=("UL", "LM", "Avg", "AwM", "MP", "MR", "Fa", "CR"))
    document.set("", "held_out", repeats=3, split=Split.RANDOM)
    on_sample.keys("F5")
    advised = on_sample.window.evaluate_page.advice.advice.entrant.key
    order = ("LM", "Avg", "AwM", "MP", "MR", "Fa")
    document.set("", "", columns=ColumnLayout(order))
    page = on_sample.go_to("Compare")
    place = columns(page).index(advised)
    assert place > 5 and "advised" in page.lists.columns[place].title
    assert 0 <= page.lists.others.columnViewportPosition(place) < page.lists.others.viewport().width()


def test_hundreds_of_groups_are_on_one_screen(user, tmp_path):
    user.open(write_ratings(tmp_path / "r.csv", taste_rows(600)))
    user.window.document.edit(
        "", user.session.with_own_groups(Groups.of([Group.of(f"home {at}", [at, at + 300]) for at in range(300)]))
    )
    page = user.go_to("Decide")
    assert len(texts(page.cards)) == 300
    user.type(page.search, "home 299")
    user.cell(page.cards, 0)
    assert page.group_list.who.text().startswith("2 people: u299 and u599.")


def test_a_table_about_the_people_describes_the_groups_and_makes_others(user, tmp_path):
    user.open(write_ratings(tmp_path / "r.csv", taste_rows(90, each=25)))
    page = user.go_to("Groups")
    user.type(page.controls.count, "3")
    assert not page.profile.tabs.isTabVisible(1)
    user.expect(
        write_ratings(
            tmp_path / "who.csv", [(f"u{at}", ("north", "south", "west")[at % 3]) for at in range(90)], "id,region"
        )
    )
    user.click(page.add_people)
    user.tab(page.profile.tabs, "Who they are")
    assert [own[:7] for own in texts(page.profile.traits)] == ["region:"]
    user.choose(page.controls.source, "Your own")
    click(page.controls.from_column)
    pick(QApplication.activePopupWidget(), "region")
    user.rest()
    assert texts(page.table) == ["north", "south", "west"]
