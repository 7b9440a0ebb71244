"""The menu bar, with the usual shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from ui import theme
from ui.dialogs.help import CARDS
from ui.widgets.text import without_shortcut

if TYPE_CHECKING:
    from ui.window import MainWindow

Keys = QKeySequence.StandardKey


def add_menus(window: "MainWindow") -> list[QAction]:
    """Gives the actions that need an open session."""
    files, bar = window.files, window.menuBar()
    file, edit, view, helping = (bar.addMenu(title) for title in ("&File", "&Edit", "&View", "&Help"))
    _add(file, "&Open…", files.choose, Keys.Open)
    _add(file, "Open a &Folder…", files.choose_folder)
    recent = file.addMenu("Open &Recent")
    recent.aboutToShow.connect(lambda: _fill_recent(recent, window))
    _add(file, "Open the Sa&mple", files.open_sample)
    file.addSeparator()
    with_session = [
        _add(file, "&Save", files.save, Keys.Save),
        _add(file, "Save &As…", files.save_as, "Ctrl+Shift+S"),
        _add(file, "&Export a Report…", window.exporter.start, "Ctrl+Shift+E"),
    ]
    file.addSeparator()
    _add(file, "&Quit", window.close, "Ctrl+Q")

    history = window.document.history
    undo, redo = history.createUndoAction(edit, "&Undo"), history.createRedoAction(edit, "&Redo")
    undo.setShortcuts(Keys.Undo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    edit.addActions([undo, redo])
    edit.addSeparator()
    with_session.append(_add(edit, "Reset Settings to &Defaults", window.reset_settings))

    for place, title in enumerate(window.pages):
        with_session.append(_add(view, f"&{title}", partial(window.go_to, title), f"Ctrl+{place + 1}"))
    view.addSeparator()
    with_session.append(_add(view, "&Run the Evaluation", window.run_evaluation, "F5"))
    _add(view, "&Stop the Running Work", window.status.cancel_all, "Ctrl+.")
    notes = window.notes.toggleViewAction()
    notes.setText("&Notes")
    notes.setShortcut(QKeySequence("Ctrl+Shift+N"))
    view.addAction(notes)
    themes = view.addMenu("&Theme")
    one_of = QActionGroup(themes)
    for choice in theme.CHOICES:
        action = one_of.addAction(_add(themes, f"&{choice}", partial(window.choose_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == window.preferences.text("theme", "System"))

    _add(helping, "&Manual", window.help.show_page, "F1")
    _add(helping, "Method &Cards", partial(window.help.show_page, CARDS))
    _add(helping, "&About Common Ground", window.show_about)
    return [*with_session, notes]


def _add(menu: QMenu, text: str, act: Callable[[], object], keys: Keys | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: act())
    return action


def _fill_recent(menu: QMenu, window: "MainWindow") -> None:
    menu.clear()
    paths = window.preferences.recent()
    for place, path in enumerate(paths):
        _add(menu, f"&{place + 1}  {without_shortcut(str(path))}", partial(window.files.open, [path]))
    menu.addSeparator()
    _add(menu, "&Clear the List", window.clear_recent).setEnabled(bool(paths))
