"""Committing what is still being typed, before anything reads or replaces the session."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QItemSelectionRange
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractSpinBox, QLineEdit, QTableView, QWidget


class EditableTable(QTableView):
    """A table that acts on a typed value once its editor has closed.

    Acting on it may fill the table again, and Qt loses track of an editor that is open at that moment.
    """

    _on_closing: Callable[[], object] | None = None

    def selected_spans(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(place) for place in range(selection.count())]

    def after_editing(self, act: Callable[[], object]) -> None:
        self._on_closing = act

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        act, self._on_closing = self._on_closing, None
        if act is not None:
            act()

    def commit(self) -> None:
        # Qt puts off the commit that Enter asks for, and would then make it with an editor that is gone.
        QCoreApplication.sendPostedEvents(self.itemDelegate(), QEvent.Type.MetaCall)
        if (editor := self.indexWidget(self.currentIndex())) is not None:
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)


def commit_typing(widget: QWidget) -> None:
    """Commit what is typed in the widget's window, as leaving the field would. Every command starts with this."""
    field = widget.window().focusWidget()
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif not commit_cell(widget) and isinstance(field, QLineEdit) and field.isModified():
        field.editingFinished.emit()


def commit_cell(widget: QWidget) -> bool:
    """Commit the cell that is open in the widget's window, and say whether there was one.

    A background result that fills the tables again starts with this. It leaves other fields alone, as they outlast it.
    """
    editor = widget.window().focusWidget()
    viewport = editor and editor.parentWidget()
    table = viewport and viewport.parentWidget()
    if isinstance(table, EditableTable):
        table.commit()
    return isinstance(table, EditableTable)
