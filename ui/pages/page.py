"""What the pages share: they follow the document while they are in view, and never show an old result as current."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from core.session.job import Job
from core.words import joined
from ui.dialogs.prompts import ask_where_to_save
from ui.document import Document
from ui.jobs import Task, Worker, Workers
from ui.viewer import view
from ui.widgets.chart import ChartView
from ui.widgets.feedback import Notice

MARGIN = 10
_FADED = 0.35


class Page(QWidget):
    """A page gives its answer, then the evidence. The window adds its notices, “Show details” and the next step."""

    needs_ratings = True
    details_hint = ""  # a sentence on what “Show details” brings, which stands beside that button
    folding_changed = Signal()

    def __init__(self, document: Document, workers: Workers) -> None:
        super().__init__()
        self.document, self.workers = document, workers
        self.notices: list[Notice] = []
        self.notice = self.new_notice()
        self.unfinished_notice = self.new_notice(closable=False)  # it stays for as long as something is faded
        self.is_unfolded = False
        self._is_for_study = False
        self._folded: list[tuple[Callable[[bool], object], Collection[Job]]] = []
        self._tasks: dict[Task, Sequence[QWidget]] = {}  # each with the widgets that it fills
        self._unfinished: list[Task] = []  # those that failed or were cancelled, and whose widgets are faded
        document.data_replaced.connect(self._start_afresh)
        document.opened.connect(lambda: self.unfold(False))
        document.changed.connect(self._show_folded)
        document.changed.connect(self._follow)
        document.history.indexChanged.connect(self._forget_refusal)

    def new_notice(self, closable: bool = True) -> Notice:
        """A notice about this page. The window shows it under the page, so it goes in no layout."""
        self.notices.append(notice := Notice(closable))
        return notice

    def fold(self, *widgets: QWidget, shown_for: Collection[Job] = ()) -> None:
        """Keep widgets behind “Show details”, except in the jobs that they are `shown_for`."""
        self._folded += [(widget.setVisible, shown_for) for widget in widgets]

    def fold_with(self, show: Callable[[bool], object], shown_for: Collection[Job] = ()) -> None:
        """The same for a tab, a column or anything else that `show` reveals or hides."""
        self._folded.append((show, shown_for))

    @property
    def has_details(self) -> bool:
        return any(self.document.job not in jobs for _, jobs in self._folded)

    def unfold(self, is_unfolded: bool = True) -> None:
        self.is_unfolded = is_unfolded
        self._show_folded()
        self.folding_changed.emit()

    def _show_folded(self) -> None:
        for show, jobs in self._folded:
            show(self.is_unfolded or self.document.job in jobs)
        if self._is_for_study != (self.document.job is Job.STUDY):
            self._is_for_study = not self._is_for_study
            for chart in self.findChildren(ChartView):
                chart.offer_for_print(self._is_for_study)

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
            if not fills:
                self.notice.say(message, role)
                return
            fade(fills, True)
            if task not in self._unfinished:
                self._unfinished.append(task)
            self.unfinished_notice.say(message, role, ("Try again", self.resume))

        def settle() -> None:
            fade(fills, False)
            if task in self._unfinished:
                self._unfinished.remove(task)
                if not self._unfinished:
                    self.unfinished_notice.hide()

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
        task, saved = Task(self.workers.exploring, self), f"The {what} is saved as “{path.name}”."
        folder, show = f"The folder is {path.parent}", ("Open it", lambda: view(path))
        task.finished.connect(lambda remark: self.notice.say(joined(saved, remark, folder), "note", show))
        task.failed.connect(lambda error: self.notice.say(f"“{path.name}” has not been written. {error}"))
        task.run(work, *arguments, path)
        task.wait()
        task.deleteLater()

    def resume(self) -> None:
        """Try all that is faded again, as one Cancel can stop several tasks."""
        self.unfinished_notice.hide()
        for task in [task for task in self._unfinished if not task.is_running]:
            task.retry()

    def _follow(self) -> None:
        if self.document.is_open and self.isVisible() and (self.document.session.has_ratings or not self.needs_ratings):
            self.refresh()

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
