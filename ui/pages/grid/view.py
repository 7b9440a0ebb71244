"""The grid of people and items, which is worked by keyboard like a spreadsheet."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QStyledItemDelegate, QToolTip, QWidget

from core.editing import changes, facts
from core.editing.changes import Cell
from core.editing.grid import VETO, Grid
from core.errors import InputError
from core.text import one_line, shortened
from ui import theme
from ui.widgets.editors import EditableTable
from ui.widgets.table import ROOT, Index, Role
from ui.widgets.text import tooltip

Key, Move = Qt.Key, QAbstractItemView.CursorAction
_MOVES = {
    **dict.fromkeys((Key.Key_Return, Key.Key_Enter, Key.Key_Down), Move.MoveDown),
    Key.Key_Up: Move.MoveUp,
    Key.Key_Left: Move.MoveLeft,
    Key.Key_Right: Move.MoveRight,
    Key.Key_Tab: Move.MoveNext,
    Key.Key_Backtab: Move.MovePrevious,
}
_LONGEST_NAME = 34


class _Model(QAbstractTableModel):
    """The ratings, with a row for each person and a column for each item."""

    typed = staticmethod(changes.typed)

    def __init__(self, parent: QWidget, take: Callable[[Cell, str], None]) -> None:
        super().__init__(parent)
        self.grid: Grid | None = None
        self.rows: list[str] = []
        self.columns: list[str] = []
        self.marks_edits, self._take = True, take

    def sides_of(self, grid: Grid) -> tuple[list[str], list[str]]:
        return grid.people, grid.items

    def cell(self, index: Index) -> Cell:
        return self.rows[index.row()], self.columns[index.column()]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        assert self.grid
        cell = self.cell(index)
        if role in (Role.DisplayRole, Role.EditRole):
            return self.grid.text(*cell)
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        edit = self.grid.edits.by_cell.get(cell) if self.marks_edits else None
        if role == Role.FontRole and (edit or self.grid.text(*cell) == VETO):
            font = QFont()
            font.setBold(True)
            font.setItalic(bool(edit))
            return font
        if edit and role == Role.BackgroundRole:
            return QColor(theme.colours().error if edit.clashes else theme.colours().warning)
        if edit and role in (Role.ToolTipRole, Role.AccessibleDescriptionRole):
            return tooltip(self.grid.about(edit))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_item = orientation is Qt.Orientation.Horizontal
        if not self.grid or not 0 <= section < (self.columnCount() if is_item else self.rowCount()):
            return None
        whole = self.grid.dataset.title_of(self.grid.items[section]) if is_item else self.grid.people[section]
        if role == Role.ToolTipRole:
            return tooltip(f"{whole}\nDouble-click to rename.")
        name = whole if is_item else self.grid.name_of(whole)
        return one_line(shortened(name, _LONGEST_NAME)) if role == Role.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.data(index):
            self._take(self.cell(index), str(value))
        return True


class _FactsModel(_Model):
    """The facts, with a row for each item."""

    typed = staticmethod(facts.typed)

    def sides_of(self, grid: Grid) -> tuple[list[str], list[str]]:
        return grid.items, list(grid.facts) if grid.items else []

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        assert self.grid
        if role in (Role.DisplayRole, Role.EditRole):
            return self.grid.fact(index.row(), self.columns[index.column()])
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        names = self.columns if orientation is Qt.Orientation.Horizontal else self.rows
        if not self.grid or not 0 <= section < len(names) or role != Role.DisplayRole:
            return None
        name = names[section] if names is self.columns else self.grid.dataset.title_of(names[section])
        return one_line(shortened(name, _LONGEST_NAME))


class _Editing(QStyledItemDelegate):
    """The cells' editor. A key that leaves a cell commits a good value, and keeps a bad one open."""

    def __init__(self, view: "GridView") -> None:
        super().__init__(view)
        self._view = view

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_key_press = event.type() is QEvent.Type.KeyPress
        if not (is_key_press and isinstance(event, QKeyEvent) and isinstance(editor, QLineEdit)):
            return super().eventFilter(editor, event)
        move, view = _MOVES.get(Key(event.key())), self._view
        is_inside = editor.hasSelectedText() or editor.cursorPosition() < len(editor.text())
        if move is None or (move in (Move.MoveLeft, Move.MoveRight) and is_inside):
            return super().eventFilter(editor, event)
        if problem := view.problem_with(editor.text()):
            editor.setProperty("role", "error")
            editor.style().polish(editor)
            editor.selectAll()
            QToolTip.showText(editor.mapToGlobal(editor.rect().bottomLeft()), tooltip(problem), editor)
            view.refused.emit(problem)
        else:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
            view.step(move)
        return True


class GridView(EditableTable):
    asked = Signal(object)  # with a function from the grid to a Change
    refused = Signal(str)

    def __init__(self, is_of_facts: bool = False) -> None:
        super().__init__()
        self.cells = (_FactsModel if is_of_facts else _Model)(self, self._take)
        self.setModel(self.cells)
        self.setItemDelegate(_Editing(self))
        ratings = "Ratings, with a row for each person and a column for each item"
        self.setAccessibleName("Facts, with a row for each item" if is_of_facts else ratings)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        line, header = self.fontMetrics().height(), self.horizontalHeader()
        self.verticalHeader().setDefaultSectionSize(line + 12)
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0" * 12))
        header.setDefaultAlignment(
            Qt.AlignmentFlag(Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value)
        )
        header.setFixedHeight((2 if is_of_facts else 3) * line + 6)

    def _take(self, cell: Cell, text: str) -> None:
        self.after_editing(lambda: self.asked.emit(lambda grid: self.cells.typed(grid, [(cell, text)])))

    def show_grid(self, grid: Grid, marks_edits: bool) -> None:
        model, sides, current = self.cells, self.cells.sides_of(grid), self.currentIndex()
        model.marks_edits = marks_edits
        if sides == (model.rows, model.columns):
            model.grid = grid
            self.viewport().update()
            for header in (self.horizontalHeader(), self.verticalHeader()):
                header.viewport().update()
            return
        row, column = max(current.row(), 0), max(current.column(), 0)
        model.beginResetModel()
        model.grid, (model.rows, model.columns) = grid, sides
        model.endResetModel()
        self.setCurrentIndex(model.index(min(row, len(model.rows) - 1), min(column, len(model.columns) - 1)))

    def span(self) -> tuple[range, range]:
        """The rows and columns that are selected."""
        if not (spans := self.selected_spans()):
            row, column = self.currentIndex().row(), self.currentIndex().column()
            return range(max(row, 0), row + 1), range(max(column, 0), column + 1)
        rows = range(min(span.top() for span in spans), max(span.bottom() for span in spans) + 1)
        return rows, range(min(span.left() for span in spans), max(span.right() for span in spans) + 1)

    def problem_with(self, text: str) -> str:
        assert self.cells.grid
        try:
            self.cells.typed(self.cells.grid, [(self.cells.cell(self.currentIndex()), text)])
        except InputError as error:
            return str(error)
        return ""

    def step(self, move: QAbstractItemView.CursorAction) -> None:
        if (index := self.moveCursor(move, Qt.KeyboardModifier.NoModifier)).isValid():
            self.selectionModel().setCurrentIndex(index, self.selectionModel().SelectionFlag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            self.step(Move.MoveDown)
        elif event.matches(QKeySequence.StandardKey.Cancel):
            # Tab moves between the cells, so this is the way out.
            QWidget.focusNextPrevChild(self.window(), True)
        else:
            super().keyPressEvent(event)
