"""A menu for the place that was right-clicked."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QMenu

Fill = Callable[[QMenu, QPoint], object]


def offer_menu(view: QAbstractScrollArea, fill: Fill = lambda *_: None) -> None:
    """The view's own actions, such as copying, come last."""
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(lambda point: show_menu(view, point, fill))


def show_menu(view: QAbstractScrollArea, point: QPoint, fill: Fill) -> None:
    menu = QMenu(view)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu, point)
    menu.addSeparator()
    menu.addActions(view.actions())
    menu.popup(view.viewport().mapToGlobal(point))
