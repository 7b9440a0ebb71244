"""Files on the disk, in folders, in zips and under gzip, and which of them hold the ratings."""

import gzip
import hashlib
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, cast

from core.data import natural_order
from core.errors import InputError
from core.reading import limits
from core.reading.import_report import Source
from core.reading.names import names_items
from core.reading.sources.json_files import is_json

HEAD = 4096  # the start of a file, which tells its format
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TABLE_SUFFIXES = re.compile(r"\.(csv|tsv|tab|psv|txt|dat|data|inter|item|json|jsonl|ndjson|xls[xmb]?|ods|[st]o[ci])$")
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    path: Path
    member: str = ""  # its path inside the zip at `path`
    # Nobody chose this file, so an error about it becomes a note, which is saved and must name no folder.
    is_neighbour: bool = field(default=False, compare=False)

    @property
    def name(self) -> str:
        return PurePosixPath(self.member).name or self.path.name

    @property
    def plain_name(self) -> str:
        return self.name.casefold().removesuffix(".gz")

    @property
    def stem(self) -> str:
        return PurePosixPath(self.plain_name).stem

    @property
    def is_table(self) -> bool:
        return bool(_TABLE_SUFFIXES.search(self.plain_name)) and not self.name.startswith((".", "~$"))

    @property
    def lists_items(self) -> bool:
        return self.plain_name.endswith(".item") or names_items(self.stem)

    @property
    def folder(self) -> str:
        """The name of the folder or the zip that the file lies in."""
        if self.member:
            return PurePosixPath(self.member).parent.name or self.path.stem
        return self.path.absolute().parent.name

    @property
    def size(self) -> int:
        with _explaining_errors(self.path, self.is_neighbour):
            if not self.member:
                return self.path.stat().st_size
            with zipfile.ZipFile(self.path) as archive:
                return archive.getinfo(self.member).file_size

    def neighbours(self) -> list["File"]:
        if self.member:
            folder = PurePosixPath(self.member).parent
            return [file for file in _zipped(self.path) if PurePosixPath(file.member).parent == folder]
        try:
            return [File(path, is_neighbour=True) for path in sorted(self.path.parent.iterdir())]
        except OSError:
            return []

    def load(self) -> bytes:
        """The unpacked bytes, once a pass that keeps none of them has found them within the limits."""
        with self._opened() as stream:
            chunk = stream.read(limits.MAX_LINE_BYTES)
            head = chunk[:HEAD].replace(b"\0", b"").decode("ascii", "ignore")  # the encoding is not known yet
            document = chunk.startswith(WORKBOOK_STARTS) or is_json(head)
            size = 0
            lines = limits.LineCheck(self.name)
            while chunk:
                size += len(chunk)
                limits.check_size(self.name, size, document=document)
                limits.check_packing(self.name, size, self.path.stat().st_size)
                if not document:
                    lines.add(chunk)
                chunk = stream.read(limits.MAX_LINE_BYTES)
        with self._opened() as stream:
            return stream.read(size)

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        with _explaining_errors(self.path, self.is_neighbour), ExitStack() as stack:
            if self.member:
                archive = stack.enter_context(zipfile.ZipFile(self.path))
                unpacked = sum(info.file_size for info in archive.infolist())
                limits.check_packing(self.path.name, unpacked, self.path.stat().st_size)
                size = archive.getinfo(self.member).file_size
                stream = stack.enter_context(archive.open(self.member))
            else:
                size = self.path.stat().st_size
                stream = stack.enter_context(self.path.open("rb"))
            limits.check_size(self.name, size, document=False)
            packed = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            yield cast("IO[bytes]", gzip.GzipFile(fileobj=stream)) if packed else stream


def contents(path: Path) -> list[File] | None:
    """The tables in a folder or a zip; None for any other file."""
    with _explaining_errors(path):
        if path.is_dir():
            files = _tables_among(path.iterdir()) or _tables_among(path.glob("*/*"))
            files = files or [file for archive in path.glob("*.zip") for file in _zipped(archive)]
        elif path.suffix.casefold() == ".zip" or zipfile.is_zipfile(path):
            files = _zipped(path)
            if any(file.member in ("[Content_Types].xml", "mimetype", "content.xml") for file in files):
                return None  # a workbook is a zip too
        else:
            return None
    tables = [file for file in files if file.is_table]
    return [tables[place] for place in natural_order([f"{file.path}/{file.member}" for file in tables])]


def _tables_among(paths: Iterable[Path]) -> list[File]:
    return [File(path) for path in paths if File(path).is_table and path.is_file()]


def sources_of(files: Sequence[File]) -> tuple[Source, ...]:
    sources = []
    for path in dict.fromkeys(file.path for file in files):
        with _explaining_errors(path), path.open("rb") as stream:
            sources.append(Source(path.name, str(path.absolute()), hashlib.file_digest(stream, "sha256").hexdigest()))
    return tuple(sources)


def _zipped(path: Path) -> list[File]:
    with _explaining_errors(path), zipfile.ZipFile(path) as archive:
        return [File(path, info.filename) for info in archive.infolist() if not info.is_dir()]


@contextmanager
def _explaining_errors(path: Path, hides_folder: bool = False) -> Iterator[None]:
    shown = path.name if hides_folder else path
    try:
        if not path.exists():
            raise InputError(f"“{shown}” does not exist. Check its name and folder.")
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"“{shown}” is not an ordinary file. Save its content to a file, and open that.")
        yield
    except _DAMAGE as error:
        raise InputError(
            f"“{path.name}” could not be unpacked: it is damaged, cut short or locked with a password. "
            "Get it again, or unpack it first."
        ) from error
    except OSError as error:
        raise InputError(f"“{path.name}” could not be opened: {(error.strerror or str(error)).lower()}.") from error
