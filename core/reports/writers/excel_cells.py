"""What every workbook needs: a safe way to be put together, and text that stays text."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO

from core.errors import InputError
from core.text import one_line, shortened

MOST_ROWS = 1_048_575  # on a sheet, below the header
MOST_ROWS_IN_MEMORY = 200_000
_LONGEST_CELL = 16_000  # Excel's limit is 32,767, where a rare character counts twice


@contextmanager
def workbook(stream: BinaryIO, rows: int) -> Iterator[Any]:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    try:
        with ExitStack() as stack:
            options: dict[str, Any] = {"in_memory": True}
            # A million rows would take a gigabyte. Fewer stay off the disk, where a cancelled export would leave them.
            if rows > MOST_ROWS_IN_MEMORY:
                folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
                options = {"constant_memory": True, "tmpdir": folder}
            book = xlsxwriter.Workbook(stream, options)
            yield book
            book.close()
    except (OSError, FileCreateError) as error:
        raise InputError(
            "The workbook could not be put together: the disk with the folder for temporary files is full, or cannot "
            "be written to. Free some space, or export as CSV. Nothing was changed."
        ) from error


def write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    write_exactly(sheet, row, column, one_line(text), style)


def write_exactly(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    """Write the text as text. XlsxWriter's `write` would make formulas and links of some texts."""
    text = shortened(text, _LONGEST_CELL)
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter copies such a string into the file as markup. In pieces it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    elif text:
        sheet.write_string(row, column, text, style)
