"""Saving off the interface thread, and autosaves that outlive a crash."""

import json
import logging
import shutil
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEventLoop, QLockFile, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from core.errors import InputError
from core.session import SUFFIX, Session, save
from ui.document import Document
from ui.jobs import pause

_AUTOSAVE_AFTER_MS = 2000
# A large session is autosaved less often, so that at most this share of the time goes on it.
_SHARE_OF_TIME = 0.1
_log = logging.getLogger(__name__)


class Slot:
    """One autosave. The running copy that it belongs to holds its lock, which a crash lets go of."""

    def __init__(self, folder: Path, name: str) -> None:
        self.path = folder / name / f"autosave{SUFFIX}"
        self._origin = self.path.with_name("origin.txt")
        self._lock = QLockFile(str(folder / f"{name}.lock"))
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def origin(self) -> tuple[str, Path | None, str]:
        """The work's title, the file that it was last saved to, and that file's stamp at the time."""
        with suppress(OSError, ValueError):
            title, path, *stamp = json.loads(self._origin.read_bytes())
            return title, path and Path(path), "".join(stamp)
        return "an unnamed session", None, ""

    def write(self, session: Session, own_folder: Path, title: str, path: Path | None, stamp: str) -> None:
        self.path.parent.mkdir(mode=0o700, exist_ok=True)
        self._origin.write_text(json.dumps([title, path and str(path), stamp]))
        save(session, self.path, own_folder)

    def empty(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


class Keeper(QObject):
    """The writer of saves and autosaves. It uses one thread and no worker, so it works whatever else has failed."""

    autosave_failed = Signal(str)
    _saved = Signal(object)
    _autosaved = Signal(object)

    def __init__(self, document: Document, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._folder = document, folder / "autosaves"
        self._writer = ThreadPoolExecutor(1)
        self._autosaving: Future[float] | None = None
        self._kept: Session | None = None  # the session that the autosave holds
        self._is_closed = False
        self._timer = QTimer(self, singleShot=True, interval=_AUTOSAVE_AFTER_MS)
        self._timer.timeout.connect(self._autosave)
        self._autosaved.connect(self._after_autosave, Qt.ConnectionType.QueuedConnection)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        self._slot = Slot(self._folder, uuid.uuid4().hex)
        self._slot.claim()
        document.changed.connect(self._schedule)

    def abandoned(self) -> Iterator[Slot]:
        """The autosaves of copies that are no longer running, newest first, each claimed until it is released."""
        folders = sorted((path for path in self._folder.glob("*") if path.is_dir()), key=_newest_first)
        for slot in (Slot(self._folder, folder.name) for folder in folders):
            if not slot.claim():
                continue
            if slot.path.exists():
                yield slot
            else:
                slot.empty()
                slot.release()

    def adopt(self, slot: Slot) -> None:
        """Go on with a restored autosave, so that the work is on the disk at every moment."""
        self._writer.submit(self._slot.empty).result()
        self._slot.release()
        self._slot, self._kept = slot, self._document.session

    def save(self, session: Session, path: Path, read_as: str | None = None) -> str:
        """Write the file and return its stamp, or raise. Meanwhile the window paints but takes no input."""
        loop, saving = QEventLoop(), self._writer.submit(save, session, path, self._folder.parent, read_as)
        self._saved.connect(loop.quit, Qt.ConnectionType.QueuedConnection)
        saving.add_done_callback(self._saved.emit)
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        pause(loop, saving)
        QGuiApplication.restoreOverrideCursor()
        return saving.result()

    def close(self) -> None:
        """Delete the autosave on an orderly exit, when the work is saved or the user has let it go."""
        self._is_closed = True
        self._timer.stop()
        self._writer.submit(self._slot.empty)
        self._writer.shutdown()
        self._slot.release()

    def _schedule(self) -> None:
        if self._is_closed:
            return
        if not self._document.is_modified:
            self._timer.stop()
            if self._kept is not None:
                self._kept = None
                self._writer.submit(self._slot.empty)
        elif self._document.session is not self._kept and not self._timer.isActive() and self._autosaving is None:
            self._timer.start()

    def _autosave(self) -> None:
        slot, document = self._slot, self._document
        session, origin = document.session, (document.title, document.path, document.stamp)

        def write() -> float:
            started = time.monotonic()
            slot.write(session, self._folder.parent, *origin)
            return time.monotonic() - started

        self._kept, self._autosaving = session, self._writer.submit(write)
        self._autosaving.add_done_callback(self._autosaved.emit)

    def _after_autosave(self, done: Future[float]) -> None:
        self._autosaving = None
        try:
            self._timer.setInterval(max(_AUTOSAVE_AFTER_MS, round(1000 * done.result() / _SHARE_OF_TIME)))
        except (InputError, OSError) as error:
            _log.warning("Autosave failed: %s", error)
            self.autosave_failed.emit("Your work could not be autosaved, so a crash would lose it. Save it yourself.")
        self._schedule()


def _newest_first(folder: Path) -> float:
    with suppress(OSError):
        return -folder.stat().st_mtime
    return 0
