"""From the Export button to a finished report."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from core.reports.export import FORMATS
from core.session import Session, jobs
from ui.dialogs.export import ExportDialog
from ui.dialogs.prompts import Role, ask, ask_where_to_save, temporary
from ui.document import Document
from ui.jobs import Task, Workers
from ui.preferences import Preferences
from ui.widgets.feedback import Notice


class Exporter(QObject):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        workers: Workers,
        preferences: Preferences,
        notice: Notice,
        evaluate_then: Callable[[Callable[[Session], object]], object],
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._preferences, self._notice = window, document, preferences, notice
        self._evaluate_then = evaluate_then
        self.writing = Task(workers.exploring, self, "Writing the report")
        self.writing.finished.connect(self._announce)
        self.writing.failed.connect(lambda error: notice.say(str(error), "error", ("Try again", self.writing.retry)))

    def start(self) -> None:
        document = self._document
        with temporary(ExportDialog(self._window, document.session, self._preferences.text("format"))) as dialog:
            if not dialog.exec():
                return
            suffix, sections, needs_evaluating = dialog.format.value, dialog.sections, dialog.needs_evaluating
        stem = document.path.stem if document.path else document.session.stem
        suggestion = Path(document.folder or self._preferences.text("folder")) / f"{stem} report{suffix}"
        path = ask_where_to_save(
            self._window, "Export the report", suggestion, {own.suffix: own.name for own in FORMATS}
        )
        if path is None:
            return
        self._preferences.keep("format", path.suffix.lower())
        self._notice.hide()
        document.set("the report's sections", "", sections=sections)
        if needs_evaluating:
            self._evaluate_then(lambda session: self.write(path, session))
        else:
            self.write(path)

    def may_leave(self) -> bool:
        answers = {"Wait for it": Role.RejectRole, "Quit without it": Role.DestructiveRole}
        question = "A report is still being written."
        return not self.writing.is_running or ask(self._window, question, "", answers) == "Quit without it"

    def write(self, path: Path, session: Session | None = None) -> None:
        document = self._document
        self.writing.run(jobs.export, session or document.session, path, document.path.stem if document.path else "")

    def _announce(self) -> None:
        path = self.writing.arguments[1]
        show = ("Open it", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))
        self._notice.say(f"The report is saved as “{path.name}” in {path.parent}.", "note", show)
