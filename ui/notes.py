"""The analyst's notes, which are saved with the session and can go into reports."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDockWidget, QPlainTextEdit, QWidget

from ui.document import Document


class NotesDock(QDockWidget):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__("Notes", parent)
        self._document = document
        self.editor = QPlainTextEdit(placeholderText="Your notes are saved with the session, and go into reports.")
        self.editor.setAccessibleName("Notes")
        self.editor.setTabChangesFocus(True)
        self.editor.setMinimumHeight(40)
        self.setObjectName("notes")
        self.setWidget(self.editor)
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.editor.textChanged.connect(self._keep)
        self.toggleViewAction().triggered.connect(lambda: self.editor.setFocus())
        document.opened.connect(self._show)

    def _show(self) -> None:
        with QSignalBlocker(self.editor):
            self.editor.setPlainText(self._document.session.notes)

    def _keep(self) -> None:
        self._document.record(replace(self._document.session, notes=self.editor.toPlainText()))
