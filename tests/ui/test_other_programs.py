"""The programs that we start, and those that ask us to open a file."""

import ctypes
import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QDesktopServices

from tests.support import ROOT
from ui.viewer import view

# A process has only one application, so ours needs a process of its own.
FINDER = """
from pathlib import Path
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog
from ui.application import Application

def double_click(*names):
    for name in names:
        application.sendEvent(application, QFileOpenEvent(str(Path(name).absolute())))

def opened(paths):
    print(*(path.name for path in paths))
    application.exit()

application = Application([Path("argument")])
double_click("argument", "early")
opened(application.take_requests())
application.open_files = opened
double_click("one", "two")
application.exec()
dialog = QDialog(modal=True)
dialog.show()
double_click("patient")
QTest.qWait(300)
print("answered")
dialog.hide()
application.exec()
"""


def test_files_from_the_finder_open_together_and_wait_for_a_dialog():
    said = subprocess.check_output([sys.executable, "-c", FINDER], cwd=ROOT, text=True, timeout=120)
    assert said.splitlines() == ["argument early", "one two", "answered", "patient"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a DLL directory")
def test_the_viewer_does_not_inherit_our_dlls(tmp_path, monkeypatch):
    def search_paths():
        ctypes.windll.kernel32.GetDllDirectoryW(1000, folder := ctypes.create_unicode_buffer(1000))
        return folder.value, os.environ["PATH"], os.environ["QT_PLUGIN_PATH"]

    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path), raising=False)
    monkeypatch.setenv("PATH", rf"{tmp_path};{tmp_path}\PySide6;C:\theirs")
    monkeypatch.setenv("QT_PLUGIN_PATH", rf"{tmp_path}\PySide6\plugins")
    seen = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: seen.append(search_paths()))
    ctypes.windll.kernel32.SetDllDirectoryW(str(tmp_path))
    try:
        before = search_paths()
        view(tmp_path / "report.pdf")
        assert seen == [("", r"C:\theirs", "")]
        assert search_paths() == before
    finally:
        ctypes.windll.kernel32.SetDllDirectoryW(None)
