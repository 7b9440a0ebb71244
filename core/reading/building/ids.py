"""Ids: their order, and the harm that spreadsheets do to them."""

import re
from collections.abc import Sequence
from string import digits
from unicodedata import normalize

import numpy as np

from core.arrays import Indices, Mask
from core.data import Labels, natural_order
from core.reading.cells import quoted
from core.reading.import_log import RowFilter
from core.reading.sources.table import CellColumn
from core.words import count_of

_DAMAGED = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d\d?-[A-Z][a-z]{2}|#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!)")


def in_id_order(column: CellColumn, kept: Mask) -> tuple[list[str], Indices]:
    """The ids that are in use, in id order, and the position there of each of the column's texts."""
    codes = np.flatnonzero(column.counts(kept))
    texts = [column.texts[code] for code in codes.tolist()]
    # Plain numbers sort far faster than u1, u2 and so on, and in the same order.
    prefix = texts[0].rstrip(digits)
    if prefix and all(text.startswith(prefix) for text in texts):
        texts = [text.removeprefix(prefix) for text in texts]
    codes = codes[natural_order(texts)]
    positions = np.full(len(column.texts), -1, dtype=np.int32)
    positions[codes] = np.arange(len(codes))
    return [column.texts[code] for code in codes.tolist()], positions


def checked_labels(ids: Sequence[str], column: CellColumn, noun: str, row_filter: RowFilter) -> Labels:
    """Ids stay as they are written. Those that look harmed or mistyped are pointed out."""
    worded = [text for text in ids if not text.isdigit()]
    if damaged := list(filter(_DAMAGED.fullmatch, worded)):
        row_filter.log.warnings.append(
            f"{count_of(len(damaged), f'{noun} id')} seem{'s' * (len(damaged) == 1)} to have been damaged by a "
            f"spreadsheet: {quoted(damaged)} ({row_filter.where(column.where(set(damaged).__contains__))}). "
            f"Different {noun}s may now share an id. Export the file again with this column as text."
        )
    loosely = [normalize("NFKC", text).casefold().removesuffix(".0").removesuffix(".") for text in worded]
    if loosely != worded:
        seen = {text: text for text in ids if text.isdigit()}
        twins = [
            (seen[key], text) for key, text in zip(loosely, worded, strict=True) if seen.setdefault(key, text) != text
        ]
        if twins:
            row_filter.log.warnings.append(
                f"The two ids in {count_of(len(twins), 'pair')} are nearly the same, but were read as two {noun}s: "
                f"{quoted(twins[0])}{', for one' * (len(twins) > 1)}."
            )
    return Labels.of(ids)
