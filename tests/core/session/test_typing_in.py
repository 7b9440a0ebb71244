import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.data import Group, Groups, Scale
from core.editing import changes
from core.editing.grid import grid_of
from core.errors import InputError
from core.meetings.request import confirmed
from core.reading import ReadOptions, read
from core.session import save
from core.session.meetings import meeting_request, with_series
from core.session.opening import open_files
from core.session.rebinding import refresh, settled_options
from core.session.reporting import export, export_grid
from core.session.typing_in import blank, changed
from tests.core.session.support import load
from tests.made_up import taste_rows, write_ratings

HEADER = "Name,Tea,Ale,Gin"
ROWS = [("Ann", 1, 2, "Veto"), ("Bob", 5, 4, 4), ("Cy", 3, 3, 1), ("Dee", 2, "", 5)]


def grid(session, query=""):
    group = session.groups[0] if session.groups else None
    return grid_of(session.dataset, session.edits, session.rules, session.groups, group, query)


def cells(session):
    shown = grid(session)
    title_of = shown.dataset.title_of
    return {user: {title_of(item): shown.text(user, item) for item in shown.items} for user in shown.people}


def do(session, make, *arguments):
    return changed(session, make(grid(session), *arguments))


def typed(session, user, item, text):
    return do(session, changes.typed, [((user, item), text)])


def refreshed(session, path, rows, header=HEADER):
    return refresh(session, [write_ratings(path, rows, header)], settled_options(session))


@pytest.fixture
def path(tmp_path):
    return write_ratings(tmp_path / "r.csv", ROWS, HEADER)


@pytest.fixture
def club(path):
    return open_files([path]).session


@pytest.mark.parametrize("text", ["6", "0", "good", "1e400", "3-4"])
def test_a_bad_value_is_refused(club, text):
    with pytest.raises(InputError, match="not a rating from 1 to 5"):
        typed(club, "Bob", "Tea", text)


def test_edits_survive_a_refresh_and_a_newer_answer_is_a_clash(club, path, tmp_path):
    before = path.read_bytes()
    for user, item, text in (("Bob", "Tea", "2"), ("Cy", "Ale", "5"), ("Dee", "Ale", "4"), ("Ann", "Gin", "3")):
        club = typed(club, user, item, text)
    save(club, tmp_path / "a.cground")
    assert path.read_bytes() == before
    later = refreshed(load(tmp_path / "a.cground"), path, [ROWS[0], ("Bob", 3, 4, 4), ("Cy", 3, 5, "Veto"), ROWS[3]])
    assert [(own.user, own.value, own.was, own.clashes) for own in later.session.edits.ratings] == [
        ("Bob", 2, 3, True),
        ("Dee", 4, None, False),
        ("Ann", 3, 1, False),
    ]
    assert "“Bob” now answers 3 for “Tea”, where you typed 2." in later.changes.sentences
    assert later.session.rules.essence.vetoes[0].pairs == (("Cy", "Gin"),)
    assert not grid(typed(later.session, "Bob", "Tea", "2")).clash_notice
    assert cells(do(later.session, changes.reverted, range(1, 2), range(3)))["Bob"]["Tea"] == "3"


def test_a_new_name_takes_vetoes_and_history_along(club, path):
    request = meeting_request(club, club.groups[0])
    club = with_series(club, (request, confirmed(request, datetime.date(2027, 1, 8), ["Gin"], ())))
    club = do(do(club, changes.renaming, True, "Ann", "Zoe"), changes.renaming, False, "Gin", "Rum")
    for own in (club, refreshed(club, path, ROWS).session):
        (meeting,) = meeting_request(own, own.groups[0]).series.meetings
        assert (meeting.picks, meeting.seats[0].user, cells(own)["Zoe"]["Rum"]) == (("Rum",), "Zoe", "Veto")
        assert (list(cells(own)), len(own.groups[0])) == (["Bob", "Cy", "Dee", "Zoe"], 4)


STEP = st.tuples(st.sampled_from("ttttarx"), st.booleans(), st.integers(0, 9), st.integers(0, 9))


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(STEP, max_size=12))
def test_any_edits_give_what_a_plain_table_gives_even_after_a_refresh(tmp_path_factory, steps):
    path = write_ratings(tmp_path_factory.mktemp("club") / "r.csv", ROWS, HEADER)
    table = cells(session := open_files([path]).session)
    items, is_back = list(table["Ann"]), False
    for kind, is_person, one, two in steps:
        side, name = list(table) if is_person else items, ("Ann", "Tea", "Bob", "Ale", "Eve")[two % 5]
        old = side[one % len(side)]
        if kind == "t":
            user, item, text = (
                list(table)[one % len(table)],
                items[two % len(items)],
                ("", "2", "5", "Veto")[(one + two) % 4],
            )
            session, table[user][item] = typed(session, user, item, text), text
        elif kind == "x" and len(side) > 1:
            at = (grid(session).people if is_person else grid(session).items).index(old)
            session = do(session, changes.removing, is_person, range(at, at + 1))
            table.pop(old) if is_person else items.remove(old)
        elif kind in "ar" and name not in side:
            is_back |= kind == "a" and name in (session.edits.people if is_person else session.edits.items).removed
            make = (changes.adding, is_person, name) if kind == "a" else (changes.renaming, is_person, old, name)
            session = do(session, *make)
            if is_person:
                table[name] = table.pop(old) if kind == "r" else {}
            else:
                items = [own for own in items if kind == "a" or own != old] + [name]
                table = {user: row | {name: row[old] * (kind == "r")} for user, row in table.items()}
        table = {user: {item: row.get(item, "") for item in items} for user, row in table.items()}
        assert cells(session) == table
    save(session, path.with_suffix(".cground"))
    assert cells(load(path.with_suffix(".cground"))) == table
    if session.has_ratings and not is_back:
        assert cells(refresh(session, [path], settled_options(session)).session) == table


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_typed_grid_opens_again_on_its_scale(tmp_path, suffix):
    session = changed(blank(), changes.Change("", scale=Scale(0, 10)))
    session = do(do(session, changes.adding, True, "Ann\nBob\n007"), changes.adding, False, "Total\t1917\tTime")
    session = do(session, changes.placed, changes.block_of("2\t3\t1\n3\tv\t\n1\t2,5\t3\n"), range(1), range(1))
    export_grid(session, grid(session), False, tmp_path / f"grid{suffix}")
    again = open_files([tmp_path / f"grid{suffix}"]).session
    assert (cells(again), again.dataset.ratings.scale) == (cells(session), Scale(0, 10))
    export(session, tmp_path / "report.html")
    assert "The data was typed in." in (tmp_path / "report.html").read_text("utf-8")
    export(session, tmp_path / "report.csv")
    assert "takes the saved session" in (tmp_path / "report.csv").read_text("utf-8")


def test_an_empty_sheet_comes_back_filled_in(tmp_path):
    session = do(do(blank(), changes.adding, True, "Ann\nBob\nCy"), changes.adding, False, "Ale\nTea")
    export_grid(session, grid(session), True, path := tmp_path / "sheet.csv")
    path.write_text(
        path.read_text("utf-8").replace("Ann,,", "Ann,2,4").replace("Bob,,", "Bob,3,Veto") + "Dee,4,4\n", "utf-8"
    )
    later = refresh(session, [path], settled_options(session)).session
    assert {user: " ".join(row.values()) for user, row in cells(later).items()} == {
        "Ann": "2 4",
        "Bob": "3 Veto",
        "Cy": " ",
        "Dee": "4 4",
    }
    assert (len(later.groups[0]), later.groups[0].unrated) == (3, ("Cy",))


def test_a_block_with_names_is_matched_by_them(club, tmp_path):
    (path := tmp_path / "block").write_text("Name\tGIN\tRum\tTea\nbob\t2\t5\t\n")
    assert changes.block_of(path.read_text()) is None
    assert cells(do(club, changes.merged, changes.read_block(path)))["Bob"] == {
        "Ale": "4",
        "Gin": "2",
        "Rum": "5",
        "Tea": "5",
    }
    with pytest.raises(InputError, match="no room"):
        changes.placed(grid(club), [["1", "2"]], range(1), range(2, 3))


def test_large_data_shows_the_group_and_an_edit_outdates_results(tmp_path):
    session = open_files([write_ratings(tmp_path / "r.csv", taste_rows(300, 30, 10))]).session
    assert len(grid(session).people) == len(session.groups[0]) < 300
    later = typed(session, grid(session).people[0], "i1", "1.5")
    assert later.dataset.fingerprint != session.dataset.fingerprint and later.groups.has_members_of(session.groups)


def test_a_typed_rating_reuses_the_sides_of_the_grid_and_asks_for_no_checksum(tmp_path):
    session = open_files([write_ratings(tmp_path / "r.csv", taste_rows(300, 30, 10))]).session
    before = grid(session)
    later = typed(session, before.people[0], "i1", "1.5")
    assert grid(later).people is before.people and grid(later).items is before.items
    assert "fingerprint" not in vars(later.dataset)


def test_a_search_counts_only_the_ratings_that_it_shows(club):
    assert (grid(club).ratings_given(), grid(club, "Ale").ratings_given()) == ([3, 3, 3, 2], [1, 1, 1, 0])


def test_a_file_can_still_say_that_a_veto_is_no_rating(path):
    assert (read([path]).vetoes, read([path], ReadOptions(missing=("Veto",))).vetoes) == ((("Ann", "Gin"),), ())


def test_a_veto_is_an_answer_like_any_other(club, path):
    lifted = typed(typed(club, "Ann", "Gin", "1"), "Cy", "Gin", "3")
    later = refreshed(lifted, path, [*ROWS[:2], ("Cy", 3, 3, "Veto"), ROWS[3]])
    assert [cells(later.session)[user]["Gin"] for user in ("Ann", "Cy")] == ["1", "3"]
    assert "“Cy” now answers Veto for “Gin”, where you typed 3." in later.changes.sentences
    taken = do(later.session, changes.reverted, range(4), range(3))
    assert ([cells(taken)[user]["Gin"] for user in ("Ann", "Cy")], taken.edits.ratings) == (["Veto", "Veto"], ())


def test_rows_without_headings_are_refused():
    with pytest.raises(InputError, match="names no items"):
        changes.block_of("Bob\t1\t2\t3")


def test_a_refresh_neither_merges_two_people_nor_splits_one(club, path):
    with pytest.raises(InputError, match="now has both"):
        refreshed(do(club, changes.renaming, True, "Bob", "Eve"), path, [*ROWS, ("Eve", 1, 1, 5)])
    later = refreshed(
        typed(club, "Bob", "Ale", "1"), path, [ROWS[0], ("bob", 2, 4, 4), *ROWS[2:]], "Name,Tea,ALE,Gin"
    ).session
    assert (len(cells(later)), cells(later)["Bob"]) == (4, {"Ale": "1", "Gin": "4", "Tea": "2"})


def test_the_history_outlasts_turnover_and_keeps_namesakes_apart(club, path):
    club = club.with_own_groups(Groups.of([Group.of("a", range(4)), Group.of("b", [3])]))
    request = meeting_request(club, club.groups[0])
    club = with_series(club, (request, confirmed(request, datetime.date(2027, 1, 8), ["Tea"], ())))
    club = do(do(club, changes.removing, True, range(2)), changes.adding, True, "Eve\nFay\nGus")
    club = do(club, changes.renaming, True, "Cy", "Ann")
    (meeting,) = meeting_request(club, club.groups[0]).series.meetings
    assert [seat.user for seat in meeting.seats] == ["Ann (earlier)", "Bob", "Ann", "Dee"]
    assert cells(refreshed(do(club, changes.adding, True, "Bob"), path, ROWS).session)["Bob"]["Tea"] == "5"


def test_names_without_any_rating_are_saved(tmp_path):
    save(do(do(blank(), changes.adding, True, "Ann"), changes.adding, False, "Tea"), tmp_path / "a.cground")
    assert cells(load(tmp_path / "a.cground")) == {"Ann": {"Tea": ""}}
