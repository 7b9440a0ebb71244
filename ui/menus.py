"""The menu bar, with the usual shortcuts."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoStack
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from ui import theme
from ui.dialogs.about import AboutDialog
from ui.dialogs.help import CARDS, HelpWindow
from ui.dialogs.prompts import temporary
from ui.files import Files
from ui.preferences import Preferences
from ui.refreshing import Refresher
from ui.widgets.editors import commit_typing
from ui.widgets.text import without_shortcut

Keys = QKeySequence.StandardKey
Act = Callable[[], object]


def add_menus(
    window: QMainWindow,
    *,
    files: Files,
    refresher: Refresher,
    preferences: Preferences,
    history: QUndoStack,
    manual: HelpWindow,
    pages: Mapping[str, Act],
    notes: QAction,
    add_choices: Act,
    export: Act,
    reset_settings: Act,
    run_evaluation: Act,
    cancel: Act,
) -> tuple[list[QAction], list[QAction]]:
    """Fill the menu bar. Return the actions that need an open session, and those that need ratings in it too."""
    bar = window.menuBar()
    file, edit, view, helping = (bar.addMenu(title) for title in ("&File", "&Edit", "&View", "&Help"))
    _add(file, "Ne&w", files.new, Keys.New)
    _add(file, "&Open…", files.choose, Keys.Open)
    _add(file, "Open a &Folder…", files.choose_folder)
    recent = file.addMenu("Open &Recent")
    recent.aboutToShow.connect(lambda: _fill_recent(recent, files, preferences))
    _add(file, "Open the Sa&mple", files.open_sample)
    _add(file, "Open the Sample Lunch &Club", files.open_club)
    file.addSeparator()
    with_session = [
        _add(file, "Refresh the Ra&tings", refresher.refresh),
        _add(file, "Refresh from a &Newer File…", refresher.choose_files),
        _add(file, "Refresh from a Newer Fo&lder…", refresher.choose_folder),
        file.addSeparator(),
        _add(file, "&Save", files.save, Keys.Save),
        _add(file, "Save &As…", files.save_as, "Ctrl+Shift+S"),
    ]
    with_ratings = [
        _add(file, "Add What &Groups Chose…", add_choices),
        _add(file, "&Export…", export, "Ctrl+Shift+E"),
    ]
    file.addSeparator()
    _add(file, "&Quit", window.close, "Ctrl+Q")

    undo, redo = history.createUndoAction(edit, "&Undo"), history.createRedoAction(edit, "&Redo")
    undo.setShortcuts(Keys.Undo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    for action, act in ((undo, history.undo), (redo, history.redo)):
        action.triggered.disconnect()
        _connect(action, act, edit)
    edit.addActions([undo, redo])
    edit.addSeparator()
    with_ratings.append(_add(edit, "Reset Settings to &Defaults", reset_settings))

    for place, (title, go) in enumerate(pages.items()):
        with_ratings.append(_add(view, f"&{title}", go, f"Ctrl+{place + 1}"))
    view.addSeparator()
    with_ratings.append(_add(view, "&Run the Evaluation", run_evaluation, "F5"))
    _add(view, "&Stop the Running Work", cancel, "Ctrl+.")
    notes.setText("&Notes")
    notes.setShortcut(QKeySequence("Ctrl+Shift+N"))
    view.addAction(notes)
    themes = view.addMenu("&Theme")
    one_of = QActionGroup(themes)
    for choice in theme.CHOICES:
        action = one_of.addAction(_add(themes, f"&{choice}", partial(_choose_theme, preferences, choice)))
        action.setCheckable(True)
        action.setChecked(choice == preferences.text("theme", "System"))

    _add(helping, "&Manual", manual.show_page, "F1")
    _add(helping, "Method &Cards", partial(manual.show_page, CARDS))
    _add(helping, "&About Common Ground", partial(_show_about, window))
    return [*with_session, notes], with_ratings


def _add(menu: QMenu, text: str, act: Act, keys: Keys | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    _connect(action, act, menu)
    return action


def _connect(action: QAction, act: Act, menu: QMenu) -> None:
    """Neither a menu nor a shortcut takes the focus from an open editor, so the command commits it."""
    bar: QWidget | None = menu
    while isinstance(bar, QMenu):
        bar = bar.parentWidget()
    assert bar is not None

    def run() -> None:
        commit_typing(bar)
        if action.isEnabled():
            act()

    action.triggered.connect(run)


def _fill_recent(menu: QMenu, files: Files, preferences: Preferences) -> None:
    menu.clear()
    paths = preferences.recent()
    for place, path in enumerate(paths):
        _add(menu, f"&{place + 1}  {without_shortcut(str(path))}", partial(files.open, [path]))
    menu.addSeparator()
    _add(menu, "&Clear the List", files.clear_recent).setEnabled(bool(paths))


def _choose_theme(preferences: Preferences, choice: str) -> None:
    preferences.keep("theme", choice)
    theme.apply_theme(choice)


def _show_about(window: QMainWindow) -> None:
    with temporary(AboutDialog(window)) as dialog:
        dialog.exec()
