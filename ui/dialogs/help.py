"""The manual and a card for each method, offline."""

import html
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

import resources
from core.aggregation import METHODS, Input, ScoreKind
from core.aggregation.method import Method
from ui import theme
from ui.widgets.controls import Navigation
from ui.widgets.layout import row

CARDS = "Method cards"
_PAGES = {
    "first-analysis.md": "Your first analysis",
    "files.md": "Files",
    "groups.md": "Groups",
    "methods.md": "Methods",
    CARDS: CARDS,
    "small-groups.md": "Small groups",
    "variety.md": "Variety",
    "evaluation.md": "Evaluation",
    "choices.md": "What groups chose",
    "deciding.md": "Deciding",
    "meetings.md": "Meetings",
    "replication.md": "Replication",
    "reports.md": "Reports",
    "sessions.md": "Sessions and keys",
    "command-line.md": "Command line",
    "research.md": "Research",
}
_SCORES = {
    ScoreKind.NUMBER: "Higher scores are better.",
    ScoreKind.LOGARITHM: "Higher scores are better.",
    ScoreKind.RATING: "Its score is a rating on your own scale.",
    ScoreKind.ORDER: "It gives an order, and no score.",
}
_INPUTS = {
    Input.CHOSEN: "It works on the ratings given, or on predicted ones if you switch those on.",
    Input.COMPLETE: "It always works on predicted ratings.",
    Input.EVERY_ITEM: "It can list items that no member has rated.",
    Input.CHOICES: "It needs to know what your groups have chosen.",
}
_PICTURE_WIDTH = 720


class _Reader(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """A screenshot of the manual, fitted to the page."""
        picture = QImage(str(resources.MANUAL / QUrl(name).path()))
        if picture.isNull():
            return None
        sharpness = self.devicePixelRatioF()
        width = min(round(_PICTURE_WIDTH * sharpness), picture.width())
        fitted = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(max(width / _PICTURE_WIDTH, 1))
        return fitted


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Common Ground Help")
        self.topics, self.page = Navigation("Topics", _PAGES.values()), _Reader(openLinks=False)
        self.topics.setFixedWidth(180)
        self.page.setAccessibleName("Page")
        self.page.document().setDocumentMargin(18)
        self.setLayout(row(self.topics, self.page, margin=10))
        self.resize(1010, 660)
        self.topics.currentRowChanged.connect(lambda place: self.show_page(list(_PAGES)[place]))
        self.page.anchorClicked.connect(self._follow)

    def show_page(self, name: str = next(iter(_PAGES))) -> None:
        with QSignalBlocker(self.topics):
            self.topics.setCurrentRow(list(_PAGES).index(name) if name in _PAGES else -1)
        if name == CARDS:
            self.page.setHtml("".join(["<h1>Method cards</h1>", *map(_card, METHODS)]))
        else:
            self.page.setMarkdown((resources.MANUAL / name).read_text(encoding="utf-8"))
            _loosen(self.page.document())
        self.show()
        self.raise_()

    def _follow(self, link: QUrl) -> None:
        name = Path(link.path()).name
        if link.isRelative() and name and (resources.MANUAL / name).is_file():
            self.show_page(name)


def _card(method: Method) -> str:
    details = f"{_SCORES[method.score_kind]} {_INPUTS[method.input]}"
    return (
        f'<table width="100%" cellpadding="10" bgcolor="{theme.colours().window}" style="margin-bottom: 8px"><tr><td>'
        f"<b>{html.escape(method.name)}</b> ({method.key})<br>{html.escape(method.explanation)}<br>"
        f'<span style="color: {theme.colours().muted}">{details}</span></td></tr></table>'
    )


def _loosen(document: QTextDocument) -> None:
    """Add space and lighten the tables' borders, as Qt's Markdown comes cramped."""
    for block in map(document.findBlockByNumber, range(document.blockCount())):
        if (heading := block.blockFormat()).headingLevel() > 1:
            heading.setTopMargin(18)
            QTextCursor(block).setBlockFormat(heading)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            style = frame.format()
            style.setCellPadding(5)
            style.setBorderCollapse(True)
            style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            style.setBorderBrush(QColor(theme.colours().line))
            style.setBottomMargin(10)
            frame.setFormat(style)
