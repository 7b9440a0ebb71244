"""Writing a file whole or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from core.errors import InputError

_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full. Free some space, or choose another place",
    errno.EACCES: "it is open in another program, such as Excel, or is read-only. Close it, or choose another name",
    errno.ENOENT: "its folder does not exist. Choose another place",
}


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
