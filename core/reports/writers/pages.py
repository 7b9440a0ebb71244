"""A report laid out for the page, as the plain data that the PDF, the web page and the Word document are set from."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from core import progress
from core.reports.drawing import natural_height
from core.reports.model import Block, Callout, Cards, Facts, Heading, Illustration, Paragraph, Points, Report
from core.text import one_line, shortened
from core.views.charts import Chart
from core.views.tables import UNDEFINED, Cell, Column, Estimate, Table
from core.words import listing

Laid: TypeAlias = dict[str, Any]
Draw: TypeAlias = Callable[[Chart, int, int], Any]

TEXT_WIDTH = 660  # pixels between the margins of an A4 page
_TALLEST_CHART = 760
_CHART_GAP = 20
_LINE_OF_TABLE = 108  # characters
_LONGEST_TITLE, _LONGEST_CELL, _LONGEST_FACT, _LONGEST_ENTRY = 160, 200, 1500, 100
_LINES_KEPT_TOGETHER = 44  # on one page; a longer table may break
_LONGEST_INTRODUCTION = 600  # that stays on the page of what it introduces


def laid_out(report: Report, draw: Draw) -> Laid:
    """`draw` makes a chart's picture from its width and height in pixels."""
    return {
        "title": _text(report.title, _LONGEST_TITLE),
        "subtitle": report.subtitle,
        "notices": list(map(one_line, report.notices)),
        "parts": [
            {"title": part.title, "opens": part.opens, "blocks": _blocks(part.blocks, draw)}
            for part in progress.counted(report.parts, "Laying out the report")
        ],
    }


def _blocks(blocks: Sequence[Block], draw: Draw) -> list[Laid]:
    laid = [_block(block, draw) for block in blocks]
    for own, following in pairwise(laid):
        if own["kind"] == "paragraph" and following["kind"] in ("table", "facts", "points"):
            own["introduces"] = len(own["text"]) <= _LONGEST_INTRODUCTION
    return laid


def _block(block: Block, draw: Draw) -> Laid:
    match block:
        case Heading():
            return {"kind": "heading", "text": one_line(block.text)}
        case Paragraph():
            return {"kind": "paragraph", "text": one_line(block.text), "introduces": False}
        case Points():
            return {"kind": "points", "texts": list(map(one_line, block.texts))}
        case Callout():
            return {"kind": "callout", "headline": one_line(block.headline), "texts": list(map(one_line, block.texts))}
        case Facts():
            pairs = [[_text(Column("").text(own), _LONGEST_FACT) for own in pair] for pair in block.pairs]
            is_short = _most_lines(pairs, (30, 70)) <= _LINES_KEPT_TOGETHER / 2
            return {"kind": "facts", "title": block.title, "pairs": pairs, "is_short": is_short}
        case Table():
            return _table(_without_blank_columns(block))
        case Cards():
            cards = [
                {
                    "title": _text(own.title, _LONGEST_ENTRY),
                    "text": _text(own.text, _LONGEST_FACT),
                    "entries": [_text(entry, _LONGEST_ENTRY) for entry in own.entries],
                    "note": _text(own.note, _LONGEST_CELL),
                }
                for own in block.cards
            ]
            return {"kind": "cards", "rows": [cards[at : at + 2] for at in range(0, len(cards), 2)]}
        case Illustration():
            width = (TEXT_WIDTH + _CHART_GAP) // len(block.charts) - _CHART_GAP
            height = min(max(natural_height(chart, width) for chart in block.charts), _TALLEST_CHART)
            charts = [
                {"title": _text(chart.title, _LONGEST_TITLE), "picture": draw(chart, width, height)}
                for chart in block.charts
            ]
            caption = one_line(block.caption)
            return {"kind": "charts", "charts": charts, "width": width, "height": height, "caption": caption}


def _without_blank_columns(table: Table) -> Table:
    """The note names those that are undefined throughout."""
    texts = [{column.text(row[at]) for row in table.rows} for at, column in enumerate(table.columns)]
    kept = [at for at, own in enumerate(texts) if not (at and own and own <= {"", UNDEFINED})]
    undefined = [own.title for at, own in enumerate(table.columns) if at not in kept and UNDEFINED in texts[at]]
    note = (
        f"{table.note} Not shown, as it is undefined here: {listing(undefined)}.".strip() if undefined else table.note
    )
    rows = [tuple(row[at] for at in kept) for row in table.rows]
    return Table(table.title, tuple(table.columns[at] for at in kept), rows, note)


def _table(table: Table) -> Laid:
    rows = [list(map(_cell, table.columns, row)) for row in table.rows]
    widths = _widths(table, rows)
    columns = [
        {
            "title": _text(column.title, _LONGEST_TITLE),
            "is_number": column.decimals is not None,
            # Figures line up only if those without a mark leave room for one.
            "has_marks": any(isinstance(row[place], Estimate) for row in table.rows),
            "starts_set": place > 1 and column.decimals is None,
            "share": widths[place] / sum(widths),
        }
        for place, column in enumerate(table.columns)
    ]
    return {
        "kind": "table",
        "title": _text(table.title, _LONGEST_TITLE),
        "columns": columns,
        "rows": rows,
        "note": _text(table.note, _LONGEST_FACT),
        "is_short": _most_lines([[cell["text"] for cell in row] for row in rows], widths) <= _LINES_KEPT_TOGETHER,
    }


def _cell(column: Column, cell: Cell) -> Laid:
    if not isinstance(cell, Estimate):
        return {"text": _text(column.text(cell), _LONGEST_CELL), "interval": "", "verdict": ""}
    mean = column.text(cell.mean)
    interval = column.text(Estimate(cell.mean, cell.interval)).removeprefix(mean)
    return {"text": mean, "interval": interval, "verdict": cell.verdict}


def _widths(table: Table, rows: list[list[Laid]]) -> list[float]:
    """In characters. Numbers get what they need, and the columns of text share the rest."""
    widths = [_needed(column, [row[place] for row in rows]) for place, column in enumerate(table.columns)]
    texts = [place for place, column in enumerate(table.columns) if column.decimals is None]
    if texts == [0]:
        # Names and then figures: the figures take equal shares of what the names leave, if that is enough.
        first = min(max(widths[0], 28), 60)
        each = (_LINE_OF_TABLE - first) / max(len(widths) - 1, 1)
        if each >= max(widths[1:], default=0):
            return [first, *[each] * (len(widths) - 1)]
    left = max(_LINE_OF_TABLE - sum(own for place, own in enumerate(widths) if place not in texts), 18 * len(texts))
    # Lists side by side are equally wide, so that they line up from one table to the next.
    wishes = {place: 1 if texts[0] else min(widths[place], 48) for place in texts}
    return [left * wishes[place] / sum(wishes.values()) if place in texts else own for place, own in enumerate(widths)]


def _needed(column: Column, cells: list[Laid]) -> float:
    """The heading may wrap between its words."""
    lengths = [len(cell["text"]) + len(cell["interval"]) + 2 * bool(cell["interval"]) for cell in cells]
    return 2 + max((1, *lengths, *(1.15 * len(word) for word in column.title.split())))


def _most_lines(rows: Sequence[Sequence[str]], widths: Sequence[float]) -> int:
    """Even if every character is a wide one."""
    return sum(1 + max(int(1.9 * len(text) / width) for text, width in zip(row, widths, strict=True)) for row in rows)


def _text(text: str, most: int) -> str:
    return one_line(shortened(text, most))
