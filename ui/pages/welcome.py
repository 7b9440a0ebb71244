"""What shows before any data is open."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

import resources
from ui.files import Files
from ui.widgets.controls import Button, Navigation
from ui.widgets.layout import card, column, holder, row
from ui.widgets.text import Text, tooltip

_STEPS = (
    ("1  Data", "Open ratings: who rated what, and how highly."),
    ("2  Groups", "See who has the same taste, or bring your own groups."),
    ("3  Compare", "Set every method's list side by side, and tune it."),
    ("4  Evaluate", "Find which method does best on your data."),
    ("5  Decide", "Hand over the lists, or pick for the next meeting."),
)


class WelcomePage(QWidget):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self.open_button = Button("Open a rating file or session…", files.choose, primary=True)
        self.sample_button = Button("Try the sample", files.open_sample, "Made-up ratings of made-up films.")
        self.new_button = Button("New: type the ratings", files.new, "An empty grid of people and items.")
        self.club_button = Button("Try a lunch club", files.open_club, "Six made-up people who pick a place each week.")
        buttons = self.open_button, self.new_button, self.sample_button, self.club_button
        self.recent = Navigation("Recent files")
        for signal in (self.recent.itemClicked, self.recent.itemActivated):
            signal.connect(lambda item: files.open([Path(item.data(Qt.ItemDataRole.UserRole))]))
        self._recent_card = card(self.recent, heading="Recent")
        for button in buttons:
            button.setMinimumHeight(38)
        icon = QLabel()
        icon.setPixmap(QIcon(str(resources.ICON)).pixmap(72))
        words = column(Text("Common Ground", "title"), Text("Find what a group should be recommended.", "muted"), gap=0)
        steps = row(*((card(Text(text, "muted"), None, heading=title), 1) for title, text in _STEPS))
        hint = Text("Or drop files here: CSV and other text, Excel, JSON, MovieLens, or a survey export.", "muted")
        choices = column(row(*buttons, None), hint)
        middle = holder(column(row(icon, (words, 1), gap=16), steps, choices, self._recent_card, gap=22))
        middle.setFixedWidth(760)
        self.setLayout(column(None, row(None, middle, None), None, margin=12))
        self.setFocusProxy(self.open_button)

    def show_recent(self, paths: Sequence[Path]) -> None:
        self.recent.clear()
        for path in paths:
            item = self.recent.add(f"{path.name}   ·   {path.parent.name}")
            item.setData(Qt.ItemDataRole.UserRole, str(path))
            item.setToolTip(tooltip(str(path)))
        self._recent_card.setVisible(bool(paths))
        self.recent.setFixedHeight(max(self.recent.sizeHintForRow(0), 0) * min(len(paths), 5) + 4)
