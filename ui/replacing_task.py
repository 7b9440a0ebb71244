"""A task whose result replaces the ratings, the groups or the whole session."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from ui.dialogs.prompts import temporary
from ui.jobs import Task, Worker, awaited
from ui.widgets.editors import commit_cell
from ui.widgets.feedback import Progress
from ui.widgets.layout import column
from ui.worker_process import Reply

_LOOK_AGAIN_MS = 20
_PATIENCE_MS = 5000


class ReplacingTask(Task):
    """A task whose result waits for any open dialog or menu, and commits an open cell, as those are about old data."""

    def __init__(self, worker: Worker, window: QWidget, label: str) -> None:
        super().__init__(worker, window, label)
        self._window = window
        self._waiting_dialog: QDialog | None = None

    def finish(self) -> None:
        """Wait for the result, so that it is part of what is saved or exported. A long wait can be cancelled."""
        self.wait(_PATIENCE_MS)
        while self.is_running:
            with temporary(QDialog(self._window)) as dialog:
                self._waiting_dialog = dialog
                dialog.setWindowTitle(self.label)
                dialog.setLayout(column(progress := Progress(self), margin=14))
                progress.show()
                self.ended.connect(dialog.accept)
                if not dialog.exec():
                    self.cancel()

    def receive(self, reply: Reply, value: Any) -> None:
        if reply is Reply.PROGRESS:
            super().receive(reply, value)
        else:
            self._deliver(self.place_in_line, reply, value)

    def _deliver(self, number: int, reply: Reply, value: Any) -> None:
        if not self._still_wants(number):
            return
        is_under_dialog = QApplication.activeModalWidget() not in (None, self._window, self._waiting_dialog)
        # A save or a confirmation that is under way belongs to the work that this result would replace.
        is_in_mid_step = not all(isinstance(cause, ReplacingTask) for cause in awaited)
        if is_under_dialog or is_in_mid_step or QApplication.activePopupWidget():
            QTimer.singleShot(_LOOK_AGAIN_MS, self, lambda: self._deliver(number, reply, value))
            return
        commit_cell(self._window)
        if self._still_wants(number):
            super().receive(reply, value)

    def _still_wants(self, number: int) -> bool:
        return self.is_running and self.place_in_line == number
