"""Qualtrics: two or three header rows, columns about the response itself, and the author's own trial runs."""

import re

from core.reading.cells import folded
from core.reading.exports.export import Export, FormProgram, header_with
from core.reading.notes import note
from core.reading.options import ReadOptions, Rows
from core.reading.sources.table import Rewritten, Row, SourceTable

_OWN = re.compile(
    r"(start|end|recorded) ?date|status|response ?(type|id)|ip ?address|progress|duration.*|finished|recipient.*"
    r"|external.*reference|location ?l\w+|distribution ?channel|user ?language|q_\w+|sc\d+"
    r"|.*_(do(_.*)?|text|(first|last) click|page submit|click count)"
)
# A numeric export has the codes.
_TRIALS = {"survey preview", "survey test", "spam", "preview", "test", "1", "2", "8", "9", "12", "17"}


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    header = header_with(table, "responseid", "startdate") or header_with(table, "response id", "response type")
    if not header:
        return None
    at, names = header
    below = table.sample[at + 1 : at + 3]
    count = 1 + sum(any(re.match(r'\{"ImportId"|Response ID$', cell) for cell in row.cells) for row in below)
    telling = [
        place for place, name in enumerate(names) if re.fullmatch("status|response type|distribution ?channel", name)
    ]
    first = table.sample[at + count - 1].line

    def is_trial(row: Row) -> bool:
        return row.line > first and any(
            folded(row.cells[place]) in _TRIALS for place in telling if place < len(row.cells)
        )

    responses = table
    if options.rows is not Rows.AS_WRITTEN and (trials := [row.line for row in table.rows() if is_trial(row)]):
        responses = Rewritten(table, lambda: (row for row in table.rows() if not is_trial(row)))
        responses.unread = {note("A preview, a test or spam, by its status"): trials}
    own = [place for place, name in enumerate(names) if _OWN.fullmatch(name)]
    return Export(FormProgram.QUALTRICS, responses, ReadOptions(skip_rows=at, header_rows=count), own)
