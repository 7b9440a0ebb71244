"""The order of a table's rows by one column."""

import math
from collections.abc import Sequence

from core.data import natural_order
from core.views.tables import Cell, Estimate, Table, Written


def sorted_places(table: Table, places: Sequence[int], column: int, descending: bool) -> list[int]:
    """The places in the column's order: numbers by value, then text in natural order. Blanks and NaN come last."""
    cells = {place: table.rows[place][column] for place in places}
    numbers = {place: number for place, cell in cells.items() if not math.isnan(number := _number(cell))}
    texts = [place for place, cell in cells.items() if isinstance(cell, str) and cell]
    in_order = [texts[index] for index in natural_order([str(cells[place]).casefold() for place in texts])]
    filled = sorted(numbers, key=numbers.__getitem__, reverse=descending) + in_order[:: -1 if descending else 1]
    return list(dict.fromkeys([*filled, *places]))


def _number(cell: Cell) -> float:
    match cell:
        case Estimate():
            return cell.mean
        case Written():
            return cell.value
        case int() | float():
            return cell
    return math.nan
