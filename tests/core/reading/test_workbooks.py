"""What a workbook shows, as against what it stores. All are made up."""

import io
import zipfile

import openpyxl

from tests.core.reading.support import table

ROWS = [["user", "item", "rating"], [42, "Up", 5], [None, "Heat", 2], [1234, "Up", 3]]


def workbook(change):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    change(book.active)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def with_member(content, member, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(stream := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == member else source.read(name))
    return stream.getvalue()


def test_merged_and_padded_ids_are_read_as_they_are_shown(reading_of):
    def change(sheet):
        sheet.merge_cells("A2:A3")
        sheet["A2"].number_format = sheet["A4"].number_format = "00000"

    assert table(reading_of(workbook(change))) == {("00042", "Up"): 5, ("00042", "Heat"): 2, ("01234", "Up"): 3}


def test_an_id_too_long_for_a_float_stays_exact(reading_of):
    content = with_member(workbook(id), "xl/worksheets/sheet1.xml", b"<v>1234</v>", b"<v>9999999999999999</v>")
    assert list(reading_of(content).dataset.ratings.users) == ["42", "9999999999999999"]


def test_hidden_rows_are_read_and_mentioned(reading_of):
    def change(sheet):
        sheet.row_dimensions[4].hidden = sheet.row_dimensions[9].hidden = True

    reading = reading_of(workbook(change))
    assert ("1234", "Up") in table(reading)
    assert reading.account.warnings[0].text.startswith("The sheet hides 1 row (4).")


def test_a_format_in_the_far_corner_does_no_harm(reading_of):
    def change(sheet):
        sheet["XFD1048576"].number_format = "0.0"

    assert len(table(reading_of(workbook(change)))) == 2


def test_an_open_document_has_merged_cells_and_hidden_rows_too(reading_of):
    def row(first, *texts, hidden=""):
        cells = "".join(
            f'<table:table-cell office:value-type="string"><text:p>{t}</text:p></table:table-cell>' for t in texts
        )
        return f"<table:table-row{hidden}>{first}{cells}</table:table-row>"

    merged = '<table:table-cell table:number-rows-spanned="2" office:value-type="string">'
    merged += "<text:p>ann</text:p></table:table-cell>"
    rows = [
        row("", "user", "item", "rating"),
        row(merged, "Up", 5),
        row("<table:covered-table-cell/>", "Heat", 2),
        row("", "bob", "Up", 3, hidden=' table:visibility="collapse"'),
    ]
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        sheet = f'<table:table table:name="A">{"".join(rows)}</table:table>'
        archive.writestr("content.xml", f"<office:document-content {spaces}>{sheet}</office:document-content>")
    reading = reading_of(stream.getvalue())
    assert table(reading) == {("ann", "Up"): 5, ("ann", "Heat"): 2, ("bob", "Up"): 3}
    assert "hides 1 row (4)" in reading.account.warnings[0].text
