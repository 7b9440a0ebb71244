"""The .cground file: a zip of JSON and plain arrays. docs/session-format.md describes it."""

import json
import math
import zipfile
import zlib
from functools import cache
from pathlib import Path

import numpy as np

from core import __version__
from core.errors import InputError
from core.files import replacing
from core.session import codec
from core.session.integrity import check
from core.session.session import Session

SUFFIX = ".cground"
FORMAT = "common-ground-session"
FORMAT_VERSION = 1
_INDEX = "session.json"
# Far above a session of the most ratings that can be read.
_MOST_BYTES = 4_000_000_000
_MOST_INDEX_BYTES = 100_000_000
# Python's zipfile reports an odd compression method as NotImplementedError and encryption as RuntimeError.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, OverflowError, RuntimeError)


def is_session_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save(session: Session, path: Path) -> None:
    with replacing(path) as stream, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        names: dict[int, str] = {}

        def store(array: np.ndarray) -> str:
            if id(array) not in names:
                names[id(array)] = f"arrays/{len(names)}.npy"
                with archive.open(names[id(array)], "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, array, version=(1, 0), allow_pickle=False)
            return names[id(array)]

        index = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "written_by": __version__,
            "session": codec.encode(session, store),
        }
        archive.writestr(_INDEX, json.dumps(index, indent=1, allow_nan=False))


def load(path: Path) -> Session:
    try:
        stream = path.open("rb")
    except OSError as error:
        raise InputError(
            f"“{path.name}” could not be opened: {(error.strerror or 'unknown cause').lower()}."
        ) from error
    try:
        with stream, zipfile.ZipFile(stream) as archive:
            return _session_in(archive, path.name)
    except (*_DAMAGE, OSError) as error:
        raise InputError(
            f"“{path.name}” is damaged, cut off or not a Common Ground session. "
            "If it was sent or copied, get it again; otherwise open a backup or the rating file."
        ) from error


def _session_in(archive: zipfile.ZipFile, name: str) -> Session:
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > _MOST_BYTES or archive.getinfo(_INDEX).file_size > _MOST_INDEX_BYTES:
        raise ValueError("it unpacks to more than any session")
    index = json.loads(archive.read(_INDEX))
    if index["format"] != FORMAT:
        raise ValueError("another format")
    if index["version"] > FORMAT_VERSION:
        raise InputError(
            f"“{name}” was saved by a newer Common Ground than this one ({__version__}). Update to open it."
        )

    @cache
    def fetch(member: str) -> np.ndarray:
        with archive.open(member) as stream:
            np.lib.format.read_magic(stream)
            shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
            if stream.tell() + math.prod(shape) * dtype.itemsize != archive.getinfo(member).file_size:
                raise ValueError(f"{member} is not the size that it claims")
            stream.seek(0)
            array: np.ndarray = np.lib.format.read_array(stream, allow_pickle=False)
            return array

    try:
        session: Session = codec.decode(Session, index["session"], fetch)
        check(session)
    except InputError as error:
        raise ValueError("a setting is out of range") from error
    return session
