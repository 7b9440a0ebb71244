"""The members' ratings of one list's items."""

from typing import Any

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from core.data import Dataset
from core.views.satisfaction import Satisfaction
from ui import theme
from ui.widgets.controls import Dropdown
from ui.widgets.layout import column, labelled, row
from ui.widgets.table import Role, TableView
from ui.widgets.text import Text

_COLUMNS_BEFORE_ITEMS = 3


class WhoGetsWhat(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._grid: Satisfaction | None = None
        self.method = Dropdown()
        self.note = Text("", "muted")
        self.table = TableView("Who gets what", stretch=None, widest=66)
        self.table.setAlternatingRowColors(False)
        self.table.setShowGrid(True)
        self.table.wrap_headers(lines=3)
        self.table.cells.styler = self._style
        self.table.cells.centred = True
        self.setLayout(column(row(labelled("List", self.method), (self.note, 1), gap=14, margin=8), self.table, gap=0))

    def show_grid(self, dataset: Dataset, grid: Satisfaction) -> None:
        self._grid = grid
        self.table.show_table(grid.table(dataset))
        self.note.setText(f"{grid.note} Blue is liked; orange is misery.")

    def _style(self, place: int, column: int, role: int) -> Any:
        if self._grid is None or column < _COLUMNS_BEFORE_ITEMS:
            return None
        cell = place, column - _COLUMNS_BEFORE_ITEMS
        is_predicted = self._grid.is_predicted[cell]
        if role == Role.FontRole:
            font = self.font()
            font.setItalic(bool(is_predicted))
            return font
        if role == Role.BackgroundRole and (self._grid.is_liked[cell] or self._grid.is_misery[cell]):
            shade = QColor(theme.colours().parts[0 if self._grid.is_liked[cell] else 1])
            shade.setAlphaF(0.16 if is_predicted else 0.36)
            return shade
        return None
