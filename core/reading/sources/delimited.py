"""Tables in text whose cells are separated by commas, tabs or the like."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import dropwhile, islice
from typing import Any, TextIO, cast

import numpy as np
from numpy.typing import NDArray

from core.parallel import streamed
from core.reading import limits
from core.reading.options import SEPARATORS
from core.reading.sources.table import Batch, CellColumn, Row, ShortTexts, SourceTable

_FIRST_CHARACTERS = 1 << 18
_BATCH_CHARACTERS, _BATCH_LINES = 1 << 23, 150_000  # more lines would not stay in the cache
_LINES_IN_A_CELL = 200
_LINES_SNIFFED = 60
_SHORT, _LONG, _NUMBER = "S8", "object", "float64"
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|""){0,20000}"(?![^\s,;|])')
# A quoted cell in which a quote is written \", as MySQL and PHP do.
_ESCAPING = re.compile(r'(?<![^\n,;\t|])"((?:[^"\\]|\\[^"])*+\\"(?:[^"\\]|\\.)*+)"(?![^\n,;\t|])', re.DOTALL)
_SPACED_DECIMAL = re.compile(r"(?<![^ ])-?\d+,\d+(?![^ ])")
_UNIT_SEPARATOR = "\x1f"  # stands in for "::", as the parsers take one character
_Piece = tuple[str, range, float]  # whole lines, their numbers, and the share of the file that they complete

csv.field_size_limit(limits.MAX_LINE_BYTES)  # its own is lower, and a longer cell would pass for a stray quote


class DelimitedTable(SourceTable):
    def __init__(
        self, name: str, opened: Callable[[], TextIO], size: int, encoding: str, separator: str | None
    ) -> None:
        self.name, self.encoding, self._opened, self._size = name, encoding, opened, size
        head = [line for line in next(self._texts(), "").split("\n")[:300] if line.strip()]
        self.separator = separator or _separator_of(head)
        self.format = f"Text separated by {SEPARATORS.get(self.separator, self.separator).lower()}"
        self._mark = _UNIT_SEPARATOR if self.separator == "::" else self.separator
        self._quoting: Any = csv.QUOTE_NONE if self.separator == "::" else csv.QUOTE_MINIMAL
        self.hides_gaps = self.separator == " " and not _has_single_spaces(head)
        widths = Counter(len(self._split(self._marked(line))) for line in _without_quotes(head))
        self._is_padded = self.separator == " " or all(f"{self._mark} " in line for line in _without_quotes(head))
        self._usual_width = max(widths, key=widths.__getitem__, default=1)

    def rows(self) -> Iterator[Row]:
        for text, lines, _ in self._pieces():
            yield from self._parsed_with_care(text, lines.start)

    def batches(self, after: int, width: int, wanted: Collection[int], numeric: int | None) -> Iterator[Batch]:
        def parsed(piece: _Piece, kinds: dict[int, str]) -> Batch:
            text, lines, progress = piece
            batch = self._parsed_quickly(text, lines, wanted, kinds, progress) if lines.start > after else None
            rows = (row for row in self._parsed_with_care(text, lines.start) if row.line > after)
            return batch or Batch.of(rows, width, wanted, progress)

        # The first pieces show what kind each column is. The rest all start from that, so their order is free.
        kinds = {position: _NUMBER if position == numeric else _SHORT for position in range(width)}
        pieces = self._pieces()
        yield from (parsed(piece, kinds) for piece in islice(pieces, 2))
        yield from streamed(lambda piece: parsed(piece, kinds.copy()), pieces)

    def _pieces(self) -> Iterator[_Piece]:
        line, done = 1, 0
        for text in map(self._marked, self._texts()):
            done += len(text)
            yield text, range(line, line := line + text.count("\n")), min(1, done / self._size)

    def _texts(self) -> Iterator[str]:
        """Pieces of whole lines, which do not end inside a quoted cell. The first two are short."""
        stream, sizes = self._opened(), [_FIRST_CHARACTERS] * 2
        while text := stream.read(sizes.pop(0)):
            line_length = _FIRST_CHARACTERS // (text.count("\n", 0, _FIRST_CHARACTERS) + 1) + 1
            sizes.append(min(_BATCH_CHARACTERS, _BATCH_LINES * line_length))
            pieces = [text.removeprefix("\ufeff"), stream.readline()]
            quotes = sum(piece.count('"') for piece in pieces if '"' in piece)
            while quotes % 2 and len(pieces) < _LINES_IN_A_CELL:
                pieces.append(stream.readline())
                quotes += pieces[-1].count('"')
            text = "".join(pieces).replace("\0", "")
            text = _ESCAPING.sub(_with_doubled_quotes, text) if quotes and '\\"' in text else text
            yield text if text.endswith("\n") else text + "\n"

    def _marked(self, text: str) -> str:
        if self.hides_gaps:
            return text.replace("\t", " ").replace(" \n", "\n")
        return text.replace(self.separator, self._mark)

    def _split(self, line: str) -> list[str]:
        return line.split() if self.hides_gaps else line.split(self._mark)

    def _parsed_quickly(
        self, text: str, lines: range, wanted: Collection[int], kinds: dict[int, str], progress: float
    ) -> Batch | None:
        """The batch as pandas parses it, or None unless every line is one row that fits the table.

        Cells of up to seven bytes are read as bytes and compared as integers, which saves making millions of
        strings. A column that proves not to be of its kind becomes `_LONG` in `kinds`, for later batches too.
        """
        import pandas as pd

        full_row = self._mark.join("0" * len(kinds)) + "\n"  # pandas would take an overlong first row for an index
        try:
            frame = pd.read_csv(
                io.BytesIO((full_row + text).encode()),
                sep=r"\s+" if self.hides_gaps else self._mark,
                header=None,
                dtype=cast("Any", kinds),
                quoting=self._quoting,
                skipinitialspace=self.separator != " " and " " in text,  # it slows the parser by a third
                na_filter=False,
                skip_blank_lines=False,
                low_memory=False,
            )
        except pd.errors.ParserError:
            return None
        except ValueError:
            misfits = [position for position, kind in kinds.items() if kind == _NUMBER]
            if not misfits:
                return None
        else:
            if frame.shape != (len(lines) + 1, len(kinds)):
                return None
            arrays = [np.asarray(cells, kinds[position])[1:] for position, (_, cells) in enumerate(frame.items())]
            misfits = [position for position in wanted if kinds[position] == _SHORT and _is_cut(arrays[position])]
            if not misfits:
                return _batch_of(arrays, lines, wanted, progress)
        kinds.update(dict.fromkeys(misfits, _LONG))
        return self._parsed_quickly(text, lines, wanted, kinds, progress)

    def _parsed_with_care(self, text: str, first_line: int) -> Iterator[Row]:
        """The rows, parsed one by one so that a stray quote spoils no more than its line."""
        lines = [line + "\n" for line in text.split("\n")]
        index = 0
        while index < len(lines) - 1:
            cells, taken = self._split(lines[index][:-1]), 1
            if '"' in lines[index] and self._quoting != csv.QUOTE_NONE:
                cells, taken = self._quoted_row(lines, index) or (cells, 1)
                if len(cells) == 1 and '""' in lines[index]:  # a spreadsheet may wrap just the lines that have quotes
                    inner, _ = self._quoted_row(cells, 0) or (cells, 1)
                    cells = inner if len(inner) == self._usual_width else cells
            limits.check_columns(self.name, len(cells))
            yield Row(first_line + index, cells)
            index += taken

    def _quoted_row(self, lines: list[str], index: int) -> tuple[list[str], int] | None:
        """The cells of the row that starts here and the lines that it takes, or None if its quote is a stray."""
        dialect: Any = {"delimiter": self._mark, "skipinitialspace": self.separator != " " or self.hides_gaps}
        end = min(index + _LINES_IN_A_CELL, len(lines))
        reader = csv.reader(map(lines.__getitem__, range(index, end)), **dialect)
        try:
            cells = next(reader)
            taken = lines[index : index + reader.line_num]
            if len(taken) > 1:
                next(csv.reader(taken, strict=True, **dialect))
                if self._is_row(taken[0]) and self._is_row(taken[-1]):
                    return None
        except csv.Error:
            return None
        return cells, len(taken)

    def _is_row(self, line: str) -> bool:
        """Whether a line is a whole row if its quotes mean nothing. A comma before a space is part of a sentence."""
        return len(self._split(line if self._is_padded else line.replace(f"{self._mark} ", ""))) == self._usual_width


def _with_doubled_quotes(cell: re.Match[str]) -> str:
    return '"' + re.sub(r'\\(["\\])', r"\1", cell[1]).replace('"', '""') + '"'


def _is_cut(cells: NDArray[Any]) -> bool:
    """Whether any cell fills all eight bytes, and so may have lost its end."""
    return bool(cells.view(np.uint8)[7::8].any())


def _batch_of(arrays: list[NDArray[Any]], lines: range, wanted: Collection[int], progress: float) -> Batch:
    import pandas as pd

    arrays = [cells.view(np.uint64) if cells.dtype == _SHORT else cells for cells in arrays]
    filled = np.zeros(len(lines), dtype=bool)
    for cells in arrays:
        if not filled.all():
            filled |= cells.astype(bool)
    columns, numbers = {}, None
    for position in wanted:
        cells = arrays[position] if filled.all() else arrays[position][filled]
        if cells.dtype == _NUMBER:
            numbers = cells
        elif cells.dtype == _LONG:
            columns[position] = CellColumn.of(cells.tolist())
        else:
            codes, distinct = pd.factorize(cells, size_hint=min(len(cells), 1 << 16))
            columns[position] = CellColumn(ShortTexts(distinct), codes)
    kept = np.arange(lines.start, lines.stop, dtype=np.int32)[filled]
    return Batch(kept, columns, np.zeros(len(kept), dtype=bool), progress, numbers)


def _without_quotes(lines: list[str]) -> list[str]:
    return _QUOTED.sub("x", "\n".join(lines)).split("\n")


def _has_single_spaces(lines: list[str]) -> bool:
    """Whether exactly one space stands between any two cells, empty or not. Otherwise spaces line columns up."""
    bare = _without_quotes(lines)
    rows = list(dropwhile(lambda line: line.count(" ") != bare[-1].count(" "), bare))
    even = len(rows) >= len(bare) / 2 and len({line.count(" ") for line in rows}) == 1
    return even and len({len(line.split()) for line in rows}) > 1


def _separator_of(lines: list[str]) -> str:
    if lines and (declared := re.fullmatch(r'"?sep=([,;\t|])"?\W*', lines[0], re.IGNORECASE)):
        return declared[1]
    quoted = lines and re.match(r'"[^"]+"([,;\t|])', lines[0])
    if quoted and sum(quoted[1] in line for line in lines) > len(lines) / 2:
        return quoted[1]  # nothing else follows a closing quote
    if sum(bool(re.match(r"[^,;\t|]*::", line)) for line in lines) > len(lines) / 2:
        return "::"  # MovieLens's own format
    sample = "\n".join(line[:2000] for line in lines[:_LINES_SNIFFED])
    # The library favours whatever makes the most cells, so it is offered no mark that only some cells hold.
    bare = [_SPACED_DECIMAL.sub("x", line) if line.count(" ") > 1 else line for line in _without_quotes([sample])]
    shares = {mark: sum(mark in line for line in bare) / len(bare) for mark in "\t;,|"}
    marks = [mark for mark in shares if shares[mark] == 1] or [mark for mark in shares if shares[mark] > 0.3]
    has_even_spaces = len({line.count(" ") for line in bare[len(bare) // 2 :]}) == 1 and " " in bare[-1]
    if max(shares.values()) < 0.5 and has_even_spaces:
        marks.append(" ")
    if len(marks) < 2:
        return marks[0] if marks else " "
    from clevercsv import Detector  # its import takes a quarter of a second

    dialect = Detector().detect(sample, delimiters=marks)
    return dialect.delimiter if dialect and dialect.delimiter in marks else marks[0]
