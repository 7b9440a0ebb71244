"""Starting the window."""

import logging
import signal
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent, QFontDatabase
from PySide6.QtWidgets import QApplication

from core import __version__
from core.files import own_folder
from core.reports.fonts import font_files
from core.wildcards import expanded
from ui.dialogs.crash import LOG_NAME
from ui.jobs import Workers
from ui.preferences import Preferences
from ui.self_test import screenshots_folder, self_test
from ui.window import MainWindow

_LOG_BYTES = 1_000_000
_GATHERING_MS = 100


class Application(QApplication):
    """The application gathers the files to open: by arguments or, on macOS, by events from the Finder."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._requested = list(paths)
        super().__init__(sys.argv[:1])
        self.open_files: Callable[[list[Path]], None] | None = None  # later requests wait until this is set
        # Files that are opened together come one by one.
        self._gathering = QTimer(self, singleShot=True, interval=_GATHERING_MS)
        self._gathering.timeout.connect(self._hand_over)

    def take_requests(self) -> list[Path]:
        paths, self._requested = self._requested, []
        # On macOS, an argument may come again as an event.
        return list(dict.fromkeys(path.absolute() for path in paths))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        self._requested.append(Path(event.file()))
        self._gathering.start()
        return True

    def _hand_over(self) -> None:
        # The work must not change under a dialog that is about it.
        if self.open_files is None or self.activeModalWidget():
            self._gathering.start()
        elif paths := self.take_requests():
            self.open_files(paths)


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
    # The theme comes second: under a style sheet, building the window takes a tenth of a second longer.
    window = MainWindow(workers, Preferences(folder))
    window.show_theme()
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
    application.open_files = window.files.open


def _log_to(folder: Path) -> None:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(folder / LOG_NAME, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s")
