"""Each limit that the manual states, at its value and just past it. Most are scaled down, to keep the files small."""

import gzip
import json
import re
import zipfile

import pytest

from core.errors import InputError
from core.reading import ReadOptions, limits, read
from core.reading.side_tables.absences import read_absences
from core.reading.side_tables.choices import read_choices
from core.reading.side_tables.members import read_members
from core.reading.side_tables.people import read_people
from core.reading.side_tables.rules import read_exclusion, read_vetoes
from tests.core.reading.support import zipped

HEADER = ["user", "item", "rating", "note"]
ROWS = [[f"u{at // 5}", f"i{at % 5}", "1553355"[at % 7], "x"] for at in range(2100)]  # more than are sampled
PLACES = pytest.mark.parametrize("place", [0, 1050, 2099])


def text_of(rows, end="\n"):
    return end.join(map(",".join, rows))


def with_row(place, row):
    return [HEADER, *ROWS[:place], row, *ROWS[place + 1 :]]


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


PACKINGS = {"plain": bytes, "gzip": gzip.compress, "zip": lambda content: zipped({"ratings.csv": content})}


@pytest.fixture
def holds(monkeypatch):
    """Check that a file of this size is read whole at that limit, and is refused at a limit of one less."""

    def check(limit, size, path, cause, ratings=2100):
        monkeypatch.setattr(limits, limit, size)
        assert len(read([path]).dataset.ratings) == ratings
        monkeypatch.setattr(limits, limit, size - 1)
        with pytest.raises(InputError, match=cause):
            read([path])

    return check


def test_a_line_of_4_mb_is_read_and_a_longer_one_is_not(saved):
    start = 'u0,i0,"' + "so good, " * 444_443
    line = start + "x" * (4_000_000 - len(start) - 3) + '",1'
    others = text_of([user, item, note, rating] for user, item, rating, note in ROWS[1:])
    reading = read([saved(f"user,item,review,rating\n{others}\n{line}\n")])
    assert (len(reading.dataset.ratings), reading.account.left_out) == (2100, ())
    with pytest.raises(InputError, match=r"more than 4 MB.* line 2,101"):
        read([saved(f"user,item,review,rating\n{others}\n{line} \n")])


@PLACES
@pytest.mark.parametrize(("end", "packing"), [("\n", "plain"), ("\r\n", "gzip"), ("\r", "zip")])
def test_a_long_line_is_found_wherever_it_stands(saved, holds, place, end, packing):
    row = [*ROWS[place][:3], "é" * 500]
    path = saved(PACKINGS[packing](text_of(with_row(place, row), end).encode()))
    holds("MAX_LINE_BYTES", len(text_of([row]).encode()), path, f"Shorten line {place + 2:,},")


def test_a_bracket_does_not_make_text_a_document(saved, holds):
    title = "[Survey] " + "x" * 200
    holds("MAX_LINE_BYTES", len(title), saved(f"{title}\n{text_of([HEADER, *ROWS])}"), "a line of more than")


@pytest.mark.parametrize("start", ["", "// exported today\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_has_its_own_size_and_no_limit_on_a_line(saved, holds, monkeypatch, start, encoding):
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 100)
    records = [json.dumps(dict(zip(HEADER, [*row[:3], "x" * 100], strict=True))) for row in ROWS]
    content = (start + "\n".join(records)).encode(encoding)
    holds("MAX_DOCUMENT_BYTES", len(content), saved(gzip.compress(content)), "workbook or JSON")


@pytest.mark.parametrize("packing", PACKINGS)
def test_the_size_of_text(saved, holds, packing):
    content = text_of([HEADER, *ROWS]).encode()
    holds("MAX_BYTES", len(content), saved(PACKINGS[packing](content)), "GB, unpacked")


def test_the_size_of_a_workbook(saved, holds):
    path = saved({"Ratings": [HEADER, *ROWS]})
    holds("MAX_DOCUMENT_BYTES", sum(map(len, members_of(path).values())), path, "workbook or JSON")


@pytest.mark.parametrize("last", ["", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_number_of_lines(saved, holds, monkeypatch, last, encoding):
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 101)  # so that some chunks end inside a line's end
    content = (text_of([HEADER, *ROWS], "\r\n") + last).encode(encoding)
    holds("MAX_RATINGS", 2100, saved(content), "2,099 lines")


def test_the_number_of_ratings_in_a_workbook_and_in_parts(saved, holds):
    holds("MAX_RATINGS", 2100, saved({"Ratings": [HEADER, *ROWS]}), "2,099 ratings")
    parts = {"ratings_1.csv": text_of([HEADER, *ROWS[:1000]]), "ratings_2.csv": text_of([HEADER, *ROWS[1000:]])}
    holds("MAX_RATINGS", 2100, saved(zipped(parts)), "2,099 ratings")


@PLACES
@pytest.mark.parametrize("form", ["text", "lists", "records", "workbook"])
def test_a_wide_row_is_found_wherever_it_stands(saved, holds, place, form):
    rows = with_row(place, [*ROWS[place], *["x"] * 16])
    names = [*HEADER, *(f"note {at}" for at in range(16))]
    content = {
        "text": text_of(rows),
        "lists": json.dumps(rows),
        "records": json.dumps([dict(zip(names, row, strict=False)) for row in rows[1:]]),
        "workbook": {"Ratings": rows},
    }[form]
    holds("MAX_COLUMNS", 20, saved(content), "19 columns")


@pytest.mark.parametrize("stated", ["truly", "as A1", "not at all", "with prefixes"])
def test_the_cells_of_a_sheet_are_counted_whatever_it_says_of_itself(saved, holds, stated):
    members = members_of(saved({"Ratings": [HEADER, *ROWS]}))
    sheet = members[name := "xl/worksheets/sheet1.xml"]
    members[name] = {
        "truly": sheet,
        "as A1": sheet.replace(b'ref="A1:D2101"', b'ref="A1"'),
        "not at all": re.sub(rb"<dimension [^>]*>", b"", sheet),
        "with prefixes": re.sub(rb"<(/?)(?=\w)", rb"<\1x:", sheet).replace(b"xmlns=", b"xmlns:x="),
    }[stated]
    holds("MAX_SHEET_CELLS", 4 * 2101, saved(zipped(members)), "reaches to cell D2101")


def test_the_cells_of_preflib_s_orders(saved, holds):
    path = saved("# DATA TYPE: soc\n3: 1,2,3\n4: 3,1,2\n")
    holds("MAX_SHEET_CELLS", 21, path, "voters times alternatives", ratings=21)


@pytest.mark.parametrize("form", ["gzip", "zip", "parts", "workbook"])
def test_how_far_a_large_file_may_swell(saved, holds, monkeypatch, form):
    whole = text_of([HEADER, *ROWS]).encode()
    parts = {f"ratings_{at}.csv": text_of([HEADER, *ROWS[at::3]]) for at in range(3)}
    content = {"parts": zipped(parts), "workbook": {"Ratings": [HEADER, *ROWS]}}.get(form) or PACKINGS[form](whole)
    path = saved(content)
    unpacked = len(whole) if form == "gzip" else sum(map(len, members_of(path).values()))
    monkeypatch.setattr(limits, "MAX_PACKING", 1)
    holds("MAX_FREELY_PACKED_BYTES", unpacked, path, "times its size")
    holds("MAX_PACKING", -(-unpacked // path.stat().st_size), path, "times its size")


SIDE_FILES = {
    "members": ("group,user,note", "a,u{0},{1}", lambda path, data, _: read_members(path, data.ratings.users)),
    "people": ("user,age,note", "u{0},3{0},{1}", lambda path, data, _: read_people(path, data.ratings.users)),
    "items": (
        "item,title,note",
        "i{0},Film {0},{1}",
        lambda path, *_: read([path.with_name("data.csv")], ReadOptions(items_file=str(path))),
    ),
    "choices": ("group,item,note", "a,i{0},{1}", read_choices),
    "vetoes": ("user,item,note", "u{0},i{0},{1}", lambda path, data, _: read_vetoes(path, data)),
    "exclusions": ("item,note", "i{0},{1}", lambda path, data, _: read_exclusion(path, data)),
    "absences": ("meeting,user,note", "1{0},u0,{1}", lambda path, data, _: read_absences(path, data.ratings.users)),
}


@pytest.mark.parametrize("kind", SIDE_FILES)
@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_LINE_BYTES", "a line of more"), ("MAX_COLUMNS", "columns"), ("MAX_BYTES", "GB"), ("MAX_RATINGS", "lines")],
)
def test_side_files_keep_the_same_limits(saved, monkeypatch, kind, limit, cause):
    dataset = read([saved(text_of([HEADER, *ROWS[:10]]))]).dataset
    groups = read_members(saved("group,user\na,u0\na,u1\n", "teams.csv"), dataset.ratings.users)
    header, row, reader = SIDE_FILES[kind]
    lines = [header, *(row.format(at % 2, "fine") for at in range(20)), row.format(2, "x" * 50 + "," * 9)]
    path = saved("\n".join(lines), "side.csv")
    size = {
        "MAX_LINE_BYTES": len(lines[-1]),
        "MAX_COLUMNS": lines[-1].count(",") + 1,
        "MAX_BYTES": path.stat().st_size,
        "MAX_RATINGS": 21,
    }[limit]
    monkeypatch.setattr(limits, limit, size)
    assert reader(path, dataset, groups)
    monkeypatch.setattr(limits, limit, size - 1)
    with pytest.raises(InputError, match=cause):
        reader(path, dataset, groups)


@pytest.mark.parametrize("name", ["users.csv", "items.csv"])
def test_a_file_beside_the_ratings_is_passed_over_for_the_true_cause(saved, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 100)
    saved("id,name\nu0," + "x" * 100, name)
    warnings = read([saved(text_of([HEADER, *ROWS]), "ratings.csv")]).account.warnings
    assert any(f"“{name}” has a line of more than" in warning.text for warning in warnings)


def test_one_member_s_file_past_a_limit_is_not_passed_over(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 100)
    for name, review in (("ann", "x"), ("bob", "x"), ("cy", "x" * 100)):
        path = saved(f"Title,Rating,Review\nUp,4,{review}\nHeat,2,y\nJaws,5,z\n", f"club/{name}.csv")
    with pytest.raises(InputError, match=r"“cy\.csv” has a line of more than"):
        read([path.parent])
