"""A club gets one answer, and changes its rules and its history where that answer is."""

import pytest
from PySide6.QtGui import QFont, QFontMetrics

from core.rules import Exclusion
from core.session.job import Job
from core.session.reporting import Product
from tests.core.reports.cases import csv_rows, text_of
from tests.support import FIXTURES
from tests.ui.driver import click, exporting, pick, texts
from tests.ui.test_meetings import confirm_and_move_on, tick
from ui.widgets.text import lines_within


@pytest.fixture
def survey(user):
    user.open(FIXTURES / "inputs" / "lunch-survey.csv")
    user.window.choose_job(Job.CLUB)
    user.rest()
    return user.window.meetings_page


def test_rules_are_added_seen_and_changed_on_meetings(user, survey):
    def veto(dialog):
        assert dialog.member.itemText(0) == "Anna"
        dialog.member.setEditText("Anna")
        dialog.rule = dialog._rule_for("Curry House")
        dialog.accept()

    window, panels = user.window, survey.panels
    assert not window.rules.strip.is_said and survey.next.picks == ("Curry House",)
    user.tab(panels, "Rules")
    user.expect(veto)
    click(panels.add_rule)
    pick(panels.add_rule.menu(), "Veto")
    user.rest()
    assert survey.people.item(0).text() == "Anna – vetoes Curry House" and not window.rules.strip.is_said
    user.click(window.footer.details)
    window.document.edit("the rules", user.session.with_rules(user.session.rules.adding(Exclusion(("Pho 88",)))))
    user.rest()
    assert window.rules.strip.message.whole == "Rules: exclude “Pho 88”."
    user.click(window.rules.strip.way_out)
    assert survey.isVisible() and panels.rule_list.isVisible() and window.side_bar.entries["Decide"].isHidden()
    panels.rule_list.boxes.setCurrentRow(2)
    user.click(panels.rule_list.remove)
    assert survey.next.picks == ("Curry House",)


def test_decide_and_the_brief_give_the_pick_of_meetings_and_the_grid_has_the_same_names(user, survey, tmp_path):
    for _ in range(2):
        user.click(survey.strike)
    (place,) = survey.next.picks
    page = user.go_to("Decide")
    assert page.answer.headline.whole == f"Go with “{place}” at the next meeting."
    assert page.group_list.detail.entries[0].title == place
    assert page.group_list.detail.entries[0].why.startswith("Picked for the next meeting.")
    user.expect(exporting(Product.BRIEF), tmp_path / "brief.html")
    user.click(user.window.footer.next)
    text = text_of(tmp_path / "brief.html")
    assert page.answer.headline.whole in text and "Recommend" not in text
    view = user.go_to("Ratings grid").view
    assert view.model().headerData(13, view.verticalHeader().orientation()) == "Priya"


def test_a_correction_replaces_a_single_pick_unless_several_were_chosen(user, survey):
    confirm_and_move_on(user)
    assert survey.answer.headline.whole.startswith("Next time, on ") and not survey.answer.more.is_cut
    panels = survey.panels
    user.tab(panels, "History")
    assert texts(panels.history)[0] == survey.date.textFromDateTime(survey.date.dateTime().addDays(-7))
    user.cell(panels.history, 0)
    user.expect(lambda dialog: (tick(dialog.items, "Pho"), click(dialog.confirm)))
    user.click(panels.correct)
    assert texts(panels.history, 1) == ["Pho 88"]
    user.expect(lambda dialog: (dialog.several.click(), tick(dialog.items, "Taco"), click(dialog.confirm)))
    user.click(panels.correct)
    assert texts(panels.history, 1) == ["Pho 88; Taco Loco"]


def test_the_saved_plan_can_be_opened_and_has_dates_for_a_spreadsheet(user, survey, tmp_path, monkeypatch):
    monkeypatch.setattr("ui.pages.page.view", (opened := []).append)
    user.expect(tmp_path / "plan.csv")
    user.click(user.window.side_bar.export)
    assert survey.notice.message.whole == f"The plan is saved as “plan.csv”. The folder is {tmp_path}"
    user.click(survey.notice.way_out)
    assert csv_rows(*opened)[1][1] == survey.date.day.isoformat()


def test_a_text_that_does_not_fit_is_cut_between_words(qapp):
    text, width = "Veto of Ox & Iron Steakhouse", QFontMetrics(QFont()).horizontalAdvance
    assert lines_within(text, QFont(), [width("Veto of Ox & I"), width("Iron Stea")]) == ["Veto of Ox &", "Iron"]
    assert lines_within(text, QFont(), [width("Veto of Ox & Iron S"), width("Stea")]) == ["Veto of Ox & Iron"]
