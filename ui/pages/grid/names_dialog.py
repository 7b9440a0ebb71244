"""Asking for names. What is refused stays in the field, with the reason."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QWidget

from core.editing.changes import Change
from core.errors import InputError
from ui.widgets.layout import column
from ui.widgets.text import Text


class NamesDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, make: Callable[[str], Change], old: str | None = None) -> None:
        """With an `old` name it takes one new name, and otherwise several."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.change: Change | None = None
        self._make, self.problem = make, Text()
        self.field = (
            QPlainTextEdit(placeholderText="One name a line", tabChangesFocus=True) if old is None else QLineEdit(old)
        )
        self.field.setAccessibleName(title)
        self.field.selectAll()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self._confirm)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.field, self.problem, buttons, margin=14))
        self.setMinimumWidth(380)

    def _confirm(self) -> None:
        try:
            self.change = self._make(
                self.field.text() if isinstance(self.field, QLineEdit) else self.field.toPlainText()
            )
        except InputError as error:
            self.problem.setText(str(error))
        else:
            self.accept()
