"""Qualtrics: two or three header rows, columns about the response itself, and the author's trial runs."""

import re

from core.reading.cells import folded
from core.reading.exports.export import Export, FormProgram, header_with
from core.reading.notes import note
from core.reading.options import ReadOptions, Rows
from core.reading.sources.table import Rewritten, Row, SourceTable

_PROGRAM_COLUMN = re.compile(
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
    header_place, names = header
    below = table.sample[header_place + 1 : header_place + 3]
    count = 1 + sum(any(re.match(r'\{"ImportId"|Response ID$', cell) for cell in row.cells) for row in below)
    statuses = [
        place for place, name in enumerate(names) if re.fullmatch("status|response type|distribution ?channel", name)
    ]
    header_line = table.sample[header_place + count - 1].line

    def is_trial(row: Row) -> bool:
        return row.line > header_line and any(
            folded(row.cells[place]) in _TRIALS for place in statuses if place < len(row.cells)
        )

    responses = table
    if options.rows is not Rows.AS_WRITTEN and (trials := [row.line for row in table.rows() if is_trial(row)]):
        responses = Rewritten(table, lambda: (row for row in table.rows() if not is_trial(row)))
        responses.unread = {note("A preview, a test or spam, by its status"): trials}
    program_columns = [place for place, name in enumerate(names) if _PROGRAM_COLUMN.fullmatch(name)]
    return Export(
        FormProgram.QUALTRICS, responses, ReadOptions(skip_rows=header_place, header_rows=count), program_columns
    )
