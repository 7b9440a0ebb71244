"""A report laid out for the page, as the plain data that the PDF, the web page and the Word document are set from."""

from collections.abc import Callable
from typing import Any, TypeAlias

from core import progress
from core.reports.charts import Chart
from core.reports.drawing import natural_height
from core.reports.model import Block, Callout, Facts, Heading, Illustration, Paragraph, Points, Report
from core.reports.tables import Cell, Column, Estimate, Table
from core.reports.text import one_line, shortened

Laid: TypeAlias = dict[str, Any]
Draw: TypeAlias = Callable[[Chart, int, int], Any]

TEXT_WIDTH = 660  # pixels between the margins of an A4 page
_TALLEST_CHART = 760
_CHART_GAP = 20
_LINE_OF_TABLE = 104  # characters
_LONGEST_TITLE, _LONGEST_CELL, _LONGEST_FACT = 160, 200, 1500
_ROWS_KEPT_TOGETHER = 24


def laid_out(report: Report, draw: Draw) -> Laid:
    """`draw` makes a chart's picture from its width and height in pixels."""
    return {
        "title": _text(report.title, _LONGEST_TITLE),
        "subtitle": report.subtitle,
        "notices": list(map(one_line, report.notices)),
        "parts": [
            {"title": part.title, "blocks": [_block(block, draw) for block in part.blocks]}
            for part in progress.counted(report.parts, "Laying out the report")
        ],
    }


def _block(block: Block, draw: Draw) -> Laid:
    match block:
        case Heading():
            return {"kind": "heading", "text": one_line(block.text)}
        case Paragraph():
            return {"kind": "paragraph", "text": one_line(block.text)}
        case Points():
            return {"kind": "points", "texts": list(map(one_line, block.texts))}
        case Callout():
            return {"kind": "callout", "headline": one_line(block.headline), "texts": list(map(one_line, block.texts))}
        case Facts():
            pairs = [[_text(Column("").text(own), _LONGEST_FACT) for own in pair] for pair in block.pairs]
            return {"kind": "facts", "title": block.title, "pairs": pairs}
        case Table():
            return _table(block)
        case Illustration():
            width = (TEXT_WIDTH + _CHART_GAP) // len(block.charts) - _CHART_GAP
            height = min(max(natural_height(chart, width) for chart in block.charts), _TALLEST_CHART)
            charts = [
                {"title": _text(chart.title, _LONGEST_TITLE), "picture": draw(chart, width, height)}
                for chart in block.charts
            ]
            caption = one_line(block.caption)
            return {"kind": "charts", "charts": charts, "width": width, "height": height, "caption": caption}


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
        "is_short": len(rows) <= _ROWS_KEPT_TOGETHER and sum(len(own["text"]) for row in rows for own in row) < 2500,
    }


def _cell(column: Column, cell: Cell) -> Laid:
    if not isinstance(cell, Estimate):
        return {"text": _text(column.text(cell), _LONGEST_CELL), "interval": "", "verdict": ""}
    mean = column.text(cell.mean)
    interval = column.text(Estimate(cell.mean, cell.interval)).removeprefix(mean)
    return {"text": mean, "interval": interval, "verdict": cell.verdict}


def _widths(table: Table, rows: list[list[Laid]]) -> list[float]:
    """In characters. Numbers get what they need, and the columns of text share the rest."""
    widths: list[float] = []
    for place, column in enumerate(table.columns):
        cells = [
            len(row[place]["text"]) + len(row[place]["interval"]) + 2 * bool(row[place]["interval"]) for row in rows
        ]
        words = [1.15 * len(word) for word in column.title.split()]
        widths.append(2.5 + max((*cells, *words, min(len(column.title), 14) * (len(table.columns) < 7))))
    texts = [place for place, column in enumerate(table.columns) if column.decimals is None]
    # Lists side by side are equally wide, so that they line up from one table to the next.
    are_alike = len(texts) > 1 and texts[0] > 0
    wishes = {place: 1 if are_alike else min(widths[place], 60) for place in texts}
    left = max(_LINE_OF_TABLE - sum(width for place, width in enumerate(widths) if place not in texts), 18 * len(texts))
    for place, wish in wishes.items():
        share = left * wish / sum(wishes.values())
        widths[place] = share if place else min(share, max(wish * 1.3, 30))
    return widths


def _text(text: str, most: int) -> str:
    return one_line(shortened(text, most))
