"""Google Forms: a timestamp, perhaps an address and a quiz's score, and then the questions."""

import re

from core.reading.cells import folded
from core.reading.exports.export import Export, FormProgram
from core.reading.options import GUESS, ReadOptions
from core.reading.sources.table import SourceTable

_TIMESTAMP = re.compile(
    "Timestamp|Zeitstempel|Horodat(eur|age)|Marca temporal|Informazioni cronologiche|Carimbo de data/hora|Tijdstempel"
)
_PROGRAM_COLUMN = re.compile(r"(total )?score|.* \[(score|feedback)\]")


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    names = table.sample[0].cells
    is_asked = any(name.endswith(("]", "?")) or name in ("Email Address", "Username") for name in names)
    if not (_TIMESTAMP.fullmatch(names[0]) and is_asked):
        return None
    rows = table.sample[1:]
    # A quiz's score is written "3 / 5", whereas a question that is called Score holds a rating.
    program_columns = [
        place
        for place, name in enumerate(names)
        if _PROGRAM_COLUMN.fullmatch(folded(name))
        and (name[-1] == "]" or any(" / " in "".join(row.cells[place : place + 1]) for row in rows))
    ]
    return Export(FormProgram.GOOGLE, table, GUESS, program_columns)
