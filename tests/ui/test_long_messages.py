"""Whatever the data holds, the window fits a small screen and the whole text can be read."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QToolTip

from core.session.reporting import Product
from tests.made_up import taste_rows, write_ratings
from tests.ui.driver import click, exporting, press, type_into
from ui.dialogs.prompts import tell
from ui.widgets.feedback import Notice
from ui.widgets.text import tooltip

MANY_LINES = "\n".join(f"Line {number} says something." for number in range(5000))
LONG_TEXTS = {"lines": MANY_LINES, "words": MANY_LINES.replace("\n", " "), "one word": "W" * 100_000}


def fits(window):
    return window.width() <= 1280 and window.height() <= 720


def test_a_long_file_of_vetoes_leaves_the_window_and_its_exports_whole(on_sample, tmp_path):
    user, shown = on_sample, []
    user.go_to("Decide")
    rows = [(f"Customer {at // 10}", f"No such film {at}") for at in range(29_700)]
    vetoes = write_ratings(tmp_path / "vetoes.csv", rows, "user,item")
    user.expect(lambda dialog: user.click(dialog.from_file), vetoes)
    user.add_rule("Veto")
    user.expect(
        lambda dialog: (shown.append((fits(dialog), dialog.doubts.toPlainText())), press(dialog, "Accept this")),
        exporting(Product.BY_GROUP),
        tmp_path / "lists.csv",
    )
    user.click(user.window.footer.next)
    assert shown[0][0] and "No such film 29699" in shown[0][1]
    assert (tmp_path / "lists.csv").exists() and fits(user.window)


@pytest.mark.parametrize("kind", LONG_TEXTS)
def test_every_strip_at_once_with_a_long_text_fits_on_every_page(on_sample, kind):
    window = on_sample.window
    on_sample.keys("Ctrl+Shift+N")
    for title in window.pages:
        window.go_to(title)
        on_sample.rest()
        for notice in window.findChildren(Notice):
            notice.say(LONG_TEXTS[kind], "error", ("Try again", print))
        on_sample.rest()
        assert fits(window), (title, window.size())


@pytest.mark.parametrize("kind", LONG_TEXTS)
def test_a_click_or_a_key_shows_all_of_a_cut_text(on_sample, kind):
    notice = on_sample.window.notice
    notice.say(LONG_TEXTS[kind])
    on_sample.rest()
    for ask in (lambda: click(notice.message), lambda: QTest.keyClick(notice.message, Qt.Key.Key_Space)):
        shown = []
        on_sample.expect(lambda dialog, shown=shown: (shown.append(dialog.box.toPlainText()), press(dialog, "Close")))
        ask()
        on_sample.rest()
        assert shown[0].replace("\n", "") == LONG_TEXTS[kind].replace("\n", "")
    assert notice.message.focusPolicy() is Qt.FocusPolicy.TabFocus


@pytest.mark.parametrize("kind", LONG_TEXTS)
def test_a_question_and_a_tooltip_fit(user, kind):
    seen = []
    user.expect(lambda box: (seen.append((fits(box), len(QMessageBox.detailedText(box)))), press(box, "OK")))
    tell(user.window, "It went wrong.", LONG_TEXTS[kind])
    assert seen[0][0] and seen[0][1] >= len(LONG_TEXTS[kind])
    QToolTip.showText(QPoint(), tooltip(LONG_TEXTS[kind]), user.window)
    (tip,) = (top for top in QApplication.topLevelWidgets() if top.objectName() == "qtooltip_label")
    assert fits(tip)
    QToolTip.hideText()


def test_long_ids_titles_and_names_fit_on_every_page_and_in_the_dialogs(user, tmp_path):
    rows = [(f"{who} {'W' * 400}", f"{item} {'long title ' * 200}", value) for who, item, value, _ in taste_rows()]
    # Windows allows a whole path 260 characters.
    user.open(write_ratings(tmp_path / f"{'W' * 140}.csv", rows, "user,item,rating"))
    sizes = []

    def measure(dialog):
        QApplication.processEvents()
        sizes.append(fits(dialog))
        dialog.reject()

    compare = user.go_to("Compare")
    user.expect(lambda dialog: type_into(dialog.name, "W" * 60))
    user.click(compare.ul.keep)
    user.tab(compare.views, "Who gets what")
    user.go_to("Decide")
    for label in ("Pin", "Veto"):
        user.add_rule(label, measure)
    assert sizes == [True] * 2
    for title in user.window.pages:
        user.window.go_to(title)
        user.rest()
        assert fits(user.window), title
