"""What stands in the way of a reading, with a button for each answer."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.errors import InputError
from core.reading import OpenQuestion
from ui.widgets.controls import Button, Choice, Option
from ui.widgets.feedback import Notice
from ui.widgets.layout import column
from ui.widgets.text import without_shortcut

_MOST_BUTTONS = 4


class Question(QWidget):
    answered = Signal(object)  # with the ReadOptions of the answer

    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice(closable=False)
        self.buttons = [Button("", partial(self._take, place)) for place in range(_MOST_BUTTONS)]
        self.more = Choice(letters=20)
        self.more.setAccessibleName("Other answers")
        self.more.chosen.connect(lambda options: self.answered.emit(options) if options else None)
        self._problem: InputError | None = None
        for button in self.buttons:
            button.setStyleSheet("text-align: left")
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.notice, *self.buttons, self.more, gap=4))
        self.show_problem(None)

    def show_problem(self, problem: InputError | None) -> None:
        self._problem = problem
        choices = problem.choices if isinstance(problem, OpenQuestion) else ()
        self.notice.say(str(problem or ""), "warning" if isinstance(problem, OpenQuestion) else "error")
        for place, button in enumerate(self.buttons):
            button.setText(without_shortcut(" ".join(choices[place].label.split())) if place < len(choices) else "")
            button.setAccessibleDescription(str(problem or ""))
            button.setVisible(place < len(choices))
        others = [Option(choice.options, choice.label) for choice in choices[_MOST_BUTTONS:]]
        self.more.offer([Option(None, "Another…"), *others])
        self.more.setVisible(bool(others))
        self.setVisible(problem is not None)

    def take_focus(self) -> None:
        if not self.buttons[0].isHidden():
            self.buttons[0].setFocus(Qt.FocusReason.OtherFocusReason)

    def _take(self, place: int) -> None:
        if isinstance(self._problem, OpenQuestion):
            self.answered.emit(self._problem.choices[place].options)
