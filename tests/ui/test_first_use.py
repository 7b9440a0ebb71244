"""Places where a new user could stumble on the way to the lists."""

from PySide6.QtTest import QTest

from core.session.job import Job
from core.session.reporting import Product
from tests.made_up import noise_rows, taste_rows, write_ratings
from tests.ui.driver import click, texts
from ui.dialogs.export import ExportDialog
from ui.pages.compare.headers import PAD


def test_part_of_a_title_is_enough_to_exclude_it(on_sample, qtbot):
    def exclude(dialog):
        QTest.keyClicks(dialog.lines, "kepler inh")
        qtbot.waitUntil(lambda: texts(dialog.matches) == ["The Kepler Inheritance (2009)"], timeout=30_000)
        click(dialog.matches.viewport(), dialog.matches.visualRect(dialog.matches.model().index(0, 0)).center())
        assert dialog.lines.toPlainText() == "The Kepler Inheritance (2009)"
        click(dialog.add)

    page = on_sample.go_to("Decide")
    on_sample.add_rule("Exclude", exclude)
    assert page.in_force.text() == "Rules: exclude “The Kepler Inheritance (2009)”."


def test_decide_and_the_export_say_how_the_lists_by_member_differ(on_sample):
    page, words = on_sample.go_to("Decide"), "leaves out what they have already had, and is filled up from further down"
    assert page.by_member.isVisible() and words in page.by_member.text() and not page.by_member.is_cut
    dialog = ExportDialog(on_sample.window, on_sample.session, Product.BY_MEMBER, ".pdf", "")
    dialog.show()
    assert words in dialog._contents.text() and not dialog._contents.is_cut
    dialog.close()


def test_the_search_for_groups_goes_on_behind_other_pages_and_decide_has_its_result(user, tmp_path):
    user.open(write_ratings(tmp_path / "tastes.csv", taste_rows(users=240)))
    user.window.choose_job(Job.LISTS)
    user.window.go_to("Groups")
    user.window.go_to("Compare")
    page = user.go_to("Decide")
    assert page.answer.headline.text().endswith(", though 3 groups would be enough.")


def test_the_test_is_offered_only_when_it_can_run_and_repeats_holds_still(on_sample):
    on_sample.window.choose_job(Job.STUDY)
    page = on_sample.go_to("Evaluate")
    place = page.controls.repeats.mapTo(page, page.controls.repeats.rect().center())
    on_sample.click(on_sample.window.footer.details)
    assert page.controls.repeats.mapTo(page, page.controls.repeats.rect().center()) == place
    page.show_background_test(True)
    assert not page.controls.run.isEnabled()
    page.show_background_test(False)
    assert page.controls.run.isEnabled()
    on_sample.choose(page.controls.protocol, "Real choices")
    assert not page.controls.run.isEnabled() and "no real choices" in page.answer.headline.text()


def test_an_answer_that_needs_no_test_offers_one_only_in_the_details(user, tmp_path):
    user.open(write_ratings(tmp_path / "survey.csv", noise_rows(12, 8, 7), "user,item,rating"))
    page = user.go_to("Evaluate")
    assert "needs no test" in page.answer.more.text() and not page.controls.run.isVisible()
    user.click(user.window.footer.details)
    assert page.controls.run.isVisible() and page.controls.run.text() == "Test anyway"


def test_compare_has_room_for_the_winning_title_and_explains_the_shades(on_sample):
    page = on_sample.go_to("Compare")
    needed = page.lists.fontMetrics().horizontalAdvance("00The Kepler Inheritance (2009)") + 4 + 2 * PAD
    assert page.lists.pinned.columnWidth(0) >= needed
    on_sample.window.document.set("", "held_out", tune_steps=4)
    on_sample.click(page.ul.tune)
    assert "Darker is better" in page.ul.triangle.accessibleDescription()


def test_compare_shows_five_lists_if_most_titles_are_short(user, tmp_path):
    rows = [
        (person, "Long " * 12 if number == 0 else item, *rest)
        for number, (person, item, *rest) in enumerate(noise_rows(12, 8, 7))
    ]
    user.open(write_ratings(tmp_path / "survey.csv", rows, "user,item,rating"))
    others = user.go_to("Compare").lists.others
    assert others.viewport().width() >= 4 * others.columnWidth(1)
