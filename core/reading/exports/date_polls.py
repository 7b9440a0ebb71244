"""Date polls, as Doodle, Framadate and Nextcloud Polls write them: dates across the top, and Yes, Maybe or No below."""

import re
from collections.abc import Iterator
from itertools import chain

from core.reading.answers import answer_key, synonyms
from core.reading.cells import folded, is_date, is_no_answer
from core.reading.exports.export import Export
from core.reading.names import is_total
from core.reading.options import Blanks, Layout, ReadOptions
from core.reading.sources.table import Rewritten, Row, Table

_ANSWERS = ("No", "Maybe", "Yes")
_WHEN = re.compile(
    r"\b((mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)\b|\d:\d\d|\d ?[ap]m\b|[a-z] 20\d\d$|\d\.\d\d?\."
    r"|^\d\d?/\d\d?$|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?\b"
)
_MOST_ROWS_ABOVE = 12


def recognise(table: Table, options: ReadOptions) -> Export | None:
    rungs = synonyms(_ANSWERS)

    def votes(row: Row) -> list[int]:
        return [rungs.get(answer_key(cell), 0) for cell in row.cells[start:] if not is_no_answer(cell)]

    top = table.sample[:_MOST_ROWS_ABOVE]
    first = next((at for at, row in enumerate(top) if _is_dates(row.cells[1:])), None)
    if first is None:
        return None
    start = next(at for at, cell in enumerate(top[first].cells) if at and _is_dates([cell]))
    is_heading = [_is_dates(row.cells[1:]) or not (row.cells[0] or any(votes(row))) for row in top]
    end = next((at for at in range(first, len(top)) if not is_heading[at]), len(top))
    body = table.sample[end:]
    last = next((at for at, row in enumerate(body) if is_total(row.cells[0]) or not all(votes(row))), len(body))
    given = {vote for row in body[:last] for vote in votes(row)}
    if not given or last < len(body) / 2 - 2 or any(sum(map(bool, votes(row))) > 1 for row in body[last:]):
        return None
    headers = [row for row in top[first:end] if folded(row.cells[0]) not in ("to", "bis", "end")]
    corner = top[first].cells[:start] if start > 1 else ["Name"]
    names = [*corner, *_slots([row.cells[start:] for row in headers])]
    below = {row.line for row in body[last:]}

    def rows() -> Iterator[Row]:
        voters = (row for row in table.rows() if row.line >= body[0].line and row.line not in below)
        return chain(top[:first], [Row(headers[0].line, names)], voters)

    poll = Rewritten(table, rows)
    poll.unread = {"A count or a comment below the poll": sorted(below)}
    # A poll that writes out No leaves a cell empty only where somebody gave no answer.
    blanks = Blanks.UNRATED if 1 in given else Blanks.LOWEST
    defaults = ReadOptions(
        layout=Layout.WIDE, skip_rows=first, header_rows=1, columns=f"{start + 1}-", answers=_ANSWERS, blanks=blanks
    )
    return Export("A date poll", poll, defaults, is_form=True)


def _is_dates(cells: list[str]) -> bool:
    dated = [is_date(cell) or bool(_WHEN.search(folded(cell))) for cell in cells if cell]
    return sum(dated) > len(dated) / 2


def _slots(headers: list[list[str]]) -> list[str]:
    """A month or a day is written once, above the first of its times. What all the slots share is left out."""
    width = max(at + 1 for cells in headers for at, cell in enumerate(cells) if cell)
    padded = [(cells + [""] * width)[:width] for cells in headers]
    for cells in padded[:-1]:
        for at in range(1, width):
            cells[at] = cells[at] or cells[at - 1]
    telling = [cells for cells in padded if len(set(cells)) > 1] or padded
    return [" ".join(filter(None, parts)) for parts in zip(*telling, strict=True)]
