"""The grid as Common Ground itself writes it. Its first cell states the scale, which few ratings would not show."""

import re

from core.data import Scale
from core.reading.exports.export import Export
from core.reading.options import Layout, ReadOptions
from core.reading.sources.table import Table

_NUMBER = r"(-?\d+(?:\.\d+)?)"
_CORNER = re.compile(rf"Name \(rate from {_NUMBER} to {_NUMBER}, or write Veto\)")


def corner(scale: Scale) -> str:
    return f"Name (rate from {scale.low:.10g} to {scale.high:.10g}, or write Veto)"


def recognise(table: Table, options: ReadOptions) -> Export | None:
    header = table.sample[0].cells
    if not (found := _CORNER.fullmatch(header[0])) or float(found[1]) >= float(found[2]) or not any(header[1:]):
        return None
    last = max(at for at, name in enumerate(header, 1) if name)
    scale = Scale(float(found[1]), float(found[2]))
    defaults = ReadOptions(layout=Layout.WIDE, user="1", skip_rows=0, header_rows=1, columns=f"2-{last}", scale=scale)
    return Export("A grid from Common Ground", table, defaults)
