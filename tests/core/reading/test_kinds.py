"""More made-up files of the kinds in tests/fixtures/inputs, in other words, sizes and orders."""

import datetime
import random

import pytest

from core.reading import ReadOptions, read
from tests.core.reading.support import outcomes, table, text_of

PEOPLE = ["Sunniva", "Tadhg", "Ximena", "Quillon", "Dagny", "Bexley", "Wiremu", "Eulalie", "Oyelaran"]
PLACES = ["Noodle Loft", "Taco Cellar", "Blue Olive", "Curry Wharf", "Bagel Depot", "Soup Yard"]
WORDS = ["Terrible", "Bad", "Okay", "Good", "Great"]
_rng = random.Random(7)
GRID = [[_rng.randint(1, 5) for _ in PLACES] for _ in PEOPLE]
ORDERS = [_rng.sample(PLACES, 6) for _ in PEOPLE]
TIMES = [f"2026/02/{at + 13} 10:{at + 10}:00" for at in range(9)]


def rated(people=PEOPLE, items=PLACES, grid=GRID, change=lambda value: value):
    return {
        (person, item): change(value)
        for person, row in zip(people, grid, strict=True)
        for item, value in zip(items, row, strict=True)
        if value != ""
    }


def wide(header, labels=PEOPLE, grid=GRID, before=lambda at: [], after=lambda at: []):
    return [
        header,
        *([*before(at), label, *row, *after(at)] for at, (label, row) in enumerate(zip(labels, grid, strict=True))),
    ]


def turned(header, between=lambda at: [], items=PLACES):
    columns = zip(items, zip(*GRID, strict=True), strict=True)
    return [header, *([item, *between(at), *cells] for at, (item, cells) in enumerate(columns))]


def long(header, ratings):
    return [*[header] * bool(header), *([*pair, value] for pair, value in ratings.items())]


def lists(header, row):
    return {
        p: [header, *(row(i, v) for i, v in zip(PLACES, cells, strict=True))]
        for p, cells in zip(PEOPLE, GRID, strict=True)
    }


def stamped(at):
    return [TIMES[at]]


def top(count, names=lambda item: item):
    return {
        (p, names(i)): count - at for p, order in zip(PEOPLE, ORDERS, strict=True) for at, i in enumerate(order[:count])
    }


def numbered(item):
    return str(PLACES.index(item) + 11)


RIGHT = rated()
RANKS = [[order.index(place) + 1 for place in PLACES] for order in ORDERS]
TIED = [[2 if rank == 3 and at % 2 else rank for rank in row] for at, row in enumerate(RANKS)]
PARTIAL = [[rank if rank < 4 else "" for rank in row] for row in RANKS]
TICKED = {(p, i): 5 for p, order in zip(PEOPLE, ORDERS, strict=True) for i in order[: len(p) % 3 + 2]}
MAILS = [f"{person.lower()}@example.org" for person in PEOPLE]
CODES = [f"A{7919 * (at + 3)}XK" for at in range(9)]
ISBNS = [f"044{at}17271X" for at in range(6)]
HOMES = [("Reed", "Gran"), ("Reed", "Sam"), ("Reed", "Jo"), ("Pike", "Sam"), ("Pike", "Gran")]
HOME_IDS = ["Gran (Reed)", "Sam (Reed)", "Jo", "Sam (Pike)", "Gran (Pike)"]
TWICE = [*PLACES[:5], PLACES[0]]


def ticks(person, mark):
    return mark.join(place for place in PLACES if (person, place) in TICKED)


# Each has its content, its right ratings, and whether a question will do.
KINDS = {
    "ranks with ties": (wide(["Who", *PLACES], grid=TIED), rated(grid=TIED, change=lambda rank: 7 - rank), True),
    "ranks with gaps": (wide(["Voter", *PLACES], grid=PARTIAL), top(3), True),
    # In these partial rankings, what an item that is left out counts as decides the winner, so that is asked.
    "ranks in words": (
        wide(
            ["Name", *PLACES],
            grid=[[["", "1st choice", "2nd choice", "Third choice"][r or 0] for r in row] for row in PARTIAL],
        ),
        top(3),
        True,
    ),
    "ranks, long": (long(["member", "restaurant", "order"], rated(grid=RANKS)), top(6), True),
    "ranks, long, as places": (
        long(["judge", "dish", "place"], rated(grid=TIED)),
        rated(grid=TIED, change=lambda r: 7 - r),
        True,
    ),
    "ranks, long, without a header": (long([], rated(grid=RANKS)), top(6), True),
    "1 is best, in a grid": (
        wide(
            ["Name", *(f"Mark them, 1 being your favourite and 5 your least favourite [{place}]" for place in PLACES)]
        ),
        rated(change=lambda value: 6 - value),
        False,
    ),
    "1 is best, in a title": (
        [["Lunch marks (1 = excellent ... 5 = awful)"], *wide(["Member", *PLACES])],
        rated(change=lambda v: 6 - v),
        False,
    ),
    "1 is best, in each heading": (
        wide(["Member", *(f"{place} (1=best)" for place in PLACES)]),
        rated(change=lambda v: 6 - v),
        False,
    ),
    "1 is best, long": (long(["user", "item", "Grade (1 best, 5 worst)"], RIGHT), rated(change=lambda v: 6 - v), False),
    "1 is something": (long(["user", "item", "Note (1 = prima)"], RIGHT), rated(change=lambda v: 6 - v), True),
    "1 is worst": (wide(["Name", *(f"Rate from 1 (poor) to 5 (great) [{place}]" for place in PLACES)]), RIGHT, False),
    "places, with names": (wide(["Voter", "1st", "2nd", "3rd", "4th"], grid=[o[:4] for o in ORDERS]), top(4), True),
    "places, out of order": (wide(["Name", "Pick 2", "Pick 1"], grid=[o[1::-1] for o in ORDERS]), top(2), True),
    "places, unnamed": (wide(["Name", "Gold", "Silver", "Bronze"], grid=[o[:3] for o in ORDERS]), top(3), True),
    "places, with numbers": (
        wide(["Student", "Choice 1", "Choice 2", "Choice 3"], grid=[list(map(numbered, o[:3])) for o in ORDERS]),
        top(3, numbered),
        True,
    ),
    "a ranking in one cell": (wide(["Name", "Ballot"], grid=[[" > ".join(o[:4])] for o in ORDERS]), top(4), True),
    "a short ranking in one cell": (
        wide(["Name", "Your top three"], grid=[[", ".join(o[:3])] for o in ORDERS]),
        top(3),
        True,
    ),
    "ticks in one cell": (
        wide(
            ["Timestamp", "Email Address", "Tick all you fancy", "Comments"],
            MAILS,
            [[ticks(p, ";")] for p in PEOPLE],
            stamped,
            lambda at: ["Soon, please" * (at == 2)],
        ),
        {(MAILS[PEOPLE.index(person)], place): 5 for person, place in TICKED},
        False,
    ),
    "ticks under an item's name": (
        wide(["Member", "Restaurants"], grid=[[ticks(p, ", ")] for p in PEOPLE]),
        TICKED,
        True,
    ),
    "ticks as marks": (
        wide(["Name", *PLACES], grid=[["x" * ((p, i) in TICKED) for i in PLACES] for p in PEOPLE]),
        TICKED,
        True,
    ),
    "anonymous": (
        wide(["Timestamp", "Your name", *PLACES], ["anon", "n/a", "Anon", *PEOPLE[3:]], before=stamped),
        rated([*(f"Anonymous ({time})" for time in TIMES[:3]), *PEOPLE[3:]]),
        False,
    ),
    "mostly no name": (
        wide(["Name (if you like)", *PLACES], [*PEOPLE[:2], *[""] * 7]),
        rated([*PEOPLE[:2], *(f"Anonymous ({at})" for at in range(1, 8))]),
        True,
    ),
    "an address respelled": (
        wide(["Timestamp", "Email", *PLACES], [*MAILS[:8], MAILS[0].upper()], before=stamped),
        rated([*MAILS[:8], MAILS[0]]),
        False,
    ),
    "a no-break space": (
        [*long(["Reader", "Book", "Stars"], rated([f"{p} Roe" for p in PEOPLE])), ["Tadhg\xa0Roe", PLACES[0], 5]],
        rated([f"{p} Roe" for p in PEOPLE]) | {("Tadhg Roe", PLACES[0]): 5},
        False,
    ),
    "a name respelled": (
        wide(["Timestamp", "Name", *PLACES], [*PEOPLE[:8], "tadhg"], before=stamped),
        rated([*PEOPLE[:8], "Tadhg"]),
        True,
    ),
    "one name on two rows": (
        wide(["Person", *PLACES], [*PEOPLE[:8], "Dagny"]),
        rated([*PEOPLE[:4], "Dagny (1)", *PEOPLE[5:8], "Dagny (2)"]),
        True,
    ),
    "one name on two blocks": (
        [
            *long(["Name", "Restaurant", "Rating"], rated(PEOPLE[:8], grid=GRID[:8])),
            *long([], rated(["Dagny"], grid=GRID[8:])),
        ],
        rated([*PEOPLE[:4], "Dagny (1)", *PEOPLE[5:8], "Dagny (2)"]),
        True,
    ),
    "one name in two families, wide": (
        wide(["Family", "Name", *PLACES], [name for _, name in HOMES], GRID[:5], lambda at: [HOMES[at][0]]),
        rated(HOME_IDS, grid=GRID[:5]),
        True,
    ),
    "one name in two teams, long": (
        [
            ["person", "item", "score", "team"],
            *([HOMES[at][1], i, v, HOMES[at][0]] for at in range(5) for i, v in zip(PLACES, GRID[at], strict=True)),
        ],
        rated(HOME_IDS, grid=GRID[:5]),
        True,
    ),
    "one title by two directors": (
        turned(["Movie", "Directed by", *PEOPLE], lambda at: [f"D. {'KLMNOP'[at]}ey"], TWICE),
        rated(items=["Noodle Loft (D. Key)", *PLACES[1:5], "Noodle Loft (D. Pey)"]),
        False,
    ),
    "one title by two artists, long": (
        [
            ["Listener", "Title", "Artist", "Rating"],
            *([p, i, "KLMNOP"[at] + "ey", GRID[row][at]] for row, p in enumerate(PEOPLE) for at, i in enumerate(TWICE)),
        ],
        rated(items=["Noodle Loft (Key)", *PLACES[1:5], "Noodle Loft (Pey)"]),
        False,
    ),
    "one title twice": (
        turned(["Game", *PEOPLE], items=TWICE),
        rated(items=["Noodle Loft (1)", *PLACES[1:5], "Noodle Loft (2)"]),
        True,
    ),
    "a club's own column": (turned(["Restaurant", "Meeting no", *PEOPLE], lambda at: [at + 3]), RIGHT, True),
    "a club's column in front": (
        [[at or "Night", *row] for at, row in enumerate(turned(["Restaurant", *PEOPLE]))],
        RIGHT,
        True,
    ),
    "a ballot's own column": (
        wide(["voter_id", *PLACES, "polling_station"], CODES, after=lambda at: [at % 2 + 1]),
        rated(CODES),
        True,
    ),
    "years beside scores": (
        turned(
            ["Show", "Premiered", "Ended", "Revived", *(f"{person} rating" for person in PEOPLE)],
            lambda at: [1990 + at * 3, 2004 + at, ""],
        ),
        RIGHT,
        False,
    ),
    "items under Name": (turned(["Name", "Cuisine", *PEOPLE], lambda at: ["ABC"[at % 3] + "ish"]), RIGHT, True),
    "items under Name alone": (turned(["Name", *PEOPLE]), RIGHT, True),
    "titles like names": (
        turned(["", *PEOPLE], items=(films := ["Annie Hall", "Billy Budd", "Jane Eyre", "Tom Jones", "Emma", "Carol"])),
        rated(items=films),
        True,
    ),
    "who picked it": (turned(["Restaurant", "Person", *PEOPLE], lambda at: [PEOPLE[at]]), RIGHT, False),
    "who picked it, by initials": (
        turned(["Restaurant", "Member", *PEOPLE], lambda at: [PEOPLE[at][0] + "."]),
        RIGHT,
        True,
    ),
    "the item first": (
        [[i, p, v, 1_400_000_000 + v] for (p, i), v in rated(CODES, ISBNS).items()],
        rated(CODES, ISBNS),
        True,
    ),
    "the item first, in words": ([[i, p, v] for (p, i), v in RIGHT.items()], RIGHT, True),
    "a row id first": (
        [[at, *row] for at, row in enumerate(long([], rated(list("123456789"), list("123456"))), 501)],
        rated(list("123456789"), list("123456")),
        True,
    ),
    "a row id first, with words": ([[f"r-{at}", *row] for at, row in enumerate(long([], RIGHT))], RIGHT, True),
    "a line in each cell": ([[",".join(map(str, row))] for row in wide(["Member", *PLACES])], RIGHT, False),
    "a line in each cell of a sheet": (
        {"Sheet1": [[";".join(map(str, row))] for row in long(["user", "item", "rating"], RIGHT)]},
        RIGHT,
        False,
    ),
    "fractions as dates, day first": (
        {"Sheet1": long(["Member", "Restaurant", "Score"], rated(change=lambda value: datetime.date(2026, 5, value)))},
        RIGHT,
        True,
    ),
    "fractions as dates, saved as text": (
        wide(["Member", *PLACES], grid=[[f"{2 * v:02}-Oct" for v in row] for row in GRID]),
        rated(change=lambda v: 2 * v),
        True,
    ),
    "a sheet each": (
        {"Summary": [["Restaurant", "Score"], *([i, 3.1] for i in PLACES)]}
        | lists(["Restaurant", "Notes", "Stars"], lambda i, v: [i, "", v]),
        RIGHT,
        False,
    ),
    "a sheet each, without a header": (
        {p: rows[1:] for p, rows in lists([], lambda i, v: [i, v]).items()},
        RIGHT,
        True,
    ),
    "a sheet for each item": (
        {i: [["Name", "Score"], *([p, RIGHT[p, i]] for p in PEOPLE)] for i in PLACES},
        RIGHT,
        True,
    ),
    "a file each": (
        [
            (f"{p}-books.csv", rows)
            for p, rows in lists(["Writer", "Book", "My score"], lambda i, v: [i[::-1], i, v]).items()
        ],
        RIGHT,
        False,
    ),
    "a file each, in words": (
        [(f"ratings_{p}.csv", rows) for p, rows in lists(["Name", "Verdict"], lambda i, v: [i, WORDS[v - 1]]).items()],
        RIGHT,
        True,
    ),
    "purchases": (
        [
            ["Client", "Article", "Units", "Date"],
            *([p, i, n, "2026-01-05"] for (p, i), v in RIGHT.items() for n in [1] * v),
        ],
        RIGHT,
        False,
    ),
    "ballots alone": (
        [order[: 1 + at % 2] for at, order in enumerate(ORDERS)],
        {(str(at + 1), item): 2 - place for at, o in enumerate(ORDERS) for place, item in enumerate(o[: 1 + at % 2])},
        True,
    ),
    "ids beside names": (
        [[PEOPLE.index(p) + 1, p, PLACES.index(i) + 1, i, v] for (p, i), v in RIGHT.items()],
        RIGHT,
        True,
    ),
    "a column that is mostly a word": (
        wide(
            ["Name", *PLACES],
            grid=(mostly := [[*row[:5], "Pass" if at > 2 else row[5]] for at, row in enumerate(GRID)]),
        ),
        {pair: value for pair, value in rated(grid=mostly).items() if value != "Pass"},
        True,
    ),
    "places with numbers, in a form": (
        wide(
            ["Timestamp", "Who are you?", "Your 1st choice", "2nd choice"],
            PEOPLE,
            [list(map(numbered, o[:2])) for o in ORDERS],
            stamped,
        ),
        top(2, numbered),
        True,
    ),
    "some lines in one cell": (
        "user,item,rating\nann,Up,5\nann,Heat,1\n" + '"bob,""Good, Bad"",3"\nbob,Up,2\n',
        {("ann", "Up"): 5, ("ann", "Heat"): 1, ("bob", "Good, Bad"): 3, ("bob", "Up"): 2},
        False,
    ),
    "a stray byte after a byte-order mark": (
        text_of(wide(["Name", *PLACES[:5], "Café", "Remarks"])).encode("utf-8-sig").rstrip() + b",it\x92s fine",
        rated(items=[*PLACES[:5], "Café"]),
        True,
    ),
    "long ids in a wide sheet": (
        {"A": wide(["Card number", *PLACES], (cards := [4000123412341230 + at for at in range(9)]))},
        rated(list(map(str, cards))),
        False,
    ),
    "a form without names": (
        wide(["Timestamp", *(f"How would you rate {place}?" for place in PLACES), "Anything else?"], TIMES),
        rated(list("123456789")),
        False,
    ),
    "two raters so far, and years": (
        [
            ["Series", "Dagny Score", "Tadhg Score", "Year started", "Year ended"],
            *([i, a, b, 2001 + a, 2010 + b] for i, a, b in zip(PLACES, *GRID[:2], strict=True)),
        ],
        rated(["Dagny", "Tadhg"], grid=GRID[:2]),
        False,
    ),
    "answers of one's own, a column each": (
        [
            ["Respondent ID", "Collector ID", "How was it?"],
            ["", "", *(f"{place} - {word}" for place in PLACES for word in ("Ugh", "Meh", "Fine", "Yum", "Wow"))],
            *(
                [p, 7, *(w * (v == n) for v in row for n, w in enumerate(("Ugh", "Meh", "Fine", "Yum", "Wow"), 1))]
                for p, row in zip(PEOPLE, GRID, strict=True)
            ),
        ],
        RIGHT,
        True,
    ),
    "a veto": (
        wide(["Name", *PLACES], grid=[["No way", *GRID[0][1:]], *GRID[1:]]),
        RIGHT | {(PEOPLE[0], PLACES[0]): 1},
        True,
    ),
    "a veto among answers": (
        wide(
            ["Name", *PLACES],
            grid=[["Veto" if v == 1 and at < 2 else WORDS[v - 1] for v in row] for at, row in enumerate(GRID)],
        ),
        RIGHT,
        True,
    ),
    "a stray byte in a name": (
        text_of(long(["user", "item", "rating"], rated(items=[*PLACES[:5], "Crêpe Café"])))
        .encode()
        .replace("é".encode(), b"\xe9", 1),
        rated(items=[*PLACES[:5], "Crêpe Café"]),
        True,
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_is_read_right_or_asked_about(saved, kind):
    content, right, may_ask = KINDS[kind]
    if isinstance(content, list) and isinstance(content[0], tuple):
        paths = [saved(text_of(rows), name) for name, rows in content]
    else:
        paths = [saved(text_of(content) if isinstance(content, list) else content)]
    reached = list(outcomes(paths, ReadOptions()))
    found = [(reading, answers) for reading, answers in reached if table(reading) == right]
    assert found, [(answers, list(table(reading).items())[:3]) for reading, answers in reached]
    reading, answers = found[0]
    assert may_ask or not answers
    assert table(read(paths, reading.account.settled)) == right
