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
from core.reading.notes import Note, counted, note
from core.reading.sources.table import CellColumn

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


def checked_labels(ids: Sequence[str], column: CellColumn, noun: Note, row_filter: RowFilter) -> Labels:
    """The ids as they are written. Those that look harmed or mistyped get a warning."""
    worded = [text for text in ids if not text.isdigit()]
    if damaged := list(filter(_DAMAGED.fullmatch, worded)):
        subject = note("{} {} id seems" if len(damaged) == 1 else "{:,} {} ids seem", len(damaged), noun)
        where = row_filter.where(column.where(set(damaged).__contains__))
        cause = note("{} to have been damaged by a spreadsheet[: {}] ({}).", subject, quoted(damaged), where)
        advice = note("Different {}s may now share an id. Export the file again with this column as text.", noun)
        row_filter.log.warnings.append(note("{} {}", cause, advice))
    loosely = [normalize("NFKC", text).casefold().removesuffix(".0").removesuffix(".") for text in worded]
    if loosely != worded:
        seen = {text: text for text in ids if text.isdigit()}
        twins = [
            (seen[key], text) for key, text in zip(loosely, worded, strict=True) if seen.setdefault(key, text) != text
        ]
        if twins:
            pairs = counted(len(twins), "pair")
            example = quoted(twins[0]) + (", for one" if len(twins) > 1 else "")
            row_filter.log.warnings.append(
                note("The two ids in {} are nearly the same, but were read as two {}s[: {}].", pairs, noun, example)
            )
    return Labels.of(ids)
