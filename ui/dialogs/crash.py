"""An unexpected error: logged, and shown with details to copy."""

import logging
import platform
import sys
import traceback
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from core import __version__
from ui.widgets.controls import Button
from ui.widgets.layout import column, row
from ui.widgets.text import LongText, Text

LOG_NAME = "commonground.log"
_log = logging.getLogger(__name__)


class CrashDialog(QDialog):
    """The details of errors. It is not modal, so that an error which repeats cannot keep the user from saving."""

    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__(parent)
        self._logged: set[str] = set()
        self.setWindowTitle("Something went wrong")
        self.details = LongText("Details")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy = Button("Copy the details", lambda: QGuiApplication.clipboard().setText(self.details.toPlainText()))
        advice = Text(
            "Your session is still open, and you can save it. If you report the problem, include these details. "
            f"They are also in {folder / LOG_NAME}."
        )
        buttons = row(self.copy, None, Button("Close", self.close, primary=True))
        heading = Text("Common Ground met an unexpected error.", "heading")
        self.setLayout(column(heading, advice, self.details, buttons, margin=14))
        self.resize(640, 400)

    def report(self, trace: str) -> None:
        details = f"Common Ground {__version__} on {platform.platform()}\n\n{trace}"
        if details not in self._logged:
            self._logged.add(details)
            _log.error(details)
            self.details.appendPlainText(details)
        # The error may have come in the middle of painting or laying out.
        QTimer.singleShot(0, self, self.show)

    def catch_errors(self) -> None:
        sys.excepthook = lambda *error: self.report("".join(traceback.format_exception(*error)))
