"""When each choice was made, however the file says it."""

import calendar
import re
from dataclasses import replace
from functools import reduce

import numpy as np

from core.arrays import Indices
from core.reading.cells import folded
from core.reading.options import Answer, DateOrder, OpenQuestion, ReadOptions
from core.reading.sources.table import Batch, CellColumn
from core.reading.sources.times import UNKNOWN, Times

_MONTHS = {
    folded(name): str(at) for names in (calendar.month_name, calendar.month_abbr) for at, name in enumerate(names) if at
}
_DIGITS = re.compile(r"((?:19|20)\d\d)(?:(\d\d)(\d\d))?")
_OCCASION = re.compile(r"(?:meeting|round|week|session)\W*(\d+)")


def times_in(batch: Batch, positions: tuple[int, ...], options: ReadOptions) -> Indices:
    """From one column, or from those of the year, the month and the day."""
    parts = (batch.columns[at] for at in positions)
    numbered = [own.renamed({text: _MONTHS.get(folded(text), text) for text in own.texts}) for own in parts]
    column: CellColumn = reduce(
        lambda whole, part: whole.joined(part, lambda one, other: f"{one}-{other:0>2}"), numbered
    )
    times = Times()
    orders = times.parse(replace(batch, columns={0: column.renamed({text: _plain(text) for text in column.texts})}), 0)
    unknown = {order: int((own == UNKNOWN).sum()) for order, own in orders.items()}
    is_dotted = "." in times.example[:3]  # such dates have the day first
    is_in_doubt = len(set(unknown.values())) == 1 and not (is_dotted or options.dates)
    if is_in_doubt and not np.equal(*(np.argsort(own, kind="stable") for own in orders.values())).all():
        raise OpenQuestion(
            f"Dates such as “{times.example}” can be read day first or month first. Which is right?",
            "dates",
            tuple(Answer(own.replace("-", " ").capitalize(), replace(options, dates=own)) for own in DateOrder),
        )
    return orders[options.dates or min(DateOrder, key=unknown.__getitem__)]


def _plain(text: str) -> str:
    """2026 and 20260501 would pass for seconds, and `Round 2` for nothing."""
    if digits := _DIGITS.fullmatch(text):
        return f"{digits[1]}-{digits[2] or '01'}-{digits[3] or '01'}"
    return occasion[1] if (occasion := _OCCASION.fullmatch(folded(text))) else text
