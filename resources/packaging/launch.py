"""Where the packaged application starts, and each of its worker processes."""

import multiprocessing
import os
import shutil
import sys
import tempfile

import resources
from main import main


def _provide_streams() -> None:
    """A windowed program on Windows has none, and libraries write to them regardless."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115


def _hide_own_libraries() -> None:
    """The viewer that opens an exported report must load the system's libraries and Qt plug-ins, not ours."""
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # Workers then find our libraries as this process did.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def launch() -> int:
    _provide_streams()
    multiprocessing.freeze_support()
    if sys.platform == "linux":
        _hide_own_libraries()
    # matplotlib wants a folder to write in. With a list of fonts there, it spends no seconds on the machine's own.
    with tempfile.TemporaryDirectory(prefix="commonground-", ignore_cleanup_errors=True) as folder:
        for font_list in resources.FOLDER.glob("fontlist-*.json"):
            shutil.copy(font_list, folder)
        os.environ["MPLCONFIGDIR"] = folder
        return main()


if __name__ == "__main__":
    sys.exit(launch())
