"""A list in which a click anywhere on a row, or Space, ticks it or clears it."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from core.text import one_line
from ui.widgets.text import tooltip


class Ticks(QListWidget):
    toggled = Signal(str, bool)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.entries: list[tuple[str, str]] = []
        self.setAccessibleName(name)
        self.setSpacing(2)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._toggle)

    def show_entries(self, entries: Sequence[tuple[str, str]], cleared: Collection[str]) -> None:
        """Show entries, each a key and its text. All are ticked except those whose keys are in `cleared`."""
        shown, self.entries = self.entries, list(entries)
        while self.count() > len(entries):
            self.takeItem(self.count() - 1)
        for place, (key, text) in enumerate(entries):
            item = self.item(place) if place < self.count() else QListWidgetItem(self)
            if place >= len(shown) or shown[place] != (key, text):
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                item.setText(one_line(text))
                item.setToolTip(tooltip(text if key in text else f"{key}\n{text}"))
            item.setCheckState(Qt.CheckState.Unchecked if key in cleared else Qt.CheckState.Checked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentRow() >= 0:
            self._toggle(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _toggle(self, item: QListWidgetItem) -> None:
        is_ticked = item.checkState() is Qt.CheckState.Unchecked
        item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.toggled.emit(self.entries[self.row(item)][0], is_ticked)
