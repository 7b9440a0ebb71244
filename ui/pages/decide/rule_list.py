"""Every rule with what it does, and a box to switch it off."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from core.rules import Rule
from core.rules.review import described
from core.words import count_of
from ui.document import Document
from ui.rule_keeper import RuleKeeper
from ui.widgets.controls import Button
from ui.widgets.layout import column, row
from ui.widgets.text import Text, tooltip

_MOST_DOUBTS = 30  # in a tooltip


class RuleList(QWidget):
    def __init__(self, document: Document, keeper: RuleKeeper) -> None:
        super().__init__()
        self._document, self._keeper = document, keeper
        self._rules: list[Rule] = []
        self.boxes = QListWidget()
        self.boxes.setWordWrap(True)
        self.boxes.setSpacing(4)
        self.boxes.setAccessibleName("Rules")
        self.boxes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.remove = Button("Delete the rule", lambda: keeper.remove(self._rules[self.boxes.currentRow()]))
        hint = Text("Rules hold on every page and in every export. Clear a tick to switch one off.", "muted")
        self.setLayout(column((self.boxes, 1), row((hint, 1), self.remove), margin=6))
        self.boxes.itemChanged.connect(self._switch)
        self.boxes.currentRowChanged.connect(lambda place: self.remove.setEnabled(place >= 0))
        keeper.reviewed.connect(self.refresh)

    def refresh(self) -> None:
        session = self._document.session
        self._rules = list(session.rules)
        with QSignalBlocker(self.boxes):
            while self.boxes.count() > len(self._rules):
                self.boxes.takeItem(self.boxes.count() - 1)
            for place, rule in enumerate(self._rules):
                item = self.boxes.item(place) if place < self.boxes.count() else QListWidgetItem(self.boxes)
                effect, doubts = (own.effect, own.doubts) if (own := self._keeper.review_of(rule)) else ("", ())
                more = f" Point here for {count_of(len(doubts) - 1, 'more note')}." * (len(doubts) > 1)
                item.setText(
                    "\n".join(filter(None, (described(session.dataset, rule), effect, "".join(doubts[:1]) + more)))
                )
                item.setToolTip(tooltip("\n".join(doubts[:_MOST_DOUBTS])))
                item.setCheckState(Qt.CheckState.Checked if rule.is_on else Qt.CheckState.Unchecked)
        self.remove.setEnabled(self.boxes.currentRow() >= 0)

    def _switch(self, item: QListWidgetItem) -> None:
        self._keeper.switch(self._rules[self.boxes.row(item)], item.checkState() is Qt.CheckState.Checked)
