"""Which choices there are to judge by, and the ways to bring or remove them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.session import Session
from ui.choice_keeper import ChoiceKeeper
from ui.widgets.controls import Button
from ui.widgets.layout import row
from ui.widgets.text import Text

_NONE_YET = "No choices yet. Bring a file with a group and an item in each row, or confirm meetings."
_CHOICES_TIP = "What your groups chose: group, item, and optionally a date or a rank."
_TESTS_TIP = "Judge by these, rather than by one choice of each group. No method learns from them."


class ChoiceFiles(QWidget):
    def __init__(self, keeper: ChoiceKeeper) -> None:
        super().__init__()
        self.summary = Text("", "muted")
        self.add = Button("Choices…", keeper.ask, _CHOICES_TIP)
        self.add_tests = Button("Test choices…", partial(keeper.ask, are_tests=True), _TESTS_TIP)
        self.remove = Button("Remove", partial(keeper.remove, are_tests=False), "Remove the choices.")
        self.remove_tests = Button("Remove", partial(keeper.remove, are_tests=True), "Remove the test choices.")
        self.remove_tests.setAccessibleName("Remove the test choices")
        tests = row(self.add_tests, self.remove_tests, gap=2)
        self.setLayout(row((self.summary, 1), row(self.add, self.remove, gap=2), tests, gap=14))

    def show_session(self, session: Session) -> None:
        self.remove.setVisible(bool(session.choices))
        self.remove_tests.setVisible(bool(session.test_choices))

    def show_summary(self, summary: str) -> None:
        self.summary.setText(summary or _NONE_YET)
