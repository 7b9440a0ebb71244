"""The most that is read. Each is checked before the memory for it is taken."""

from core.errors import InputError

MAX_RATINGS = 100_000_000
MAX_BYTES = 3_000_000_000  # of delimited text, unpacked
MAX_DOCUMENT_BYTES = 500_000_000  # of JSON or a workbook, unpacked; these are held in memory whole
MAX_LINE_BYTES = 4_000_000
MAX_PACKING = 500  # unpacked size over packed size, for large files
MAX_COLUMNS = 100_000
MAX_SHEET_CELLS = 30_000_000


def too_large(name: str, limit: str) -> InputError:
    return InputError(f"“{name}” is past the limit of {limit}. Choose a smaller file, or a part of this one.")


def check_packing(name: str, unpacked: int, packed: int) -> None:
    """Gzip does not state its size, so this ends a huge one long before `MAX_BYTES` would."""
    if unpacked > max(MAX_BYTES / 30, MAX_PACKING * packed):
        raise InputError(
            f"“{name}” unpacks to more than {MAX_PACKING} times its size, which ratings do not. "
            "If it does hold ratings, unpack it first."
        )


def check_size(name: str, size: int, *, document: bool) -> None:
    if document and size > MAX_DOCUMENT_BYTES:
        raise too_large(name, f"{MAX_DOCUMENT_BYTES / 1e6:g} MB, unpacked, for a workbook or JSON")
    if size > MAX_BYTES:
        raise too_large(name, f"{MAX_BYTES / 1e9:g} GB, unpacked")
