"""Files of what groups chose, as people save them."""

import json

import openpyxl
import pytest

from core.data import Catalogue, Dataset, Group, Groups, Roster
from core.data.choices import UNDATED
from core.errors import InputError, Setting
from core.reading import OpenQuestion, ReadOptions
from core.reading.side_tables.choices import read_choices
from core.session.side_file import SideKind
from core.session.side_files import read_side_file
from tests.made_up import ratings_from

RATINGS = ratings_from([("ann", "1", 5), ("bob", "2", 4), ("bob", "3", 4), ("ann", "4", 1)])
DATASET = Dataset(
    RATINGS, Catalogue.of(RATINGS.items, {"1": "Rome", "2": "Zürich", "3": "Paris (1990)", "4": "Paris (2000)"})
)
GROUPS = Groups.of([Group.of("1", [0]), Group.of("02", [1])], Roster.of([("3", "cy", 1.0)])).renamed({0: "Hikers"})
PAIRS = [("1", "2"), ("02", "1"), ("3", "2")]


def reading(folder, text, encoding="utf-8", name="chose.csv", options=ReadOptions()):  # noqa: B008
    (folder / name).write_bytes(text.encode(encoding))
    return read_choices(folder / name, DATASET, GROUPS, options)


def pairs(choices):
    return list(zip(choices.groups, choices.items, strict=True))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "group,item\n1,2\n02,1\n3,2\n",
        "1 2\n02 1\n3 2\n",
        "1\t2\r\n2\t1\r\n\r\n3\t2",
        "item;team\n2;1\n1;02\n2;3\n",
        "Our trips,\n,\nGroup,Destination\nhikers, zürich \n2.0,ROME\n3,Zürich\n",
        "Club,Went to\nHikers,Zürich\n02,Rome\n3,Zürich\n",
        "Zürich,Hikers\nRome,02\nZürich,3\n",
        "group_id,item,rank\n1,2,1.0\n1,1,2.0\n02,1,1st\n3,1,3\n3,2,1\n",
        "group,item,chosen\n1,1,no\n1,2,yes\n02,1,1\n3,1,\n3,2,x\n",
        "group,meeting,item,title\n1,1,2,Zürich\n02,1,1,Rome\n3,1,2,Zürich\n",
        "group,choice,date\n1,2,2026-01-31\n02,1,2026-02-01\n3,2,2026-02-03\n",
        "Club,Picked by,Place\n1,Ann,Zürich\n02,Bob,Rome\n3,Cy,Zürich\n",
        "Club,Chosen by,Went to\n1,Ann,Zürich\n02,Bob,Rome\n3,Cy,Zürich\n",
        "group,item,chosen\n1,1,0.0\n1,2,1.0\n02,1,1\n3,2,1.0\n",
        "group,item,choice\n1,1,2\n1,2,1\n02,1,1\n3,2,1\n3,1,3\n",
        "group,item,paid\n1,2,yes\n02,1,yes\n3,2,yes\n",
        "1,2,1700000000\n02,1,1700000001\n3,2,1700000002\n",
    ],
)
def test_every_form_gives_the_same_choices(tmp_path, text, encoding):
    assert pairs(reading(tmp_path, text, encoding)[0]) == PAIRS


def test_a_workbook_and_json(tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in (
        (book.active, [("Notes", "none")]),
        (book.create_sheet("Trips"), [("Group", "Item"), (1, 2), (2, 1), (3, 2)]),
    ):
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "chose.xlsx")
    choices, said = read_choices(tmp_path / "chose.xlsx", DATASET, GROUPS)
    assert (pairs(choices), said) == (PAIRS, "Of its 2 sheets, “Trips” was read.")
    records = json.dumps([{"group": group, "item": item} for group, item in PAIRS])
    assert pairs(reading(tmp_path, records, name="chose.json")[0]) == PAIRS


def test_whatever_is_not_used_is_named(tmp_path):
    path = tmp_path / "chose.csv"
    path.write_text("group,item,rank,price\n9,1,1,5\n1,Oslo,1,5\n3,oslo,1,5\n1,2,2,5\n,2,1,5\n1,,1,5\n")
    read = read_side_file(SideKind.CHOICES, path, DATASET, GROUPS, ReadOptions())
    choices, said = read.content, read.notice
    assert pairs(choices) == [("9", "1"), ("1", "Oslo"), ("3", "Oslo")]
    assert said == (
        "chose.csv: 2 choices of 2 groups, among 1 item (1 that nobody has rated: “Oslo”). "
        "Not used, for an unknown group: 1 choice (“9”). Columns not used: “price”. "
        "Left out: 1 row without a group, from line 6. Left out: 1 row without an item, from line 7. "
        "Left out: 1 row with another rank than 1, from line 5."
    )


def test_dates_are_asked_about_only_where_their_order_depends_on_it(tmp_path):
    choices, said = reading(tmp_path, "group,item,date\n1,1,13/01/1970\n1,2,02/01/1970\n3,2,\n")
    assert choices.times.tolist() == [12 * 86_400_000, 86_400_000, UNDATED] and "line 4" in said
    text = "group,item,date\n1,1,01/02/1970\n1,2,02/01/1970\n"
    with pytest.raises(OpenQuestion) as asked:
        reading(tmp_path, text)
    days = [
        (reading(tmp_path, text, options=own.options)[0].times // 86_400_000).tolist() for own in asked.value.choices
    ]
    assert sorted(days) == [[1, 31], [31, 1]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("group,item\n", "no choice"),
        ("1\n2\n", "no choice"),
        ("group,item\nx,1\ny,2\n", "none of your groups"),
        ("1,2,1\n3,1,2\n", "Column 3 has no name"),
        ("group,first choice,second choice\n1,1,2\n", "a row of its own"),
        ("group,Trip 1,Trip 2\n1,Rome,Zürich\n", "a row of its own"),
        ("group,Spring,Summer\n1,Rome,Zürich\n", "further columns"),
        ("group,Rome,Zürich\n1,1,0\n", "a column for each"),
        ("group,item\n1,Rome; Zürich\n", "several items"),
        ("group,item,chosen\n1,1,yes\n1,2,no\n3,1,maybe\n", "“maybe”"),
        ("group,item\n1,Paris\n", "could be 2 items"),
        ("group,item,rank\n1,1,0\n1,2,1\n", "below 1"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause) as refused:
        reading(tmp_path, text)
    assert refused.value.settings == (Setting.CHOICES,) and "chose.csv" in str(refused.value)


@pytest.mark.parametrize(
    ("names", "later", "earlier"),
    [
        ("date", "2026", "2025-03-01"),
        ("date", "20260501", "2025-03-01"),
        ("month,year", "3,2026", "12,2025"),
        ("day,month,year", "1,March,2026", "31,Dec,2025"),
        ("month", "May", "April"),
        ("year,meeting", "1950,2", "1999,1"),
        ("Meeting #", "10", "9"),
        ("round", "Round 10", "Round 9"),
        ("time,date", "08:00,2026-01-02", "19:30,2026-01-01"),
    ],
)
def test_every_way_to_give_the_order(tmp_path, names, later, earlier):
    times = reading(tmp_path, f"group,item,{names}\n1,Rome,{later}\n1,Zürich,{earlier}\n")[0].times
    assert times[0] > times[1] > UNDATED


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [
        ("group,item,not chosen\n1,1,yes\n1,2,no\n", [["1"], ["2"], ["1", "2"]]),
        ("group,item,visited\n1,1,✓\n1,2,\n", [["1"], ["2"], ["1", "2"]]),
        (
            "group,item,release date,date watched\n1,1,1990-01-01,2026-02-01\n1,2,1999-01-01,2026-01-01\n",
            [["1", "2"], ["2", "1"]],
        ),
    ],
)
def test_a_column_that_could_change_the_choices_is_asked_about(tmp_path, text, outcomes):
    with pytest.raises(OpenQuestion) as asked:
        reading(tmp_path, text)
    found = [reading(tmp_path, text, options=own.options)[0] for own in asked.value.choices]
    assert [list(own.items.take(own.times.argsort(kind="stable"))) for own in found] == outcomes
