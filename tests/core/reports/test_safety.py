"""Users' text stays text, and a failed export costs nothing."""

import errno
import os
import zipfile
from dataclasses import replace
from pathlib import Path

import openpyxl
import pypdf
import pytest

from core.data import Catalogue, Dataset, Group, Groups
from core.errors import InputError
from core.lists import ListSettings
from core.reports.export import FORMATS, check_format, write_report
from core.reports.findings import Section
from core.reports.model import Part, Report
from core.reports.writers import excel, excel_cells
from core.views.tables import Column, Table
from tests.core.reports.cases import Page, club, csv_rows, findings_of, in_groups, sheet_rows, text_of
from tests.made_up import ratings_from

SUFFIXES = [known.suffix for known in FORMATS]
AWKWARD = [
    *("=1+1", "<img src=x>", "$x^$", '#read("a")', "{=A1}", "@a -- *b* {{7}}", "<r><t>x</t></r>"),
    *("http://example.invalid/", "007", "Amélie Łódź", "Брат", "千と千尋", "기생충"),
]
CONTROLS = "a\x00b\x0bc\x1bd\ud800e"
ENDLESS = "W" * 33_000


def squeezed(text):
    """A PDF's lines break anywhere."""
    return "".join(text.split())


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Each text is a user's id, an item's id, and with an ending of its own a title, genre, group name and note."""
    texts = [*AWKWARD, CONTROLS.replace("\ud800", "\uffff"), ENDLESS]
    ratings = ratings_from(
        (user, item, 5.0 if row == column else 1.0 + (row + column) % 3)
        for row, user in enumerate(texts)
        for column, item in enumerate(texts)
    )
    catalogue = Catalogue.of(ratings.items, {own: f"{own}T" for own in texts}, {own: [f"{own}G"] for own in texts})
    groups = [replace(Group.of(own, [ratings.users.position(own)]), name=f"{own}N") for own in texts]
    findings = findings_of(
        Dataset(ratings, catalogue),
        Groups.of(groups),
        ListSettings(("UL", "AV"), top=2),
        title=" ".join((*AWKWARD[:4], CONTROLS, ENDLESS)),
        notes="\n".join(f"{own}!" for own in (*AWKWARD, CONTROLS, ENDLESS)),
    )
    folder = tmp_path_factory.mktemp("awkward")
    for suffix in SUFFIXES:
        write_report(findings, list(Section), folder / f"report{suffix}")
    return folder / "report"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_text_comes_back_as_it_went_in(awkward, suffix):
    path = awkward.with_suffix(suffix)
    text = squeezed(text_of(path))
    endings = "T", "N", "!"
    assert [own + ending for own in AWKWARD for ending in endings if squeezed(own + ending) not in text] == []
    assert squeezed(" ".join(AWKWARD[:4])) in text
    assert "a\ufffdbc\ufffdd\ufffde!" in text
    assert "W" * 100 in text


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_every_genre_comes_back_as_it_went_in(tmp_path, suffix):
    """A genre is shown only if it stands out, so each of four groups likes nothing but its own shelf."""
    ratings = ratings_from((str(user), str(item), 5.0) for user in range(80) for item in range(user % 4, 80, 4))
    genres = {str(item): [f"{text}G" for text in AWKWARD[item % 4 :: 4]] for item in range(80)}
    groups = Groups.of([Group.of(str(shelf), range(shelf, 80, 4)) for shelf in range(4)])
    dataset, path = Dataset(ratings, Catalogue.of(ratings.items, None, genres)), tmp_path / f"report{suffix}"
    write_report(findings_of(dataset, groups, ListSettings(("AV",), top=2)), [Section.GROUPS], path)
    written = squeezed(text_of(path))
    assert [text for text in AWKWARD if squeezed(f"{text}G") not in written] == []


def test_the_workbook_has_no_formula_or_outside_link_and_ids_stay_text(awkward):
    path = awkward.with_suffix(".xlsx")
    cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows() for cell in row]
    assert not any(cell.data_type == "f" or (cell.hyperlink and cell.hyperlink.target) for cell in cells)
    assert max(len(str(cell.value)) for cell in cells) <= 32_767
    assert set(AWKWARD) <= {row["User"] for row in sheet_rows(path, "Members")}
    assert set(AWKWARD) <= {row["Item"] for row in sheet_rows(path, "Lists")}


def test_a_workbook_too_large_for_memory_keeps_text_as_text_too(tmp_path, monkeypatch):
    monkeypatch.setattr(excel_cells, "MOST_ROWS_IN_MEMORY", 0)
    table = Table("Titles", (Column("Title"),), [(text,) for text in AWKWARD])
    (tmp_path / "large.xlsx").write_bytes(excel.write(Report("Large", "", (), [Part("Part", [table])])))
    _, *cells = openpyxl.load_workbook(tmp_path / "large.xlsx")["Titles"]["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in AWKWARD]


def test_no_cell_of_the_csv_file_starts_a_formula(awkward):
    path = awkward.with_suffix(".csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    cells = {cell for row in csv_rows(path) for cell in row}
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]


def test_the_web_page_runs_nothing_and_fetches_nothing(awkward):
    tags = Page(awkward.with_suffix(".html").read_text("utf-8")).tags
    addresses = [attributes[key] for _, attributes in tags for key in ("src", "href") if key in attributes]
    assert addresses and all(address.startswith(("data:image/svg+xml;", "#")) for address in addresses)
    assert not {"script", "link", "r", "t"} & set(dict(tags))


def test_the_word_document_points_to_nothing_outside(awkward):
    with zipfile.ZipFile(awkward.with_suffix(".docx")) as archive:
        assert b"External" not in archive.read("word/_rels/document.xml.rels")


def test_the_pdf_needs_only_the_fonts_that_we_ship(awkward):
    pages = pypdf.PdfReader(awkward.with_suffix(".pdf")).pages
    fonts = {font.get_object()["/BaseFont"] for page in pages for font in page["/Resources"]["/Font"].values()}
    assert {name.split("+")[1].split("-")[0] for name in fonts} <= {"OpenSans", "DejaVuSans", "WenQuanYiMicroHei"}
    assert any("WenQuanYi" in name for name in fonts)


def failing(code):
    def fail(*arguments, **options):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("owner", "step", "code", "message"),
    [(os, "fsync", errno.ENOSPC, "disk is full"), (Path, "replace", errno.EACCES, "open in another program")],
)
def test_a_full_disk_or_a_locked_file_leaves_the_old_file(tmp_path, monkeypatch, suffix, owner, step, code, message):
    path = tmp_path / f"report{suffix}"
    path.write_bytes(b"old")
    monkeypatch.setattr(owner, step, failing(code))
    with pytest.raises(InputError, match=message):
        write_report(findings_of(club(), in_groups(36, 2)), [Section.DATA], path)
    assert {own.name: own.read_bytes() for own in tmp_path.iterdir()} == {path.name: b"old"}


def test_a_full_temporary_folder_is_named_too(tmp_path, monkeypatch):
    monkeypatch.setattr(excel_cells, "MOST_ROWS_IN_MEMORY", 0)
    monkeypatch.setattr("tempfile.mkstemp", failing(errno.ENOSPC))
    with pytest.raises(InputError, match="temporary files is full"):
        write_report(findings_of(club(), in_groups(36, 2)), [Section.GROUPS], tmp_path / "report.xlsx")
    assert not list(tmp_path.iterdir())


def test_the_suffix_chooses_the_format():
    assert check_format(Path("Report.PDF")).suffix == ".pdf"
    with pytest.raises(InputError, match=r"report\.xls.*\.pdf, \.xlsx, \.html, \.docx or \.csv"):
        check_format(Path("report.xls"))


def test_a_table_of_long_titles_goes_on_to_the_next_page_under_its_header(tmp_path):
    titles = {item: f"Start{item} {'W' * 110} end{item}" for item in club().ratings.items}
    dataset = replace(club(), catalogue=Catalogue.of(club().ratings.items, titles))
    findings = findings_of(dataset, in_groups(36, 1), ListSettings(("UL", "AV"), top=20))
    write_report(findings, [Section.LISTS], tmp_path / "report.pdf")
    pages = [page.extract_text() for page in pypdf.PdfReader(tmp_path / "report.pdf").pages]
    assert len(pages) > 1 and all("Score" in page for page in pages)
    assert squeezed("".join(pages)).count("end0") == 2 * 20
