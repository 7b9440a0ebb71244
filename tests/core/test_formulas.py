"""The guard against formulas: where it is put on, and that every reader takes it off."""

import csv
import io
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import main
from core.formulas import defused, defused_for_mailing
from core.reading import ReadOptions, read
from core.reading.cells import clean
from core.reading.side_tables.absences import read_absences
from core.reading.side_tables.choices import read_choices
from core.reading.side_tables.members import read_members
from core.reading.side_tables.people import read_people
from core.reading.side_tables.rules import pasted_exclusion, read_exclusion, read_vetoes
from core.reports.flat import write_table
from core.session.opening import open_files
from core.session.reporting import Product, export
from tests.core.reports.cases import csv_rows

ODD_IDS = Path(__file__).parents[1] / "fixtures" / "ids-like-formulas.csv"
PEOPLE = ["+1-555-0100", "+44 7700 900123", "+15551234567", "-x9Ab3", "@ann", "bob@x.org"]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("=1+1", "'=1+1"),
        (' "＝A1', "' \"＝A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-2+cmd|x", "'-2+cmd|x"),
        ("+Sheet!A1", "'+Sheet!A1"),
        ("+[book]", "'+[book]"),
        ("Up;=1", "Up;'=1"),
        ("Up; -f(1)", "Up;' -f(1)"),
        ("=a; -b", "'=a; -b"),
    ],
)
def test_a_mailing_table_guards_what_could_run(text, written):
    assert defused_for_mailing(text) == written


@pytest.mark.parametrize("text", [*PEOPLE, "Tick; -Tock", "+1", "Up (2009); -Down", "Mamma Mia!", "a=b", "-"])
def test_a_mailing_table_leaves_the_rest_alone(text):
    assert defused_for_mailing(text) == text


@settings(derandomize=True, max_examples=500)
@given(st.text("'=+-@;\t\n \"(a1＝", max_size=8).map(clean))
def test_whatever_was_read_comes_back_from_either_guard(text):
    assert clean(defused(text)) == clean(defused_for_mailing(text)) == text


@pytest.mark.parametrize("text", ["'Allo 'Allo", "'71", "Rock; 'n' Roll", "O'-Neil", "'", "'Til Death - 2"])
def test_a_real_apostrophe_stays(text):
    assert clean(text) == text


@pytest.fixture(params=["guarded.csv", "saved again.xlsx"])
def guarded(request, tmp_path):
    """Write rows as our CSV has them, or as a spreadsheet then saves them."""

    def write(header, *rows):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))} {request.param}"
        write_table(path, header, [list(map(defused, row)) for row in rows], len(rows))
        return path

    return write


def test_a_guarded_rating_file_has_the_same_people_and_items(guarded):
    ours, again = (read([path]).dataset for path in (ODD_IDS, guarded(*csv_rows(ODD_IDS))))
    assert list(again.ratings.users) == PEOPLE
    assert again.fingerprint == ours.fingerprint


def test_every_side_file_loses_the_guard(guarded):
    dataset = read([ODD_IDS]).dataset
    users = dataset.ratings.users
    groups = read_members(guarded(("group", "user"), *(("-A", user) for user in PEOPLE)), users)
    assert (groups[0].key, list(groups[0].ids(users))) == ("-A", PEOPLE)
    people, _ = read_people(guarded(("user", "region"), *zip(PEOPLE, ["North", "South"] * 3, strict=True)), users)
    assert set(people.ids) == set(PEOPLE)
    items = guarded(("item", "title"), ("@midnight", "=Late"), ("Tick; -Tock", "'Allo 'Allo"))
    assert {"=Late", "'Allo 'Allo"} <= set(read([ODD_IDS], ReadOptions(items_file=str(items))).dataset.titles)
    choices, _ = read_choices(guarded(("group", "item"), ("-A", "@midnight")), dataset, groups)
    assert (list(choices.groups), list(choices.items)) == (["-A"], ["@midnight"])
    assert read_vetoes(guarded(("user", "item"), ("@ann", "Tick; -Tock")), dataset).pairs == (("@ann", "Tick; -Tock"),)
    excluded = read_exclusion(guarded(("item",), ("@midnight",), ("Tick; -Tock",)), dataset)
    assert sorted(excluded.items) == ["@midnight", "Tick; -Tock"]
    assert pasted_exclusion("'@midnight", dataset).items == ("@midnight",)
    assert read_absences(guarded(("meeting", "user"), ("2", "+44 7700 900123")), users) == {2: {"+44 7700 900123"}}


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        assert main.main(list(map(str, arguments))) == 0
    return list(csv.reader(io.StringIO(out.getvalue()))), err.getvalue()


def apostrophes(rows):
    return [cell for row in rows for cell in row if "'" in cell]


@pytest.fixture
def with_a_formula(tmp_path):
    (path := tmp_path / "odd.csv").write_text(ODD_IDS.read_text().replace("Up", "=Up"))
    return path


def test_a_mailing_tool_gets_the_ids_as_they_are():
    rows, said = run("decide", ODD_IDS, "--groups", 1, "--per", "member")
    assert {row[0] for row in rows[1:]} == set(PEOPLE)
    assert not apostrophes(rows) and "apostrophe" not in said


@pytest.mark.parametrize("per", ["group", "member"])
def test_decide_counts_the_cells_that_it_guards(with_a_formula, tmp_path, per):
    command = "decide", with_a_formula, "--groups", 1, "--per", per
    rows, said = run(*command)
    assert set(apostrophes(rows)) == {"'=Up"}
    assert f"{len(apostrophes(rows))} cells got an apostrophe" in said
    assert run(*command, "--out", tmp_path / "lists.csv")[1] == said
    assert csv_rows(tmp_path / "lists.csv") == rows


@pytest.mark.parametrize("product", [Product.BY_GROUP, Product.BY_MEMBER])
def test_the_window_s_tables_count_them_too(with_a_formula, tmp_path, product):
    session = open_files([with_a_formula]).session
    said = export(session, tmp_path / "lists.csv", product=product)
    assert set(guarded := apostrophes(csv_rows(tmp_path / "lists.csv"))) == {"'=Up"}
    assert f"{len(guarded)} cells got an apostrophe" in said
    assert "apostrophe" not in export(session, tmp_path / "lists.xlsx", product=product)
    assert "=Up" in {cell for row in openpyxl.load_workbook(tmp_path / "lists.xlsx").active.values for cell in row}


def test_other_tables_keep_their_guard(tmp_path):
    run("groups", ODD_IDS, "--groups", 1, "--out", tmp_path / "members.csv")
    assert "'@ann" in apostrophes(csv_rows(tmp_path / "members.csv"))
    assert "'@midnight" in apostrophes(run("recommend", ODD_IDS, "--members", tmp_path / "members.csv")[0])
