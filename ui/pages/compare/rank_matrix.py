"""Every listed item against every method, on one screen."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor

from core.data import Dataset
from core.lists import ItemList
from core.views.lists import rank_matrix
from ui import theme
from ui.widgets.table import Role, TableView

_DEEPEST_SHADE = 0.5


class RankMatrix(TableView):
    picked = Signal(int, str)

    def __init__(self) -> None:
        super().__init__("Rank matrix", widest=52)
        self._items: list[int] = []
        self._keys: list[str] = []
        self._longest = 1
        self.setAlternatingRowColors(False)
        self.setShowGrid(True)
        self.cells.styler = self._style
        self.cells.centred = True
        self.chosen.connect(self._pick)

    def show_lists(self, dataset: Dataset, lists: Mapping[str, ItemList]) -> None:
        table, self._items = rank_matrix(dataset, lists)
        self._keys, self._longest = list(lists), max(map(len, lists.values()))
        self.show_table(table)

    def mark(self, item: int | None) -> None:
        self.show_current(self._items.index(item) if item in self._items else None)

    def _pick(self, place: int) -> None:
        self.picked.emit(self._items[place], self._keys[max(self.currentIndex().column() - 1, 0)])

    def _style(self, place: int, column: int, role: int) -> Any:
        if role != Role.BackgroundRole or not isinstance(rank := self.table.rows[place][column], int):
            return None
        shade = QColor(theme.colours().accent)
        shade.setAlphaF(_DEEPEST_SHADE * (1.15 - rank / self._longest))
        return shade
