"""The limits on what is read. Each is checked before the memory for it is taken."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import InputError

MAX_RATINGS = 100_000_000
MAX_BYTES = 3_000_000_000  # of delimited text, unpacked
MAX_DOCUMENT_BYTES = 500_000_000  # of JSON or a workbook, unpacked; these are held in memory whole
MAX_LINE_BYTES = 4_000_000
MAX_PACKING = 500  # unpacked size over packed size, for large files
MAX_FREELY_PACKED_BYTES = 100_000_000
MAX_COLUMNS = 100_000
MAX_SHEET_CELLS = 30_000_000


class PastLimitError(InputError):
    """The file may be just what was asked for, but it is larger than what is read."""


def too_large(name: str, limit: str) -> PastLimitError:
    return PastLimitError(f"“{name}” is past the limit of {limit}. Choose a smaller file, or a part of this one.")


def check_packing(name: str, unpacked: int, packed: int) -> None:
    """Refuses a file that is packed too well. Gzip does not state its size, so `MAX_BYTES` would be slow to tell."""
    if unpacked > max(MAX_FREELY_PACKED_BYTES, MAX_PACKING * packed):
        raise PastLimitError(
            f"“{name}” unpacks to more than {MAX_PACKING} times its size, which ratings do not. "
            "If it does hold ratings, unpack it first."
        )


def check_columns(name: str, count: int) -> None:
    if count > MAX_COLUMNS:
        raise too_large(name, f"{MAX_COLUMNS:,} columns")


class LineCheck:
    """Follows a text's lines through its chunks. No chunk may be longer than the longest line that is allowed."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._ends = {b"\n": 0, b"\r": 0}  # a line may end in both
        self._begun = 0  # bytes of the line that has not ended yet

    def add(self, chunk: bytes) -> None:
        ends = [offset for mark in self._ends for offset in (chunk.find(mark), chunk.rfind(mark)) if offset >= 0]
        if self._begun + min(ends, default=len(chunk)) > MAX_LINE_BYTES:
            raise PastLimitError(
                f"“{self._name}” has a line of more than {MAX_LINE_BYTES / 1e6:g} MB, which is past the limit. "
                f"Shorten line {max(self._ends.values()) + 1:,}, or choose another file."
            )
        self._begun = len(chunk) - max(ends) - 1 if ends else self._begun + len(chunk)
        for mark in self._ends:
            self._ends[mark] += chunk.count(mark) if mark in chunk else 0
        # The header is one line more, and in UTF-16 a NUL follows the last line's end.
        if max(self._ends.values()) + (self._begun > 1) > MAX_RATINGS + 1:
            raise too_large(self._name, f"{MAX_RATINGS:,} lines")


def check_size(name: str, size: int, *, document: bool) -> None:
    if document and size > MAX_DOCUMENT_BYTES:
        raise too_large(name, f"{MAX_DOCUMENT_BYTES / 1e6:g} MB, unpacked, for a workbook or JSON")
    if size > MAX_BYTES:
        raise too_large(name, f"{MAX_BYTES / 1e9:g} GB, unpacked")


@contextmanager
def memory_explained() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(
            "There is not enough free memory to read this. Close other programs, or choose a smaller file."
        ) from None
