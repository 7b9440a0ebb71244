import csv
import io
import math

import pytest

from core.formulas import defused
from core.reports.clipboard import copied
from core.views.tables import Column, Estimate, LazyRows, Table, Written
from tests.core.reports.cases import Page


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "＝1", '"=1', "-", "-inf", "-1-2"])
def test_what_could_start_a_formula_gets_an_apostrophe(text):
    assert defused(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "-3.5", "+2", "-1e-07", "-.5", "007", "1-2", "a=b", "Amélie; Léon", "'=1"])
def test_numbers_and_ordinary_text_stay(text):
    assert defused(text) == text


@pytest.mark.parametrize("separator", [";", "\t", "\n", "\r"])
def test_no_formula_starts_where_another_separator_would_split_the_cell(separator):
    assert defused(f"a{separator}=1+1") == f"a{separator}'=1+1"


def cells_of(text):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))


def test_plain_text_has_headers_whole_numbers_and_one_cell_for_each():
    columns = Column("=Title"), Column("Mean", 2), Column("NDCG", 3)
    rows = [("a\tb\nc", -1234.5678, Estimate(0.25, 0.01, "better")), ('"open', math.nan, None)]
    assert cells_of(copied(Table("", columns, rows))[0]) == [
        ["'=Title", "Mean", "NDCG", "NDCG ±", "NDCG against the reference"],
        ["a b c", "-1234.5678", "0.25", "0.01", "better"],
        ['"open', "undefined", "", "", ""],
    ]


def test_html_marks_text_as_text_and_keeps_numbers_unrounded():
    rows = [("007", 0.126), ("1-2", 1), ("<img src=x>", 2), ("=1+1", 3)]
    page = Page(copied(Table("", (Column("Id"), Column("Share", 0, is_share=True)), rows))[1])
    cells = [attributes for tag, attributes in page.tags if tag == "td"]
    assert all("mso-number-format:'\\@'" in cell["style"] for cell in cells[::2])
    assert cells[1]["x:num"] == "0.126"
    assert {"Id", "007", "1-2", "<img src=x>", "'=1+1", "13%"} <= set(page.texts)
    assert "img" not in dict(page.tags)


def test_half_stars_are_not_rounded_to_the_column():
    text, html = copied(Table("", (Column("Rating", 0),), [(Written(3.5, "3.5"),)]))
    assert cells_of(text)[1] == ["3.5"]
    assert "3.5" in Page(html).texts


def test_a_fault_in_a_lazy_row_does_not_end_the_table_silently():
    with pytest.raises(IndexError):
        list(LazyRows(3, lambda place: (["only"][place],)))
