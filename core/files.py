"""Writing a file whole or not at all."""

import errno
import os
import shutil
import sys
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from platformdirs import user_data_path

from core.errors import InputError, Setting

_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full. Free some space, or choose another place",
    errno.EACCES: "it is open in another program, such as Excel, or is read-only. Close it, or choose another name",
    errno.ENOENT: "its folder does not exist. Choose another place",
}
# Windows has two more reasons to say that there is no such file.
_FOLDER_REFUSES = (
    "the system does not let Common Ground write in that folder. On Windows, the cause is “Controlled folder access” "
    "in Windows Security, or a very long path. Allow Common Ground there, or choose another place"
)
_PAUSES_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.4)


def check_not_among(path: Path, inputs: Iterable[str | Path], setting: Setting = Setting.REPORT_FILE) -> None:
    """Refuse to write over a file that the work was read from."""
    if path.exists() and any(_may_be(path, source) for source in inputs):
        raise InputError(f"“{path.name}” is one of the files that were read. Choose another name.", setting)


def _may_be(path: Path, source: str | Path) -> bool:
    """Whether the path may be this source. One that was moved, or read on another computer, is known only by name."""
    with suppress(OSError):
        if Path(source).is_absolute():
            return path.samefile(source)
    return path.name.casefold() == PureWindowsPath(source).name.casefold()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes take the place of `path` only once all of them are on the disk."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    clear_drafts(target.parent)
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
        with _claimed(draft, "xb"):
            with draft.open("w+b") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _move(draft, target)
    except OSError as error:
        cause = _CAUSES.get(error.errno, (error.strerror or str(error)).lower())
        if error.errno == errno.ENOENT and target.parent.is_dir():
            cause = _FOLDER_REFUSES
        raise InputError(f"“{path.name}” could not be written: {cause}. Nothing was changed.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _move(draft: Path, target: Path) -> None:
    """Put the draft in the target's place. On Windows, a virus scanner or OneDrive may hold either for a moment."""
    for pause in _PAUSES_SECONDS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        with ExitStack() as held:
            with suppress(OSError):  # while it is open, no other write takes it for abandoned
                held.enter_context(draft.open("rb"))
            time.sleep(pause)
    draft.replace(target)


def clear_drafts(folder: Path) -> None:
    """Delete what writes that were killed have left in a folder. A write that is under way keeps its draft."""
    with suppress(OSError):
        for draft in folder.glob(f".{'[0-9a-f]' * 32}.part"):
            with suppress(OSError), _claimed(draft, "rb"):
                draft.unlink()


@contextmanager
def _claimed(draft: Path, mode: str) -> Iterator[None]:
    """Lock the draft, or raise BlockingIOError if another holds it. The system unlocks it when a process dies."""
    if sys.platform == "win32":
        # There, a file that is open cannot be deleted.
        yield
        return
    import fcntl

    with draft.open(mode) as held:
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some network drives have no locks, which must not keep anyone from saving.
            if isinstance(error, BlockingIOError) or mode == "rb":
                raise
        yield


def own_folder() -> Path:
    """The folder for this user's preferences, log and autosaves, and for the paths of their rating files."""
    return user_data_path("Common Ground", appauthor=False)
