"""Which of the options that were settled for one file hold for the file that takes its place."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from core.errors import InputError
from core.reading.exports.own_grid import PROGRAM, is_grid
from core.reading.import_report import ImportReport
from core.reading.options import GUESS, ReadOptions
from core.reading.sources.containers import File, contents
from core.reading.sources.formats import tables_in

_GRID_SUFFIXES = (".csv", ".txt", ".xlsx", ".xls", ".ods")  # as we write it, or as a spreadsheet saves it again
_MOST_GRID_BYTES = 100_000_000


def options_for(paths: Sequence[Path], options: ReadOptions, earlier: ImportReport) -> ReadOptions:
    """The options that hold for the new files, of the earlier file's settled ones and any given since.

    A grid of ours states how it is read, so no guess passes to it or from it. What the user said of a grid holds for
    the next grid, but for the direction of the scale: an exported grid has the best rating highest.
    """
    was_grid, holds_grid = earlier.program == PROGRAM, _holds_grid(paths)
    if not (was_grid or holds_grid):
        return options
    lasting = {"items_file", *(earlier.options.given if was_grid and holds_grid else ())}
    if {str(path.absolute()) for path in paths}.isdisjoint(source.path for source in earlier.sources):
        lasting.discard("best")
    settled = earlier.settled.given
    return ReadOptions(
        **{name: value for name, value in options.given.items() if name in lasting or value != settled.get(name)}
    )


def _holds_grid(paths: Sequence[Path]) -> bool:
    with suppress(InputError):  # the reading meets the same error, unless the options settle it
        for file in [file for path in paths[:1] for file in contents(path) or [File(path)]][:1]:
            if file.plain_name.endswith(_GRID_SUFFIXES) and file.size <= _MOST_GRID_BYTES:
                return any(map(is_grid, tables_in(file, GUESS)[:1]))
    return False
