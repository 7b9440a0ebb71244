"""Starting the window."""

import logging
import signal
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase

from core import __version__
from core.files import own_folder
from core.reports.fonts import font_files
from core.wildcards import expanded
from ui.dialogs.crash import LOG_NAME
from ui.file_requests import Application
from ui.jobs import Workers
from ui.preferences import Preferences
from ui.self_test import screenshots_folder, self_test
from ui.theme import apply_theme
from ui.window import MainWindow

_LOG_BYTES = 1_000_000


def run_window(arguments: Sequence[str]) -> int:
    application = Application(expanded(map(Path, arguments)))
    application.setApplicationName("Common Ground")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("commonground")
    load_fonts()
    # Python would only notice Ctrl+C at the next event. The autosave covers what is unsaved.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    workers = Workers(application)
    try:
        if "--self-test" in arguments:
            screenshots = screenshots_folder(arguments)
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                return self_test(_show_window(workers, Path(folder)), Path(folder), screenshots)
        _log_to(own_folder())
        window = _show_window(workers, own_folder())
        window.crash.catch_errors()
        QTimer.singleShot(0, window, lambda: _begin(window, application))
        return application.exec()
    finally:
        workers.shut_down()


def load_fonts() -> None:
    """Load the bundled fonts, so that titles in any script show on a machine that lacks fonts for them."""
    for path in font_files():
        QFontDatabase.addApplicationFont(str(path))


def _show_window(workers: Workers, folder: Path) -> MainWindow:
    preferences = Preferences(folder)
    # The theme comes second: under a style sheet, building the window takes a tenth of a second longer.
    window = MainWindow(workers, preferences)
    apply_theme(preferences.text("theme", "System"))
    window.show()
    return window


def _begin(window: MainWindow, application: Application) -> None:
    window.workers.exploring.warm_up()
    window.workers.drawing.warm_up()
    window.files.clear_drafts()
    is_restoring = window.files.offer_recovery()
    paths = application.take_requests()
    if not is_restoring:
        window.files.open(paths)
    application.send_later_requests_to(window.files.open)


def _log_to(folder: Path) -> None:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(folder / LOG_NAME, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s")
