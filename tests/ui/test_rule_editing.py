"""Limits in the window, and editing each kind of rule."""

import pytest
from PySide6.QtCore import Qt

from core.rules import NO_RULES, Comparator, Condition, Exclusion, Pin, Quota, Vetoes
from core.rules.vetoes import IN_THE_RATINGS
from tests.made_up import taste_rows, write_ratings
from tests.ui.driver import click, type_into


@pytest.fixture
def page(user, tmp_path):
    films = [(f"i{at}", f"Film {at} ({1990 + at})", f"g{at % 3}") for at in range(24)]
    write_ratings(tmp_path / "items.csv", films, "item,title,genres")
    user.open(write_ratings(tmp_path / "ratings.csv", taste_rows(30, 24, 10)))
    return user.go_to("Decide")


def select(user, page, rule):
    user.window.document.edit("the rules", user.session.with_rules(NO_RULES.adding(rule)))
    user.rest()
    page.show_rules()
    boxes = page.rule_list.boxes
    user.click(boxes.viewport(), boxes.visualItemRect(boxes.item(0)).center())


def test_a_limit_is_added_from_the_menu_and_a_short_list_says_why(user, page):
    user.add_rule("At most", lambda dialog: click(dialog.add))
    assert user.session.rules.quotas == (Quota("genre", 2),)
    assert sorted(int(entry.item[1:]) % 3 for entry in page.group_list.detail.entries) == [0, 0, 1, 1, 2, 2]
    assert page.group_list.notes.text() == "No other item keeps to the limit of 2 with the same genre."


@pytest.mark.parametrize(
    ("old", "field", "text", "new"),
    [
        (Quota("year", 3, is_on=False), "most", "1", Quota("year", 1)),
        (Condition("genre", Comparator.IS_NOT, "g1"), "value", "g2", Condition("genre", Comparator.IS_NOT, "g2")),
        (Pin("i2", 3), "place", "5", Pin("i2", 5)),
        (Pin("i2", 3), "search", "i7", Pin("i7", 3)),
        (Vetoes((("u1", "i2"),)), "member", "u2", Vetoes((("u2", "i2"),))),
    ],
)
def test_a_rule_is_edited_in_its_dialog_as_one_step(user, page, old, field, text, new):
    select(user, page, old)
    user.expect(lambda dialog: (type_into(getattr(dialog, field), text, enter=False), click(dialog.add)))
    user.click(page.rule_list.edit)
    assert list(user.session.rules) == [new]
    assert page.rule_list.boxes.item(0).checkState() is Qt.CheckState.Checked
    user.keys("Ctrl+Z")
    assert list(user.session.rules) == [old]


def test_an_exclusion_is_edited_as_its_lines_with_the_items_that_they_no_longer_mean(user, page):
    def add_a_line(dialog):
        assert dialog.lines.toPlainText() == "i3\nFilm 4 (1994)"
        dialog.lines.appendPlainText("Film 9")
        click(dialog.add)

    select(user, page, Exclusion(("i3", "i4"), ("i3",)))
    user.expect(add_a_line)
    user.click(page.rule_list.edit)
    assert [rule.items for rule in user.session.rules] == [("i3", "i4", "i9")]


def test_the_vetoes_of_a_file_are_replaced_only_by_a_file(user, page, tmp_path):
    def choose_a_file(dialog):
        assert not dialog.add.isEnabled()
        user.click(dialog.from_file)

    select(user, page, Vetoes((("u1", "i2"),), origin=IN_THE_RATINGS))
    assert not page.rule_list.edit.isEnabled()
    select(user, page, Vetoes((("u1", "i2"), ("u2", "i2")), origin="old.csv"))
    user.expect(choose_a_file, write_ratings(tmp_path / "new.csv", [("u3", "i5")], "user,item"))
    user.click(page.rule_list.edit)
    assert [(rule.pairs, rule.origin) for rule in user.session.rules] == [((("u3", "i5"),), "new.csv")]


def test_a_question_about_a_file_of_vetoes_is_asked_and_its_answer_kept(user, page, tmp_path):
    (path := tmp_path / "vetoes.csv").write_bytes("Café Zürich Müller\n".encode() + b"Gen\xe8ve\nuser,item\nU3,i5\n")
    user.expect(lambda dialog: user.click(dialog.from_file), path, lambda question: question.buttons()[0].click())
    user.add_rule("Veto")
    assert [rule.pairs for rule in user.session.rules.vetoes if rule.origin == path.name] == [(("u3", "i5"),)]
    assert user.session.side_files[-1].options.encoding
