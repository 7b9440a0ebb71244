"""Made-up files in the forms that well-known programs export."""

from itertools import permutations

import pytest

from core.data import Scale, ValueKind
from core.errors import InputError
from core.reading import read
from core.reading.options import Rows
from tests.core.reading.support import left_out, table, text_of, zipped

RIGHT = {("ann", "Up"): 5, ("ann", "Heat"): 2, ("bob", "Up"): 4, ("bob", "Heat"): 1}
QUALTRICS = (
    "StartDate,Status,Finished,ResponseId,Q1_1,Q1_2,Q1_DO_1\n"
    "Start Date,Response Type,Finished,Response ID,Rate these - Up,Rate these - Heat,Display order\n"
    "2026-01-01 09:00:00,1,1,me,1,5,1\n2026-01-01 10:00:00,0,1,ann,5,2,2\n2026-01-01 11:00:00,0,0,bob,4,1,1\n"
)
MONKEY = "Respondent ID,Collector ID,Start Date,Rate these"
FORMS = {
    "Google Forms": "Timestamp,Username,Score,Rate [Up],Rate [Heat]\n"
    "2026/01/01 9:00:00 AM GMT+1,ann,1 / 2,5,2\n2026/01/01 9:30:00 AM GMT+1,bob,2 / 2,4,1\n",
    "Microsoft Forms": "Id,Start time,Completion time,Email,Name,Total points,Up,Points - Up,Heat\n"
    "1,1/13/26 9:00:00,1/13/26 9:02:00,ann,Ann Roe,1,5,1,2\n2,1/13/26 9:10:00,1/13/26 9:12:00,bob,Bob Roe,2,4,2,1\n",
    "Qualtrics": QUALTRICS,
    "SurveyMonkey": f"{MONKEY},\n,,,Up,Heat\nann,3,2026-01-01,5,2\nbob,4,2026-01-02,4,1\n",
    "SurveyMonkey, with a column for each answer": text_of(
        [
            MONKEY.split(","),
            ["", "", "", *(f"{item} - {at}" for item in ("Up", "Heat") for at in range(1, 6))],
            ["ann", 3, "2026-01-01", "", "", "", "", 5, "", 2],
            ["bob", 4, "2026-01-02", "", "", "", 4, "", 1],
        ]
    ),
}
LISTS = {
    "Letterboxd": (
        "Date,Name,Year,Letterboxd URI,Rating",
        "2026-01-01,{0},2009,https://example.org/{0},{1}",
        Scale(0.5, 5),
    ),
    "IMDb": (
        "Const,Your Rating,Date Rated,Original Title,Title,IMDb Rating,Year,Genres,Num Votes",
        'tt{2},{1},2026-01-01,Oben,{0},7.9,2009,"Drama, Crime",900',
        Scale(1, 10),
    ),
    "Goodreads": (
        "Book Id,Title,Author,My Rating,Average Rating,Exclusive Shelf",
        "{2}{1},{0},A. Roe,{1},3.9,read",
        Scale(1, 5),
    ),
    "BoardGameGeek": ("objectname,objectid,rating,numplays,own,average,rank", "{0},{2},{1},3,1,7.1,40", Scale(1, 10)),
}


@pytest.mark.parametrize("program", FORMS)
def test_a_form_is_known_and_its_own_columns_are_no_items(reading_of, program):
    reading = reading_of(FORMS[program])
    assert table(reading) == RIGHT
    assert dict(reading.account.facts())["Recognised as"] == reading.account.program == program


def test_trial_runs_are_named_and_can_be_kept(reading_of):
    assert left_out(reading_of(QUALTRICS)) == {"A preview, a test or spam, by its status": (1, "line 3")}
    assert table(reading_of(QUALTRICS, rows=Rows.AS_WRITTEN))["me", "Heat"] == 5


def test_boxes_with_a_column_each_are_ticks(reading_of):
    reading = reading_of(f"{MONKEY},\n,,,Up,Heat\nann,3,2026-01-01,Up,\nbob,4,2026-01-02,Up,Heat\n")
    assert set(table(reading)) == {("ann", "Up"), ("bob", "Up"), ("bob", "Heat")}
    assert reading.dataset.ratings.kind is ValueKind.PRESENCE


@pytest.mark.parametrize("program", LISTS)
@pytest.mark.parametrize("path", ["{}.csv", "{}/ratings.csv", "{}_export.csv"])
def test_each_members_own_list_is_a_person(saved, tmp_path, program, path):
    header, line, scale = LISTS[program]
    unrated = {("ann", "Jaws"): 0} if program in ("Goodreads", "BoardGameGeek") else {}
    for person in ("ann", "bob"):
        rows = [
            line.format(item, value, ord(item[0])) for (who, item), value in (RIGHT | unrated).items() if who == person
        ]
        saved("\n".join([header, *rows]), path.format(person))
    reading = read([tmp_path])
    titles = dict(zip(reading.dataset.ratings.items, reading.dataset.catalogue.titles, strict=True))
    assert {(person, titles[item]): value for (person, item), value in table(reading).items()} == RIGHT
    assert reading.dataset.ratings.scale == scale
    assert reading.account.names_people_by_file
    with pytest.raises(InputError, match=r"only one person.* open all of the files"):
        read([tmp_path / path.format("ann")])


def test_of_a_sites_zip_only_the_ratings_are_read(saved):
    header, line, _ = LISTS["Letterboxd"]
    paths = []
    for person in ("ann", "bob"):
        files = dict.fromkeys(("diary.csv", "deleted/diary.csv"), f"{header}\n{line.format('Heat', 1)}")
        files["ratings.csv"] = f"{header}\n{line.format('Up', 4)}"
        paths.append(saved(zipped(files), f"letterboxd-{person}-2026-01-05-10-30-utc.zip"))
    assert table(read(paths)) == table(read([paths[0].parent])) == {("ann", "Up"): 4, ("bob", "Up"): 4}


def test_lists_from_two_sites_are_not_mixed(saved):
    paths = [
        saved(f"{LISTS[site][0]}\n{LISTS[site][1].format('Up', 4, 1)}\n", f"{site}-fan.csv")
        for site in ("IMDb", "Letterboxd")
    ]
    with pytest.raises(InputError, match="another program"):
        read(paths)


@pytest.mark.parametrize(
    ("content", "slots", "values"),
    [
        (
            'Poll "Outing"\n,May 2026,,\n,Mon 4,,Tue 5\n,10:00,14:00,10:00\nann,OK,,(OK)\nbob,,,\nCount,1,0,1\n',
            ["May 2026 Mon 4 10:00", "May 2026 Mon 4 14:00", "May 2026 Tue 5 10:00"],
            [3, 1, 2, 1, 1, 1],
        ),
        (
            ",2026-05-04,2026-05-04,Remarks\n,lunch,tea\nann,Yes,Ifneedbe,By bus\nbob,No,Unknown\n",
            ["2026-05-04 lunch", "2026-05-04 tea"],
            [3, 2, 1],
        ),
    ],
)
def test_a_poll_has_dates_for_items_and_may_leave_no_blank(reading_of, content, slots, values):
    ratings = reading_of(content).dataset.ratings
    assert (list(ratings.users), list(ratings.items), list(ratings.values)) == (["ann", "bob"], slots, values)


@pytest.mark.parametrize("corner", ["", "Unnamed: 0", "Row"])
def test_a_poll_with_numbered_rows_keeps_the_names_of_its_voters(reading_of, corner):
    reading = reading_of(f"{corner},Name,Mon 19:00,Tue 19:00\n0,ann,Yes,No\n1,bob,Maybe,Yes\n")
    assert table(reading) == {
        ("ann", "Mon 19:00"): 3,
        ("ann", "Tue 19:00"): 1,
        ("bob", "Mon 19:00"): 2,
        ("bob", "Tue 19:00"): 3,
    }


def test_preflib_has_ties_gaps_and_counts(reading_of):
    names = "".join(f"# ALTERNATIVE NAME {at}: {name}\n" for at, name in enumerate(["Up", "Good, Bad", "Heat"], 1))
    reading = reading_of(f"# FILE NAME: a.toi\n# DATA TYPE: toi\n{names}2: {{1,3}},2\n1: 2\n")
    tied = {(voter, item): value for voter in "12" for item, value in (("Up", 3), ("Heat", 3), ("Good, Bad", 1))}
    assert table(reading) == tied | {("3", "Good, Bad"): 3}
    assert reading.account.numbered_people


def test_preflib_is_known_however_few_of_its_lines_are_comments(reading_of):
    orders = "".join(f"2: {','.join(order)}\n" for order in permutations("1234"))
    reading = reading_of(f"# DATA TYPE: soc\n{orders}")
    assert (reading.account.program, reading.dataset.ratings.shape) == ("PrefLib", (48, 4))


@pytest.mark.parametrize(
    ("order", "cause"), [("two: 1,2", "Line 2 .* no PrefLib order"), ("99999999999: 1,2", "limit")]
)
def test_a_bad_preflib_file_is_refused(reading_of, order, cause):
    with pytest.raises(InputError, match=cause):
        reading_of(f"# DATA TYPE: soc\n{order}\n")


@pytest.mark.parametrize("above", ["sep=,\n", "Lunch survey\n\n"])
def test_surveymonkey_is_known_below_other_lines(reading_of, above):
    content = (
        "Respondent ID,Collector ID,How was it?,,,\n,,Up - 1,Up - 2,Heat - 1,Heat - 2\n"
        "101,7,1,,,2\n102,7,,2,,2\n103,7,,2,1,\n"
    )
    right = {("101", "Up"): 1, ("102", "Up"): 2, ("103", "Up"): 2, ("101", "Heat"): 2, ("102", "Heat"): 2}
    assert table(reading_of(above + content)) == right | {("103", "Heat"): 1}
