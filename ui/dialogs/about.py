"""The version, the credits, and the licences of what is inside."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QPlainTextEdit, QWidget

import resources
from core import __version__
from resources.licences import licences
from ui.widgets.controls import Button
from ui.widgets.layout import column, row
from ui.widgets.text import Text

_CREDITS = (
    "Upward Leveling is by Seo, Kim, Lee and Baik (2018). The measures beyond accuracy follow the survey by Han and "
    "Yamana (2017). Common Ground makes no network requests: your data stays on this computer."
)


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Common Ground")
        texts = licences()
        icon = QLabel()
        icon.setPixmap(QIcon(str(resources.ICON)).pixmap(56))
        self.parts, self.licence = QListWidget(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.parts.setAccessibleName("What is inside")
        self.licence.setAccessibleName("Licence")
        self.parts.addItems(list(texts))
        self.parts.currentTextChanged.connect(lambda name: self.licence.setPlainText(texts[name]))
        self.parts.setCurrentRow(0)
        words = column(Text(f"Common Ground {__version__}", "figure"), Text(_CREDITS, "muted"), gap=2)
        body = row((self.parts, 2), (self.licence, 5))
        close = row(None, Button("Close", self.accept, primary=True))
        self.setLayout(column(row(icon, (words, 1), gap=14), Text("Licences", "heading"), (body, 1), close, margin=14))
        self.resize(860, 560)
