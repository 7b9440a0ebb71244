"""Microsoft Forms: a running number, two times, an address and a name, and then the questions."""

import re

from core.reading.exports.export import Export, FormProgram, header_with
from core.reading.options import ReadOptions
from core.reading.sources.table import SourceTable

_SIGNATURES = (
    ("id", "start time", "completion time"),
    ("id", "startzeit", "fertigstellungszeit"),
    ("id", "heure de début", "heure de fin"),
    ("id", "hora de inicio", "hora de finalización"),
)
_EXTRA = re.compile(r"total points|quiz feedback|last modified time|grade posted time|language|(points|feedback) - .*")


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    for signature in _SIGNATURES:
        if header := header_with(table, *signature):
            header_place, names = header
            filled_in = [place for place, name in enumerate(names) if name in signature or _EXTRA.fullmatch(name)]
            sent = table.sample[header_place].cells[names.index(signature[-1])]
            defaults = ReadOptions(skip_rows=header_place, header_rows=1, time=sent)
            return Export(FormProgram.MICROSOFT, table, defaults, filled_in)
    return None
