"""Lists side by side: a column each, with the first pinned at the left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from core.data import Dataset
from core.deciding.comparison import Measured
from core.metrics import metric_for
from core.views.lists import score_caption, side_by_side_table
from core.words import joined
from ui import theme
from ui.pages.compare.headers import CAPTION, PAD, CaptionedHeader, small
from ui.widgets.context_menu import add_action, offer_menu, show_menu
from ui.widgets.table import LEFT, RIGHT, ROOT, Index, Role, copy_table
from ui.widgets.text import tooltip

ADVISED = " (advised)"
_LETTERS_IN_A_COLUMN = 19
_ENOUGH_COLUMNS = 5  # past this, spare width goes to longer titles
_WHOLE_TITLES = 3  # the columns widen for most of the titles in so many first places
_FEWEST_COLUMNS = 4  # that stay in view when they do


@dataclass(frozen=True)
class ListColumn:
    title: str
    explanation: str
    measured: Measured
    marks: dict[int, str] = field(default_factory=dict)  # by item: a word such as "new"
    shows_diversity: bool = True
    shows_popularity: bool = False

    @cached_property
    def footer(self) -> str:
        measured, lines = self.measured, []
        if self.shows_diversity and (measured.is_pending or not math.isnan(measured.diversity)):
            figure = "…" if measured.is_pending else f"{measured.diversity:.2f} out of 1"
            lines.append(f"{metric_for('diversity').plain_name}: {figure}")
        if self.shows_popularity and measured.popularity >= 0:
            lines.append(f"Known to {measured.popularity:,.0f} people, on average")
        return joined(*lines, *measured.made.remarks(), separator="\n")


class _ListsModel(QAbstractTableModel):
    """A row for each rank, and a last one for what is said about each list."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: Sequence[ListColumn] = ()
        self.dataset: Dataset  # set with the first columns
        self.members = self.ranks = 0
        self.marked: int | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.ranks + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def item(self, index: Index) -> int | None:
        item_list = self.columns[index.column()].measured.made
        return int(item_list.items[index.row()]) if index.row() < len(item_list) else None

    def figures(self, index: Index) -> tuple[str, str]:
        """An entry's raters, and its score."""
        measured = self.columns[index.column()].measured
        score = measured.made.score_text(index.row())
        raters = f"{measured.made.raters[index.row()]:,} of {self.members:,} {self.dataset.ratings.words.rated}"
        if measured.made.items[index.row()] in measured.made.pinned:
            return raters, "Pinned"
        return raters, score

    def footer(self, index: Index) -> str:
        """The list's footer, if this is the row after its last entry, so that a short list says why it ends."""
        column = self.columns[index.column()]
        return column.footer if index.row() == len(column.measured.made) else ""

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if (item := self.item(index)) is None:
            text = self.footer(index)
        else:
            raters, score = self.figures(index)
            column = self.columns[index.column()]
            score_line = (
                score
                if not score or score[0].isalpha()
                else f"{score} ({score_caption(column.measured, self.dataset.ratings.words)})"
            )
            title = f"{index.row() + 1}. {self.dataset.name_of(item)}"
            text = joined(title, raters, score_line, column.marks.get(item), separator="\n")
        return tooltip(text) if role == Role.ToolTipRole else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is not Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.ToolTipRole:
            predicted = "This list rests on predictions." if column.measured.is_predicted else ""
            return tooltip(joined(column.title, column.explanation, predicted, separator="\n"))
        return (
            score_caption(column.measured, self.dataset.ratings.words)
            if role == CAPTION
            else column.title
            if role == Role.DisplayRole
            else None
        )


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, model: _ListsModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, model, box = theme.colours(), self._model, option.rect
        item = model.item(index)
        painter.save()
        if item is not None:
            stripe = colours.stripe if index.row() % 2 else colours.card
            painter.fillRect(box, QColor(colours.selected if item == model.marked else stripe))
            self._paint_entry(painter, option, index, item)
        else:
            painter.setFont(small(option.font))
            painter.setPen(QColor(colours.muted))
            painter.drawText(box.adjusted(PAD, 5, -PAD, 0), Qt.TextFlag.TextWordWrap, model.footer(index))
        painter.setPen(QColor(colours.line))
        painter.drawLine(box.topRight(), box.bottomRight())
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(colours.accent))
            painter.drawRect(box.adjusted(0, 0, -2, -1))
        painter.restore()

    def _paint_entry(self, painter: QPainter, option: QStyleOptionViewItem, index: Index, item: int) -> None:
        colours, model, metrics = theme.colours(), self._model, option.fontMetrics
        indent = 0 if index.column() else _indent(metrics, model.ranks)
        top = option.rect.center().y() - (_line(metrics) + metrics.height()) // 2 + 1
        left, width = option.rect.left() + indent + PAD, option.rect.width() - indent - 2 * PAD
        first = QRect(left, top, width, metrics.height())
        second = first.translated(0, _line(metrics))
        mark = model.columns[index.column()].marks.get(item, "")
        room = first.width() - (metrics.horizontalAdvance(mark) + PAD if mark else 0)
        painter.setFont(option.font)
        painter.setPen(QColor(colours.text))
        title = _title(model.dataset, item)
        painter.drawText(first, LEFT, metrics.elidedText(title, Qt.TextElideMode.ElideRight, room))
        painter.setPen(QColor(colours.accent))
        painter.drawText(first, RIGHT, mark)
        painter.setPen(QColor(colours.muted))
        if indent:
            painter.drawText(QRect(option.rect.left(), top, indent + 2, metrics.height()), RIGHT, str(index.row() + 1))
        painter.setFont(small(option.font))
        for text, side in zip(model.figures(index), (LEFT, RIGHT), strict=True):
            painter.drawText(second, side, text)


def _line(metrics: QFontMetrics) -> int:
    """The step between an entry's two lines. Some fonts ask for so much that ten entries would not fit."""
    return min(metrics.height(), round(1.7 * metrics.capHeight()))


def _indent(metrics: QFontMetrics, ranks: int) -> int:
    """The room for the ranks, which only the pinned column shows."""
    return metrics.horizontalAdvance("0" * max(len(str(ranks)), 2)) + 4


def _title(dataset: Dataset, item: int) -> str:
    return " ".join(dataset.name_of(item)[:200].split())


def _lengths(columns: Sequence[ListColumn]) -> list[int]:
    return [len(column.measured.made) for column in columns]


class ListsView(QWidget):
    picked = Signal(int, str)  # an item, and the entrant in whose list it was picked
    item_menu_asked = Signal(QMenu, int)
    column_menu_asked = Signal(QMenu, str)
    moved = Signal(str, int)  # an entrant, and its column's new place

    def __init__(self, name: str) -> None:
        super().__init__()
        self._model = _ListsModel(self)
        self.pinned, self.others = self._table(f"{name}: the first"), self._table(f"{name}: the others")
        self.pinned.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pinned.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for table, other in ((self.pinned, self.others), (self.others, self.pinned)):
            table.verticalScrollBar().valueChanged.connect(other.verticalScrollBar().setValue)
        self.setMinimumSize(300, 150)
        self.setFocusProxy(self.pinned)

    @property
    def columns(self) -> Sequence[ListColumn]:
        return self._model.columns

    def show_lists(self, columns: Sequence[ListColumn], dataset: Dataset, members: int) -> None:
        model = self._model
        is_reshaped = _lengths(columns) != _lengths(model.columns)
        # During a drag only the pinned list is new, and a frame has no time to paint the others again.
        are_others_same = columns[1:] == model.columns[1:] and not is_reshaped
        if is_reshaped:
            model.beginResetModel()
        model.columns, model.dataset, model.members = columns, dataset, members
        model.ranks = max(_lengths(columns), default=0)
        if is_reshaped:
            model.endResetModel()
        if not are_others_same:
            self._arrange()
            self.others.horizontalHeader().viewport().update()
            self.others.viewport().update()
        self.pinned.horizontalHeader().viewport().update()
        self.pinned.viewport().update()

    def let_columns_be_arranged(self) -> None:
        """Let a heading be dragged, and let a click on it open its menu."""
        for table in (self.pinned, self.others):
            header = table.horizontalHeader()
            header.setSectionsClickable(True)
            header.setHighlightSections(False)
            header.sectionClicked.connect(partial(self._show_column_menu, header))
            offer_menu(header, partial(self._fill_column_menu, header))
        self.others.horizontalHeader().setSectionsMovable(True)
        self.others.horizontalHeader().sectionMoved.connect(self._on_move)

    def bring_into_view(self, key: str) -> None:
        if key in (keys := self._keys)[1:]:
            row = max(self.others.rowAt(0), 0)
            self.others.scrollTo(self._model.index(row, keys.index(key)))

    @property
    def _keys(self) -> list[str]:
        return [column.measured.made.entrant.key for column in self._model.columns]

    def _fill_menu(self, menu: QMenu, index: QModelIndex) -> None:
        if index.isValid():
            if (item := self._model.item(index)) is not None:
                self.item_menu_asked.emit(menu, item)
            menu.addSeparator()
            self.column_menu_asked.emit(menu, self._keys[index.column()])

    def _fill_column_menu(self, header: QHeaderView, menu: QMenu, point: QPoint) -> None:
        if (section := header.logicalIndexAt(point)) >= 0:
            self.column_menu_asked.emit(menu, self._keys[section])

    def _show_column_menu(self, header: QHeaderView, section: int) -> None:
        point = QPoint(max(header.sectionViewportPosition(section), 0) + 1, header.height())
        show_menu(header, point, partial(self._fill_column_menu, header))

    def _on_move(self, section: int, start: int, end: int) -> None:
        # The session keeps the order, so the header goes back to showing the columns as they come.
        header = self.others.horizontalHeader()
        with QSignalBlocker(header):
            header.moveSection(end, start)
        self.moved.emit(self._keys[section], end)

    def mark(self, item: int | None) -> None:
        if item != self._model.marked:
            self._model.marked = item
            self.pinned.viewport().update()
            self.others.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _table(self, name: str) -> QTableView:
        table = QTableView(self)
        table.setHorizontalHeader(CaptionedHeader())
        table.setModel(self._model)
        table.setItemDelegate(_EntryPainter(self._model))
        table.setAccessibleName(name)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.setShowGrid(False)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        header = table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(False)
        table.clicked.connect(self._on_pick)
        table.selectionModel().currentChanged.connect(self._on_pick)
        add_action(table, "Copy the lists with headers", self._copy, QKeySequence.StandardKey.Copy)
        offer_menu(table, lambda menu, point: self._fill_menu(menu, table.indexAt(point)))
        return table

    def _arrange(self) -> None:
        model = self._model
        indent = _indent(self.fontMetrics(), model.ranks)
        room = self.width() - self.others.verticalScrollBar().sizeHint().width() - indent
        fitting = room // max(
            self.fontMetrics().horizontalAdvance("n" * _LETTERS_IN_A_COLUMN), self._width_for_figures()
        )
        if fitting > _ENOUGH_COLUMNS:
            fitting -= 1
        line = _line(self.fontMetrics())
        height = min(max((self.height() - 8 * line) // max(model.ranks, 1), 2 * line + 4), 4 * line)
        width = room // max(min(fitting, len(model.columns)), 2)
        width = max(width, min(self._width_for_titles(), room // _FEWEST_COLUMNS))
        scrolls, policy = width * len(model.columns) > room, Qt.ScrollBarPolicy
        bar = self.others.horizontalScrollBar().sizeHint().height() if scrolls else 0
        self.others.setHorizontalScrollBarPolicy(policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff)
        self.pinned.setGeometry(0, 0, indent + width, self.height() - bar)
        self.others.setGeometry(indent + width, 0, self.width() - indent - width, self.height())
        self.others.setVisible(len(model.columns) > 1)
        for table in (self.pinned, self.others):
            table.horizontalHeader().setDefaultSectionSize(indent + width if table is self.pinned else width)
            for position in range(len(model.columns)):
                table.setColumnHidden(position, (position == 0) != (table is self.pinned))
            table.clearSpans()
            for position, column in enumerate(model.columns):
                if (length := len(column.measured.made)) < model.ranks:
                    table.setSpan(length, position, model.ranks + 1 - length, 1)
            table.verticalHeader().setDefaultSectionSize(height)
            table.setRowHeight(0, height)
            table.setRowHeight(model.ranks, self._footer_height(width))

    def _width_for_titles(self) -> int:
        model, metrics = self._model, self.fontMetrics()
        firsts = (item for column in model.columns for item in column.measured.made.items[:_WHOLE_TITLES].tolist())
        widths = sorted(metrics.horizontalAdvance(_title(model.dataset, item)) for item in firsts) or [0]
        return widths[3 * len(widths) // 4] + 2 * PAD + 2

    def _width_for_figures(self) -> int:
        model, metrics = self._model, QFontMetrics(small(self.font()))
        firsts = (model.index(0, place) for place, length in enumerate(_lengths(model.columns)) if length)
        return (
            max((metrics.horizontalAdvance("   ".join(model.figures(first))) for first in firsts), default=0) + 2 * PAD
        )

    def _footer_height(self, width: int) -> int:
        box, metrics = QRect(0, 0, width - 2 * PAD, 1000), QFontMetrics(small(self.font()))
        footers = (column.footer for column in self._model.columns if len(column.measured.made) == self._model.ranks)
        heights = (metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, footer).height() for footer in footers)
        return max([2 * metrics.height(), *heights]) + 12

    def _on_pick(self, index: QModelIndex) -> None:
        if index.isValid() and (item := self._model.item(index)) is not None:
            self.picked.emit(item, self._keys[index.column()])

    def _copy(self) -> None:
        lists = [(column.title.removesuffix(ADVISED), column.measured.made) for column in self._model.columns]
        copy_table(side_by_side_table(self._model.dataset, lists), self)
