"""An exported grid comes back as it was, whether it is opened or refreshed from."""

import csv
import random
from dataclasses import replace

import pytest

from core.data import Scale, ValueKind
from core.editing import changes
from core.lists.purpose import Purpose
from core.reading import ReadOptions, read
from core.reading.options import DecimalMark, End, Rows, Values
from core.rules import Vetoes
from core.session.building import build
from core.session.job import Job
from core.session.opening import begin, open_files
from core.session.rebinding import refresh, settled_options
from core.session.reporting import export_grid, hand_off
from core.session.typing_in import changed
from tests.core.session.test_typing_in import cells, do, grid, typed
from tests.made_up import write_ratings

SUFFIXES = pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
ODD_NAMES = [
    *("007", "7", "1", "2", "1917", "1e5", "3.50", "12345678901234567890", "2024-01-31", "8/10", "NA", "none", "-"),
    *("=1+1", "@ann", "+44 7700 900123", "-x", "Tick; -Tock", "'Allo 'Allo", 'The "Best"', "a,b", "a|b", "a::b"),
    *("Total", "Average", "Anonymous", "Max", "Age", "Timestamp", "user", "Rank", "Veto", "Yes", "Note:", "# 1"),
    *(
        "Ann",
        "ann",
        "Zoë",
        "東京",
        "{x}",
        "Rate [Up]",
        "Rate [Heat]",
        "Up [id: 4]",
        "two\nlines",
        "<r>x</r>",
        "_x0041_",
    ),
]
SCALES = [Scale(1, 5), Scale(0, 10), Scale(-10, 10), Scale(0.5, 4), Scale(0, 1), Scale(1, 99)]


def write(path, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, delimiter="\t").writerows(rows)
    return path


def state(session):
    """All that a grid holds, and the lists that come of it."""
    session = replace(session, job=Job.LISTS)  # a grid does not hold the job, and a club's list starts with its pick
    dataset, ratings = session.dataset, session.dataset.ratings
    return {
        "kind and scale": (ratings.kind, ratings.scale, ratings.act),
        "ratings": (list(ratings.users), list(ratings.items), ratings.starts.tolist(), ratings.item_of.tolist()),
        "values": ratings.values.tolist(),
        "people": sorted(grid(session).people),  # only a session knows in which order names were typed
        "titles": dict(zip(dataset.item_ids, dataset.titles, strict=True)),
        "vetoes": grid(session).vetoes,
        "purpose": session.purpose,
        "lists": [row[2:] for row in hand_off(session, by_member=False).rows()],
        "members' lists": {(row[0], *row[3:]) for row in hand_off(session, by_member=True).rows()},
    }


def exported(session, path):
    export_grid(session, grid(session), False, path)
    return path


def made_up(seed, folder):
    """A session from a long file with odd ids, with typed work on top."""
    draw = random.Random(seed)
    kind, scale = (ValueKind.RATINGS, ValueKind.EVENTS, ValueKind.PRESENCE)[seed % 3], draw.choice(SCALES)
    people, items = draw.sample(ODD_NAMES, draw.randint(3, 7)), draw.sample(ODD_NAMES, draw.randint(4, 8))
    middling = [scale.low + (scale.high - scale.low) * eighths / 8 for eighths in (0, 2, 3, 4, 5)]
    values = {ValueKind.RATINGS: middling, ValueKind.EVENTS: [1, 2, 99, 1.234, 12000], ValueKind.PRESENCE: [""]}[kind]
    rows = [(user, item, draw.choice(values)) for user in people for item in draw.sample(items[1:], 3)]
    titles = [(item, draw.choice([item, "Dune", draw.choice(ODD_NAMES)])) for item in items]
    options = ReadOptions(
        items_file=str(write(folder / "titles.txt", [("item id", "title"), *titles])),
        separator="\t",
        skip_rows=0,
        header_rows=1,
        user="1",
        item="2",
        rating="" if kind is ValueKind.PRESENCE else "3",
        scale=scale if kind is ValueKind.RATINGS else None,
        values=Values.COUNTS if kind is ValueKind.EVENTS else None,
        decimal=DecimalMark.POINT,
        rows=Rows.AS_WRITTEN,
    )
    path = write(folder / "long.txt", [("user", "item", "value"), *rows])
    session = begin(read([path], options), [path]).session
    session = replace(session, settings=session.settings.with_purpose(draw.choice(list(Purpose))))
    session = do(do(session, changes.adding, True, "Newcomer\n0042"), changes.adding, False, "=New place")
    session = typed(session, draw.choice(grid(session).people), draw.choice(grid(session).items), "V")
    from_a_file = (draw.choice(grid(session).people), draw.choice(grid(session).items))
    return session.with_rules(session.rules.adding(Vetoes((from_a_file,))))


@SUFFIXES
@pytest.mark.parametrize("seed", range(24))
def test_any_grid_comes_back_as_it_was(tmp_path, seed, suffix):
    session = made_up(seed, tmp_path)
    path = exported(session, tmp_path / f"grid{suffix}")
    opened = open_files([path]).session
    assert state(opened) == state(session)
    assert (opened.account.left_out, opened.account.duplicates) == ((), 0)
    assert state(refresh(session, [path], settled_options(session)).session) == state(session)


@pytest.fixture
def ticks(tmp_path):
    """All eight tick Pizza, and each ticks one of six others."""
    rows = [(f"Person {at}", "Yes", *("Yes" if at % 6 == place else "" for place in range(6))) for at in range(8)]
    path = write(tmp_path / "ticks.csv", [("Name", "Pizza", *(f"Place {place}" for place in range(6))), *rows])
    return begin(read([path], ReadOptions(answers=("Yes",))), [path]).session


@SUFFIXES
def test_the_item_that_all_ticked_stays_first(ticks, tmp_path, suffix):
    again = open_files([exported(ticks, tmp_path / f"grid{suffix}")]).session
    assert again.dataset.ratings.kind is ValueKind.PRESENCE
    assert next(iter(hand_off(again, by_member=False).rows()))[2:4] == (1, "Pizza")


def test_an_empty_sheet_of_ticks_takes_any_usual_tick(ticks, tmp_path):
    export_grid(ticks, grid(ticks), True, path := tmp_path / "sheet.csv")
    text = path.read_text("utf-8").replace("Person 0,,", "Person 0,x,yes").replace("Person 1,,", "Person 1,1,No")
    path.write_text(text, "utf-8")
    again = open_files([path]).session
    assert [list(cells(again)[f"Person {at}"].values())[:2] for at in range(3)] == [["Yes"] * 2, ["Yes", ""], [""] * 2]
    assert len(again.groups[0].unrated) == 6


@SUFFIXES
def test_how_the_first_file_was_read_does_not_pass_to_its_grid_or_back(tmp_path, suffix):
    (path := tmp_path / "marks.csv").write_text("wer;was;note\nZoë;A;1\nZoë;B;9\nBob;A;2\nBob;B;6\n", "cp1252")
    options = ReadOptions(user="wer", item="was", best=End.LOWEST, missing=("9", "5"), encoding="cp1252", separator=";")
    session = begin(read([path], replace(options, scale=Scale(1, 6))), [path]).session
    later = refresh(session, [exported(session, tmp_path / f"grid{suffix}")], settled_options(session)).session
    assert cells(later) == {"Bob": {"A": "5", "B": "1"}, "Zoë": {"A": "6", "B": ""}}
    newer = write(
        tmp_path / "newer.csv", [("user", "item", "rating"), ("Zoë", "B", 4), ("Bob", "A", 3), ("Bob", "B", 3)]
    )
    assert cells(refresh(later, [newer], settled_options(later)).session)["Zoë"] == {"A": "", "B": "4"}


def test_someone_without_ratings_comes_with_a_refresh_and_outlasts_new_groups(ticks, tmp_path):
    path = exported(typed(do(ticks, changes.adding, True, "Ivy"), "Ivy", "Pizza", "V"), tmp_path / "grid.csv")
    for session in (refresh(ticks, [path], settled_options(ticks)).session, open_files([path]).session):
        assert "Pizza" not in [row[3] for row in hand_off(session, by_member=False).rows()]
        assert "Ivy" in cells(build(session, settings=replace(session.settings, seed=1)))


def test_items_that_a_long_grid_does_not_show_are_exported_too(tmp_path):
    rows = [(f"u{at % 3}", f"i{at}", at % 4 + 2) for at in range(210)]
    write(tmp_path / "items.csv", [("item", "title"), *((f"i{at}", f"Film {at}") for at in range(215))])
    session = open_files([write(tmp_path / "ratings.csv", [("user", "item", "rating"), *rows])]).session
    assert len(grid(session).items) == 210
    assert state(open_files([exported(session, tmp_path / "grid.csv")]).session) == state(session)


def test_a_grid_of_version_1_2_is_read_and_the_sums_that_were_added_to_it_are_not(tmp_path):
    (path := tmp_path / "grid.csv").write_text(
        '"Name (rate from 0 to 10, or write Veto)",Dune (1),Dune (2),\'@midnight,Up\r\n'
        "'@ann,4,Veto,2.5,\r\nBob,3,5,1,\r\nCy,,,,\r\nDee,3,5,4,\r\nOverall,3.33,5,2.5,\r\nTotal,10,10,7.5,\r\n",
        "utf-8-sig",
    )
    session = open_files([path]).session
    assert session.dataset.ratings.scale == Scale(0, 10)
    assert list(cells(session)) == ["@ann", "Bob", "Cy", "Dee"]
    assert cells(session)["@ann"] == {"@midnight": "2.5", "Dune (1)": "4", "Dune (2)": "Veto", "Up": ""}
    assert [(part.reason.text, part.count) for part in session.account.left_out] == [("A totals row", 2)]


def test_a_pasted_grid_finds_its_items_by_title_and_brings_its_vetoes(ticks, tmp_path):
    (path := tmp_path / "block").write_text(
        "Name (write Yes, or write Veto)\tPizza [id: 7]\tSushi [id: 8]\nIvy\tVeto (not rated)\tYes\nJo\t\t\n"
    )
    pasted = cells(changed(ticks, changes.merged(grid(ticks), changes.read_block(path))))
    assert (pasted["Ivy"]["Pizza"], pasted["Ivy"]["Sushi"], len(pasted["Jo"])) == ("Veto", "Yes", 8)


def test_a_grid_that_holds_only_a_part_says_so(tmp_path):
    rows = [(f"u{user}", f"i{item}", 1 + (user + item) % 5) for user in range(3) for item in range(12)]
    session = open_files([write_ratings(tmp_path / "r.csv", rows, "user,item,rating")]).session
    assert export_grid(session, grid(session), False, tmp_path / "whole.csv") == ""
    said = export_grid(session, grid(session, "i1"), False, tmp_path / "part.csv")
    assert said == "It holds 3 of the 3 people and 3 of the 12 items."
