"""A widget's actions, and the menu that offers them at the place that was right-clicked."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractScrollArea, QMenu, QWidget

Fill = Callable[[QMenu, QPoint], object]


def add_action(widget: QWidget, text: str, act: Callable[[], object], *keys: str | QKeySequence.StandardKey) -> QAction:
    """Give the widget an action, whose keys work only while it has the focus."""
    action = widget.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.triggered.connect(lambda: act())
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return action


def offer_menu(view: QAbstractScrollArea, fill: Fill = lambda *_: None) -> None:
    """On a right click, show what `fill` adds and then the view's actions. Call this after adding those."""
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(lambda point: show_menu(view, point, fill))


def show_menu(view: QWidget, point: QPoint, fill: Fill = lambda *_: None) -> None:
    menu = QMenu(view)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu, point)
    menu.addSeparator()
    menu.addActions(view.actions())
    menu.popup((view.viewport() if isinstance(view, QAbstractScrollArea) else view).mapToGlobal(point))
