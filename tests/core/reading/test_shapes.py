"""Which column is what."""

import csv
import pickle

import pytest

from core.data import Scale, ValueKind
from core.errors import InputError
from core.reading import OpenQuestion, read
from core.reading.names import Role, role_of
from core.reading.options import Layout, Sameness, Values
from tests.core.reading.support import agrees, figures, left_out, outcomes, table, text_of
from tests.support import FIXTURES


@pytest.mark.parametrize(
    ("role", "names"),
    [
        (Role.USER, "userId USERID User-ID user_id:token Username reviewerID Respondent E-mail"),
        (Role.ITEM, "movieId placeID ISBN item_id Film business_id"),
        (Role.TITLE, "title movie_title ProductName"),
        (Role.RATING, "Rating Book-Rating user_rating stars overall rating:float Score(1-10)"),
        (Role.TIME, "timestamp rating_date unixReviewTime created_at DateRated"),
        (None, "Alien Scary_Movie Movie_2 comment"),
    ],
)
def test_names_tell_roles(role, names):
    assert {name: role_of(name) for name in names.split()} == dict.fromkeys(names.split(), role)


@pytest.mark.parametrize(
    ("content", "right"),
    [
        ("1,1,5\n1,2,3\n2,1,4\n", {("1", "1"): 5, ("1", "2"): 3, ("2", "1"): 4}),
        ("1,10,5\n2,20,3\n3,10,4\n", {("1", "10"): 5, ("2", "20"): 3, ("3", "10"): 4}),
        ("1,1,881250949,5\n1,2,881250949,3\n2,1,881250949,4\n", {("1", "1"): 5, ("1", "2"): 3, ("2", "1"): 4}),
        ("userId,31,1029\n1,5,\n2,3,4\n", {("1", "31"): 5, ("2", "31"): 3, ("2", "1029"): 4}),
        (",1,2\n1,5,\n2,3,4\n", {("1", "1"): 5, ("2", "1"): 3, ("2", "2"): 4}),
        ("Alien,Up\n5,\n3,4\n", {("1", "Alien"): 5, ("2", "Alien"): 3, ("2", "Up"): 4}),
        ("Name,1917,300\nann,5,\nbob,3,4\n", {("ann", "1917"): 5, ("bob", "1917"): 3, ("bob", "300"): 4}),
        ("Name,Up,The Score\nann,5,\nbob,3,4\n", {("ann", "Up"): 5, ("bob", "Up"): 3, ("bob", "The Score"): 4}),
        ("ann,5,,\nbob,3,4,1\n", {("ann", "1"): 5, ("bob", "1"): 3, ("bob", "2"): 4, ("bob", "3"): 1}),
        (",5,,\n3,,4,1\n", {("1", "2"): 5, ("2", "1"): 3, ("2", "3"): 4, ("2", "4"): 1}),
        (",u1,u2\nUp,5,3\nJaws,,4\n", {("u1", "Up"): 5, ("u2", "Up"): 3, ("u2", "Jaws"): 4}),
        ("who,Up,Up\nann,5,\nbob,,4\n", {("ann", "Up (column 2)"): 5, ("bob", "Up (column 3)"): 4}),
        (
            "user,item,rating\nann,Total,5\nTotal,Up,3\nTotal,Jaws,4\n",
            {("ann", "Total"): 5, ("Total", "Up"): 3, ("Total", "Jaws"): 4},
        ),
    ],
)
def test_small_tables_are_told_apart(reading_of, content, right):
    assert table(reading_of(content)) == right


@pytest.mark.parametrize(
    ("content", "setting"),
    [
        ("user,item,food rating,service rating\nann,A,5,1\nbob,A,3,2\n", "rating"),
        ("ann,A,5,1\nann,B,3,2\nbob,A,3,2\nbob,B,1,1\nbob,C,1,1\n", "rating"),
        ("x,y,rating\nann,A,5\nann,B,3\nbob,A,4\nbob,B,4\n", "user"),
        ("user,item,price\nann,A,12\nann,B,30\nbob,A,12\n", "rating"),
        ("ann,5,3\nbob,4,4\ncy,1,2\n", "layout"),
        ("id,Commute,Up,Jaws\n1,31,5,3\n2,44,4,4\n3,27,1,2\n", "columns"),
        ("name,A,B,C\nann,1,2,3\nbob,3,1,2\ncy,2,1,3\ndee,1,3,2\n", "values"),
    ],
)
def test_a_real_ambiguity_is_asked_and_its_first_choice_settles_it(saved, question_of, content, setting):
    question = pickle.loads(pickle.dumps(question_of(content)))
    assert question.settings[0] == setting
    assert len(question.choices) > 1
    assert len(read([saved(content)], question.choices[0].options).dataset.ratings.users) > 1


def test_columns_go_by_name_or_number(reading_of):
    content = "x,y,z\nA,ann,5\nA,bob,3\n"
    assert table(reading_of(content, user="Y", item="1", rating="3")) == {("ann", "A"): 5, ("bob", "A"): 3}
    with pytest.raises(InputError, match=r"no column “w”.* The columns are “x”, “y” and “z”"):
        reading_of(content, user="w")
    with pytest.raises(InputError, match="chosen for two things"):
        reading_of(content, user="x", item="x", rating="z")


def test_a_layout_and_a_block_can_be_chosen(reading_of):
    reading = reading_of("x,ann,bob,cy\nUp,5,3,1\n", layout=Layout.WIDE_BY_ITEM, columns="2,cy")
    assert table(reading) == {("ann", "Up"): 5, ("cy", "Up"): 1}


def test_items_whose_names_sound_like_something_else(reading_of, question_of):
    content = "name,Gender,Dr. No,Family,Price,Source Code\nann,1,5,4,3,2\nbob,2,1,1,1,1\ncy,2,1,2,3,3\n"
    assert question_of(content).choices[1].options.include == ("Family", "Price")
    reading = reading_of(content, include=("Family", "Price"))
    assert list(reading.dataset.ratings.items) == ["Dr. No", "Family", "Price", "Source Code"]
    assert "“Gender”" in reading.account.warnings[0].text


def test_a_header_of_consecutive_numbers_is_no_person(reading_of):
    assert reading_of("1,2,3,4,5,6\n5,5,1,2,3,4\n1,3,3,2,2,5\n").dataset.ratings.shape == (2, 6)


def test_ticks_count_as_liked(reading_of):
    reading = reading_of("name,A,B\nann,x,\nbob,X,x\n", answers=("x",))
    assert table(reading) == {("ann", "A"): 5, ("bob", "A"): 5, ("bob", "B"): 5}


def test_an_item_first_rated_far_down_a_wide_table_is_kept(reading_of):
    content = "user,A,B,C\n" + "".join(f"u{at},{at % 5 + 1},3,\n" for at in range(2500)) + "last,,,4\n"
    assert table(reading_of(content))["last", "C"] == 4


def test_of_two_forms_from_one_person_the_later_counts(reading_of):
    reading = reading_of(
        "Timestamp,Name,A,B\n2024-03-02,ann,5,5\n2024-03-01,ann,1,1\n2024-03-01,bob,2,\n2024-03-01,cy,,\n",
        same_names=Sameness.MERGE,
    )
    assert table(reading) == {("ann", "A"): 5, ("ann", "B"): 5, ("bob", "A"): 2}
    assert left_out(reading) == {"A row with no rating": (1, "line 5")}
    assert reading.dataset.ratings.times is None


def test_no_value_column_means_five_stars(reading_of):
    reading = reading_of("user,item\nann,A\nbob,A\n")
    assert reading.dataset.ratings.kind is ValueKind.PRESENCE
    assert table(reading) == {("ann", "A"): 5, ("bob", "A"): 5}


def test_counts_become_stars_within_each_user(reading_of):
    reading = reading_of('user,artist,plays\nann,A,"1,200"\nann,B,7\nann,C,30\nbob,A,2\nbob,B,0\n')
    assert list(reading.dataset.ratings.values) == [1200, 7, 30, 2]
    assert list(reading.dataset.ratings.stars) == [5, 4, 4.5, 4.5]
    assert reading.account.skipped == 1


def test_ranks_are_reversed_onto_the_scale(reading_of):
    content = "user,item,rank\nann,A,1\nann,B,2\nann,C,3\nbob,A,3\n"
    assert list(reading_of(content).dataset.ratings.values) == [3, 2, 1, 1]
    assert list(reading_of(content, scale=Scale(1, 5)).dataset.ratings.values) == [5, 3, 1, 1]
    assert list(reading_of(content, values=Values.RATINGS).dataset.ratings.values) == [1, 2, 3, 3]


@pytest.mark.parametrize(
    "content",
    [
        "user,item,rating,home\nann,A,5,10\nann,B,3,10\nbob,A,1,2\ncy,A,2,10\ndee,A,2,\n",
        "user,home,A,B\nann,10,5,3\nbob,2,1,\ncy,10,2,\ndee,,2,\n",
    ],
)
def test_a_column_gives_groups(reading_of, content):
    reading = reading_of(content, group_column="home")
    assert [(group.key, list(group.members)) for group in reading.groups] == [("2", [1]), ("10", [0, 2])]
    assert any("no group for 1 person: “dee”" in warning.text for warning in reading.account.warnings)
    assert len(reading.dataset.ratings) == 5


@pytest.mark.parametrize(
    ("content", "right"),
    [
        (
            "Reviewer,Title,Rating,Clothing ID\nann,Wow,5,70\nann,Wow,4,80\nbob,Meh,2,70\nbob,Ok,3,80\n",
            {("ann", "70"): 5, ("ann", "80"): 4, ("bob", "70"): 2, ("bob", "80"): 3},
        ),
        ("title,rating,user,product_handle\nWow,5,ann,up\nMeh,2,bob,up\n", {("ann", "up"): 5, ("bob", "up"): 2}),
        ("user,Product name,Title,rating\nann,Up,Wow,5\nbob,Up,Meh,2\n", {("ann", "Up"): 5, ("bob", "Up"): 2}),
        ("Kundennummer;Artikelnummer;Bewertung\n10;50;5\n11;50;2\n", {("10", "50"): 5, ("11", "50"): 2}),
        ("user,item,star_rating,helpful_votes\nann,A,5,0\nbob,A,2,7\n", {("ann", "A"): 5, ("bob", "A"): 2}),
        ("First name,Last name,Movie,Rating\nAnn,Li,A,5\nAnn,Roy,A,2\n", {("Ann Li", "A"): 5, ("Ann Roy", "A"): 2}),
        ("Surname,First name,A,B\nLi,Ann,5,\nRoy,Ann,,2\n", {("Ann Li", "A"): 5, ("Ann Roy", "B"): 2}),
        (
            "Title,Year,ann,bob\nDune,1984,2,\nDune,2021,5,\nUp,2009,,4\n",
            {("ann", "Dune (1984)"): 2, ("ann", "Dune (2021)"): 5, ("bob", "Up"): 4},
        ),
        (
            "user,title,year,rating\nann,Dune,1984,2\nann,Dune,2021,5\nbob,Up,2009,4\n",
            {("ann", "Dune (1984)"): 2, ("ann", "Dune (2021)"): 5, ("bob", "Up"): 4},
        ),
        (
            "user,title,year,rating\nann,A,2020,2\nann,B,2021,5\nbob,A,2022,4\nbob,B,2023,1\n",
            {("ann", "A"): 2, ("ann", "B"): 5, ("bob", "A"): 4, ("bob", "B"): 1},
        ),
        (
            "user,item,rating\nann,A,5\n,B,2\nbob,A,3\n,B,1\n",
            {("ann", "A"): 5, ("ann", "B"): 2, ("bob", "A"): 3, ("bob", "B"): 1},
        ),
        (
            "user,item,rating\nann,A,5\n,B,2\n,C,1\nbob,A,3\nann,B,4\n",
            {("ann", "A"): 5, ("ann", "B"): 4, ("bob", "A"): 3},
        ),
        (
            '[{"id": 1, "title": "Up", "rating": 4.2, "reviews": [{"id": 7, "reviewerName": "ann", "rating": 5},'
            '{"id": 8, "reviewerName": "bob", "rating": 2}, {"id": 9, "reviewerName": "cy"}]},'
            '{"id": 2, "title": "Jaws", "rating": 3.1, "reviews": []}]',
            {("ann", "1"): 5, ("bob", "1"): 2},
        ),
    ],
)
def test_users_and_items_are_the_right_ones_and_stay_apart(reading_of, content, right):
    assert table(reading_of(content)) == right


@pytest.mark.parametrize(
    "content",
    [
        "Alien,Ann,3\nUp,Ann,1\nHeat,Ann,4\nAlien,Bob,4\nUp,Bob,2\nHeat,Emma,5\n",
        '{"movies": {"Alien": {"Ann": 3, "Bob": 4}, "Up": {"Ann": 1, "Bob": 2}, "Heat": {"Ann": 4, "Emma": 5}}}',
    ],
)
def test_people_who_stand_second_are_asked_about(saved, question_of, content):
    answered = read([saved(content)], question_of(content).choices[0].options)
    assert list(answered.dataset.ratings.users) == ["Ann", "Bob", "Emma"]


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("corner", ["Name", "Participant name", "Chef", ""])
def test_the_index_of_pandas_is_neither_a_person_nor_an_item(saved, corner, place):
    rows = [[corner, "The Fog", "The Fly", "The Blob"], ["Ann", 5, 1, 2], ["Bob", 4, 4, 2], ["Carol", 1, 2, 4]]
    right = {(name, item): value for name, *cells in rows[1:] for item, value in zip(rows[0][1:], cells, strict=True)}
    for row, index in zip(rows, ["Unnamed: 0", 0, 1, 2], strict=True):
        row.insert(place, index)
    readings = [table(reading) for reading, _ in outcomes([saved(text_of(rows))])]
    assert readings == [right] or (place in (2, 3) and right in readings)  # amid the ratings, a question will do


def test_the_index_of_pandas_names_the_rows_where_nothing_else_does(reading_of):
    right = {("0", "Up"): 5, ("0", "Jaws"): 1, ("2", "Up"): 4, ("2", "Jaws"): 4, ("5", "Up"): 1, ("5", "Jaws"): 2}
    assert table(reading_of("Unnamed: 0,Up,Jaws\n0,5,1\n2,4,4\n5,1,2\n")) == right


@pytest.mark.parametrize("units", [",,pcs,EUR,", "id,name,(Stk.),[€],dd.mm.yyyy", "string,string,int,float,date"])
@pytest.mark.parametrize("header", ["Customer,Product,Quantity,Price,Date", "Order,Product,Quantity,Price,Date"])
@pytest.mark.parametrize("kept", [(0, 1, 2, 3, 4), (0, 1, 3, 4)])
def test_a_row_of_units_under_the_header_of_a_log_is_no_event(reading_of, header, units, kept):
    events = [f"{101 + at // 2},{item},{1 + at % 3},4.50,2025-03-1{at}" for at, item in enumerate(["Mug", "Mat"] * 4)]
    rows = [[line.split(",")[position] for position in kept] for line in (header, units, *events)]
    plain, with_units = reading_of(text_of(rows[:1] + rows[2:])), reading_of(text_of(rows))
    assert table(with_units) == table(plain) and len(table(plain)) == 8
    assert (left_out(with_units), with_units.account.warnings) == ({}, plain.account.warnings)


@pytest.mark.parametrize("corner", ["", "Seen"])
@pytest.mark.parametrize("order", [(3, 2, 1, 0), (1, 2, 3, 0), (2, 0, 1, 3), (2, 3, 0, 1)])
def test_titles_like_names_are_asked_about_with_the_columns_in_any_order(saved, corner, order):
    rows = list(csv.reader((FIXTURES / "inputs/titles-like-names-a.csv").read_text(encoding="utf-8").splitlines()))
    rows[0][0] = corner
    path = saved(text_of([row[position] for position in order] for row in rows))
    with pytest.raises(OpenQuestion):
        read([path])
    right = {"users": 3, "items": 5, "ratings": 15, "sum": 40, "best_item": "Up"}
    assert any(agrees(figures(reading), right) for reading, _ in outcomes([path]))
