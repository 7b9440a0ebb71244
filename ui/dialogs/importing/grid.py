"""The first rows of the file as they stand, with the columns in use marked."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QAbstractItemView, QTableView

from core.reading import Preview, ReadOptions
from ui.theme import colours
from ui.widgets.table import LEFT, ROOT, Index, Role
from ui.widgets.text import tooltip

_WIDEST = 170
_ROWS_MEASURED = 20


class _Cells(QAbstractTableModel):
    view = Preview(ReadOptions())

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.view.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else max((len(row.cells) for row in self.view.rows), default=0)

    def role_of(self, column: int) -> str:
        return self.view.columns[column].role if column < len(self.view.columns) else ""

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row = self.view.rows[index.row()]
        text = row.cells[index.column()] if index.column() < len(row.cells) else ""
        if role == Role.DisplayRole:
            return text
        if role == Role.ToolTipRole and len(text) > 12:
            return tooltip(text)
        if role == Role.BackgroundRole and (not row.is_data or self.role_of(index.column())):
            return QColor(colours().selected if row.is_data else colours().window)
        if role == Role.FontRole and not row.is_data:
            font = QFont()
            font.setBold(True)
            return font
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            return LEFT
        if role != Role.DisplayRole:
            return None
        if orientation is Qt.Orientation.Vertical:
            return str(self.view.rows[section].line or "") if section < len(self.view.rows) else None
        return f"{section + 1}  {self.role_of(section)}".strip()


class Grid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.cells = _Cells(self)
        self.setModel(self.cells)
        self.setAccessibleName("The first rows of the file")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectColumns)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setHighlightSections(False)

    @property
    def selected_columns(self) -> list[int]:
        return [index.column() for index in self.selectionModel().selectedColumns()]

    def show_preview(self, view: Preview) -> None:
        if (view.rows, view.columns) == (self.cells.view.rows, self.cells.view.columns):
            return
        self.cells.beginResetModel()
        self.cells.view = view
        self.cells.endResetModel()
        width = self.fontMetrics().horizontalAdvance
        for at in range(self.cells.columnCount()):
            texts = [row.cells[at] for row in view.rows[:_ROWS_MEASURED] if at < len(row.cells)]
            longest = max([*texts, self.cells.headerData(at, Qt.Orientation.Horizontal)], key=len)
            self.setColumnWidth(at, min(round(1.15 * width(longest[:40])) + 16, _WIDEST))
        # In a survey, the ratings may begin far to the right.
        rated = [at for at, column in enumerate(view.columns) if column.role in ("Rating", "Count", "Rank")]
        if rated and self.columnViewportPosition(rated[0]) > self.viewport().width() - _WIDEST:
            self.updateGeometries()
            self.horizontalScrollBar().setValue(self.horizontalHeader().sectionPosition(rated[0]))
