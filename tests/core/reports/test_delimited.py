import csv
import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.coded_rows import CellLookup, CodedRows, RowBlock
from core.formulas import defused, defused_for_mailing
from core.reports.delimited import delimited, write_csv

AWKWARD = st.text('a1 =-@(＝;,"\t\r\n\ufeff', max_size=5)


def written(header, rows, guard):
    stream = io.StringIO(newline="")
    return write_csv(stream.write, header, rows, "\r\n", guard), stream.getvalue()


@given(
    rows=st.lists(st.lists(AWKWARD | st.integers(-2, 2), max_size=3), max_size=6),
    guard=st.sampled_from([defused, defused_for_mailing]),
)
def test_the_text_is_what_the_standard_library_writes_of_the_guarded_cells(rows, guard):
    stream, changed = io.StringIO(newline=""), 0
    for row in [["a"], *rows]:
        cells = [guard(cell) if isinstance(cell, str) else cell for cell in row]
        changed += sum(after != before for after, before in zip(cells, row, strict=True))
        csv.writer(stream).writerow(cells)
    assert written(["a"], rows, guard) == (changed, stream.getvalue())


def test_a_cell_that_recurs_is_guarded_and_counted_in_every_row():
    items = CellLookup([["1", "2"], ["=Tea", "Salt, fine"]])
    blocks = [
        RowBlock(2, [(CellLookup([["Al", "Bo"]]), np.arange(2)), (items, np.array([0, 1])), (items, np.array([1, 0]))]),
        RowBlock(1, [(CellLookup([["Cy"]]), np.arange(1)), (items, np.array([0])), (items, np.array([0]))]),
    ]
    lines = "h", 'Al,1,\'=Tea,2,"Salt, fine"', 'Bo,2,"Salt, fine",1,\'=Tea', "Cy,1,'=Tea,1,'=Tea", ""
    assert written(["h"], CodedRows(iter(blocks)), defused) == (4, "\r\n".join(lines))
    assert list(blocks[1]) == [("Cy", "1", "=Tea", "1", "=Tea")]


def test_tab_separated_text_keeps_each_row_on_its_line():
    assert delimited([["a,b", "c\td", None, -1.5], [], ["=1"]], "\t") == "a,b\tc d\t\t-1.5\n\n'=1\n"
