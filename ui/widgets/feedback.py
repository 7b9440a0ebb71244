"""Telling the user what is going on, and what went wrong, in the place where it belongs."""

from collections.abc import Callable

from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from ui.jobs import Task
from ui.widgets.controls import Button
from ui.widgets.layout import row
from ui.widgets.text import Text


class Notice(QFrame):
    """A strip that is hidden until it has something to say, with at most one way out."""

    def __init__(self, closable: bool = True, most_lines: int = 4) -> None:
        super().__init__()
        self._action: Callable[[], object] = self.hide
        self.message = Text(most_lines=most_lines)
        self.way_out = Button("", self._take_way_out)
        dismiss = Button("Dismiss", self.hide)
        self.setLayout(row((self.message, 1), self.way_out, dismiss, margin=6))
        self.message.setIndent(4)
        dismiss.setVisible(closable)
        self.hide()

    def say(self, message: str, role: str = "error", way_out: tuple[str, Callable[[], object]] | None = None) -> None:
        """Show a message, whose `role` is error, warning or note. An empty message hides the strip."""
        is_news = message != self.message.whole or self.isHidden()
        self.message.setText(message)
        self.setAccessibleName(self.message.text())
        label, self._action = way_out or ("", self.hide)
        self.way_out.setText(label)
        self.way_out.setVisible(way_out is not None)
        if role != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)
        self.setVisible(bool(message))
        if message and is_news:
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def _take_way_out(self) -> None:
        self.hide()
        self._action()


class Progress(QWidget):
    """One task's progress and its Cancel button. It shows only once the task has turned slow."""

    def __init__(self, task: Task, shows_itself: bool = True) -> None:
        super().__init__()
        self._label = task.label
        self.text, self.bar = Text(wrap=False), QProgressBar(textVisible=False)
        self.cancel = Button("Cancel", task.cancel)
        self.cancel.setAccessibleName(f"Cancel: {self._label}")
        self.bar.setAccessibleName(self._label)
        self.bar.setMinimumWidth(120)
        self.setLayout(row(self.text, (self.bar, 1), self.cancel))
        self._reset()
        if shows_itself:
            task.turned_slow.connect(self.show)
        task.progressed.connect(self._advance)
        task.ended.connect(self._reset)

    def _advance(self, text: str, fraction: float, time_left: str = "") -> None:
        self.text.setText(f"{text}… {time_left}".strip())
        self.bar.setRange(0, 1000 if fraction else 0)
        self.bar.setValue(round(fraction * 1000))

    def _reset(self) -> None:
        self.hide()
        self._advance(self._label, 0)
