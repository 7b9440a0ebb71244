"""Writing a file whole or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from core.errors import InputError, Setting

_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full. Free some space, or choose another place",
    errno.EACCES: "it is open in another program, such as Excel, or is read-only. Close it, or choose another name",
    errno.ENOENT: "its folder does not exist. Choose another place",
}


def check_not_among(path: Path, inputs: Iterable[str | Path]) -> None:
    """Refuse to write over a file that the work was read from."""
    if path.exists() and any(_is_same(path, own) for own in inputs):
        raise InputError(f"“{path.name}” is one of the files that were read. Choose another name.", Setting.REPORT_FILE)


def _is_same(path: Path, other: str | Path) -> bool:
    with suppress(OSError):
        return path.samefile(other)
    return False


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes take the place of `path` only once all of them are on the disk."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
        with draft.open("w+b") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        cause = _CAUSES.get(error.errno, (error.strerror or str(error)).lower())
        raise InputError(f"“{path.name}” could not be written: {cause}. Nothing was changed.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
