"""Files on the disk, in folders, in zips and under gzip, and which of them hold the ratings."""

import gzip
import hashlib
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, cast

from core.data import natural_order
from core.errors import InputError, Setting
from core.reading import limits
from core.reading.account import Source
from core.reading.names import names_items
from core.reading.options import Choice, OpenQuestion, ReadOptions
from core.words import listing

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TABLE_SUFFIXES = re.compile(r"\.(csv|tsv|tab|psv|txt|dat|data|inter|item|json|jsonl|ndjson|xls[xmb]?|ods)$")
_NEVER_RATINGS = re.compile(r"readme|licen[cs]e|members?\b|^(users?|tags|links|groups)\.|^genome")
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    path: Path
    member: str = ""  # its path inside the zip at `path`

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

    def neighbours(self) -> list["File"]:
        if self.member:
            folder = PurePosixPath(self.member).parent
            return [file for file in _zipped(self.path) if PurePosixPath(file.member).parent == folder]
        try:
            return [File(path) for path in sorted(self.path.parent.iterdir())]
        except OSError:
            return []

    def load(self) -> bytes:
        """The unpacked bytes, once a pass that keeps none of them has found them within the limits."""
        with self._opened() as stream:
            chunk = stream.read(limits.MAX_LINE_BYTES)
            document = chunk.startswith(WORKBOOK_STARTS) or bool(re.match(rb"[\s\xef\xbb\xbf\xff\xfe\0]*[\[{]", chunk))
            size = lines = 0
            while chunk:
                size += len(chunk)
                limits.check_size(self.name, size, document=document)
                limits.check_packing(self.name, size, self.path.stat().st_size)
                ends = chunk.count(b"\n") or chunk.count(b"\r")
                if not document and not ends and len(chunk) == limits.MAX_LINE_BYTES:
                    raise InputError(
                        f"“{self.name}” has a line of more than {limits.MAX_LINE_BYTES / 1e6:g} MB, "
                        "so it is not a table of ratings. Choose another file."
                    )
                if (lines := lines + ends) > limits.MAX_RATINGS + 1:
                    raise limits.too_large(self.name, f"{limits.MAX_RATINGS:,} lines")
                chunk = stream.read(limits.MAX_LINE_BYTES)
        with self._opened() as stream:
            return stream.read(size)

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        with _explained(self.path), ExitStack() as stack:
            if self.member:
                archive = stack.enter_context(zipfile.ZipFile(self.path))
                size, stream = archive.getinfo(self.member).file_size, stack.enter_context(archive.open(self.member))
            else:
                size, stream = self.path.stat().st_size, stack.enter_context(self.path.open("rb"))
            limits.check_size(self.name, size, document=False)
            packed = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            yield cast("IO[bytes]", gzip.GzipFile(fileobj=stream)) if packed else stream


def rating_files(paths: Sequence[Path], options: ReadOptions) -> tuple[list[File], File | None]:
    """The files of ratings, in order, and the items file if one was handed over with them."""
    files: list[File] = []
    for path in {path.resolve(): path for path in paths}.values():
        inside = contents(path)
        files += [File(path)] if inside is None else _ratings_among(inside, path.name, options)
    if not files:
        raise InputError("No file was chosen.")
    if len(files) == 1 and files[0].plain_name.endswith(".item"):
        raise InputError(f"“{files[0].name}” lists items, not ratings. Open the file of ratings that lies beside it.")
    items = [file for file in files if file.lists_items]
    if len(items) == 1 < len(files):
        return [file for file in files if file not in items], items[0]
    return files, None


def contents(path: Path) -> list[File] | None:
    """The tables in a folder or a zip; None for any other file."""
    with _explained(path):
        if path.is_dir():
            found = [File(each) for each in path.iterdir() if File(each).is_table and each.is_file()]
            found = found or [File(each) for each in path.glob("*/*") if File(each).is_table and each.is_file()]
        elif path.suffix.casefold() == ".zip" or zipfile.is_zipfile(path):
            found = _zipped(path)
            if any(file.member in ("[Content_Types].xml", "mimetype", "content.xml") for file in found):
                return None  # a workbook is a zip too
        else:
            return None
    found = [file for file in found if file.is_table]
    return [found[at] for at in natural_order([file.member or str(file.path) for file in found])]


def sources_of(files: Sequence[File]) -> tuple[Source, ...]:
    sources = []
    for path in dict.fromkeys(file.path for file in files):
        with _explained(path), path.open("rb") as stream:
            sources.append(Source(path.name, str(path.absolute()), hashlib.file_digest(stream, "sha256").hexdigest()))
    return tuple(sources)


def _ratings_among(files: list[File], container: str, options: ReadOptions) -> list[File]:
    if options.part is not None:
        if chosen := [file for file in files if options.part in (file.name, file.member)]:
            return chosen
        raise InputError(f"“{container}” holds no table named “{options.part}”.", Setting.PART)
    possible = [file for file in files if not file.lists_items and not _NEVER_RATINGS.search(file.plain_name)]
    likely = [file for file in possible if re.search(r"rating|^u\.data$|\.inter$", file.plain_name)] or possible
    if not likely:
        raise InputError(f"“{container}” holds no file of ratings, such as a CSV file or a workbook.")
    numbered = {re.sub(r"\d+", "#", file.plain_name) for file in likely}
    if len(numbered) == 1 and len({file.name for file in likely}) == len(likely):
        return likely
    names = [file.member or file.name for file in likely]
    raise OpenQuestion(
        f"“{container}” holds several tables: {listing(names, 6)}. Which one has the ratings?",
        Setting.PART,
        tuple(Choice(name, replace(options, part=name)) for name in names),
    )


def _zipped(path: Path) -> list[File]:
    with _explained(path), zipfile.ZipFile(path) as archive:
        return [File(path, info.filename) for info in archive.infolist() if not info.is_dir()]


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        if not path.exists():
            raise InputError(f"“{path}” does not exist. Check its name and folder.")
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"“{path}” is not an ordinary file. Save its content to a file, and open that.")
        yield
    except _DAMAGE as error:
        raise InputError(
            f"“{path.name}” could not be unpacked: it is damaged, cut short or locked with a password. "
            "Get it again, or unpack it first."
        ) from error
    except OSError as error:
        raise InputError(f"“{path.name}” could not be opened: {(error.strerror or str(error)).lower()}.") from error
