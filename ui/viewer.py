"""Showing a file in the program that the system has for it."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

_SEARCH_PATHS = ("PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH")


def view(path: Path) -> None:
    """Open the file. On Windows the packaged application's DLLs are hidden, as the program would load them in error.

    They are hidden only for the moment, as we load some late. On Linux, `launch.py` hides them for good.
    """
    url = QUrl.fromLocalFile(path)
    if sys.platform == "win32" and (ours := getattr(sys, "_MEIPASS", None)):
        before = {name: os.environ[name] for name in _SEARCH_PATHS if name in os.environ}
        for name, folders in before.items():
            others = (folder for folder in folders.split(os.pathsep) if not Path(folder).is_relative_to(ours))
            os.environ[name] = os.pathsep.join(others)
        ctypes.windll.kernel32.SetDllDirectoryW(None)
        try:
            QDesktopServices.openUrl(url)
        finally:
            ctypes.windll.kernel32.SetDllDirectoryW(ours)
            os.environ.update(before)
    else:
        QDesktopServices.openUrl(url)
