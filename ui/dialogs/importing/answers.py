"""Answers in words, which the user can see and put in order."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from ui.widgets.controls import Button
from ui.widgets.layout import card, column, row
from ui.widgets.text import Text, tooltip


class Answers(QWidget):
    ordered = Signal(object)  # with the answers, worst first

    def __init__(self) -> None:
        super().__init__()
        self._answers: list[str] = []
        self._is_settled = True
        self.list = QListWidget()
        self.list.setAccessibleName("Answers, from worst to best")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._enable)
        self.worse = Button("Move up", lambda: self._move(-1), "Make this answer count for less.")
        self.better = Button("Move down", lambda: self._move(1), "Make this answer count for more.")
        self.reverse = Button("Reverse", lambda: self._set(self._answers[::-1], 0), "Turn the whole order round.")
        self.remove = Button("Leave out", self._remove, "This answer is not a rating.")
        self.confirm = Button("Use this order", lambda: self.ordered.emit(tuple(self._answers)), primary=True)
        parts = row(self.worse, self.better, gap=4), row(self.reverse, self.remove, gap=4), self.confirm
        self.setLayout(column(card(Text("From worst to best", "muted"), (self.list, 1), *parts, heading="Answers")))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 30)
        self.hide()

    def show_answers(self, answers: Sequence[str], *, is_settled: bool) -> None:
        """Until the order `is_settled`, moving an answer changes nothing but this list."""
        self._is_settled = is_settled
        self.confirm.setVisible(not is_settled)
        if is_settled or set(answers) != set(self._answers):
            self._fill(answers, max(0, self.list.currentRow()))
        self.setVisible(bool(answers))

    def _fill(self, answers: Sequence[str], current: int) -> None:
        self._answers = list(answers)
        self.list.clear()
        for place, answer in enumerate(answers):
            self.list.addItem(f"{place + 1} = {answer}")
            self.list.item(place).setToolTip(tooltip(answer))
        self.list.setCurrentRow(min(current, len(answers) - 1))

    def _set(self, answers: Sequence[str], current: int) -> None:
        self._fill(answers, current)
        if self._is_settled:
            self.ordered.emit(tuple(answers))

    def _move(self, step: int) -> None:
        answers = list(self._answers)
        place = self.list.currentRow()
        if 0 <= place + step < len(answers):
            answers.insert(place + step, answers.pop(place))
            self._set(answers, place + step)

    def _remove(self) -> None:
        place = self.list.currentRow()
        self._set(self._answers[:place] + self._answers[place + 1 :], place)

    def _enable(self) -> None:
        self.remove.setEnabled(len(self._answers) > 2)
