"""What the pages share: they follow the document while they are in view, and never show an old result as current."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from ui.dialogs.prompts import ask_where_to_save
from ui.document import Document
from ui.jobs import Task, Worker, Workers
from ui.widgets.feedback import Notice

MARGIN = 10
_FADED = 0.35


class Page(QWidget):
    needs_ratings = True

    def __init__(self, document: Document, workers: Workers) -> None:
        super().__init__()
        self.document, self.workers = document, workers
        self.notice = Notice()
        self._tasks: dict[Task, Sequence[QWidget]] = {}  # each with the widgets that it fills
        self._unfinished: list[Task] = []  # those that failed or were cancelled
        document.data_replaced.connect(self._start_afresh)
        document.changed.connect(self._follow)
        document.history.indexChanged.connect(self._forget_refusal)

    def refresh(self) -> None:
        """Show the document as it is now, and ask for whatever results are missing."""
        raise NotImplementedError

    def clear(self) -> None:
        """Forget the results of the last data."""

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def task(
        self, worker: Worker, show: Callable[[Any], object], label: str = "", fills: Sequence[QWidget] = ()
    ) -> Task:
        """A new task whose errors go to this page's notice. The widgets that it `fills` fade while out of date."""
        task = Task(worker, self, label)
        self._tasks[task] = fills

        def mark_unfinished(message: str, role: str) -> None:
            fade(fills, True)
            if task not in self._unfinished:
                self._unfinished.append(task)
            self.notice.say(message, role, ("Try again", self.resume) if fills else None)

        def settle() -> None:
            fade(fills, False)
            if task in self._unfinished:
                self._unfinished.remove(task)
                if not any(self._tasks[other] for other in self._unfinished):
                    self.notice.hide()

        task.finished.connect(lambda _: settle())
        task.finished.connect(lambda result: show(result))
        task.dropped.connect(settle)
        task.turned_slow.connect(lambda: fade(fills, True))
        task.failed.connect(lambda error: mark_unfinished(str(error), "error"))
        if fills:
            task.cancelled.connect(lambda: mark_unfinished("Cancelled. What is faded is out of date.", "warning"))
        return task

    def save(
        self, what: str, suffix: str, kinds: Mapping[str, str], work: Callable[..., str | None], *arguments: object
    ) -> None:
        """Ask where to put a small file, and wait while `work` writes it. `work` may return a remark for the notice."""
        suggestion = Path(self.document.folder) / f"{self.document.stem} {what}{suffix}"
        if not (path := ask_where_to_save(self, f"Export the {what}", suggestion, kinds)):
            return
        self.resume()  # the notice that offers this is about to be replaced
        task, saved = Task(self.workers.exploring, self), f"The {what} is saved as “{path.name}”."
        task.finished.connect(lambda remark: self.notice.say(f"{saved} {remark}" if remark else saved, "note"))
        task.failed.connect(lambda error: self.notice.say(f"“{path.name}” has not been written. {error}"))
        task.run(work, *arguments, path)
        task.wait()
        task.deleteLater()

    def resume(self) -> None:
        """Try all that is faded again, as one Cancel can stop several tasks."""
        self.notice.hide()
        for task in [task for task in self._unfinished if self._tasks[task] and not task.is_running]:
            task.retry()

    def _follow(self) -> None:
        if self.document.is_open and self.isVisible() and (self.document.session.has_ratings or not self.needs_ratings):
            self.refresh()
            if self.notice.isHidden():
                # Nothing else would offer to bring back what is faded.
                self.resume()

    def _forget_refusal(self) -> None:
        """The user has moved on. A notice with a way out stays, as what it is about is still out of date."""
        if self.notice.way_out.isHidden():
            self.notice.hide()

    def _start_afresh(self) -> None:
        for task in self._tasks:
            task.drop()
        self.notice.hide()
        self.clear()


def fade(widgets: Sequence[QWidget], fades: bool) -> None:
    for widget in widgets:
        if fades and widget.graphicsEffect() is None:
            widget.setGraphicsEffect(QGraphicsOpacityEffect(widget, opacity=_FADED))
        if (effect := widget.graphicsEffect()) is not None:
            effect.setEnabled(fades)
