"""One made-up table, written in random forms, is read right or asked about, and never read wrong."""

import random

import pytest

from core.errors import InputError
from core.reading import OpenQuestion, read
from tests.core.reading.support import outcomes, table, text_of

PEOPLE = (
    ["Anna", "Ben", "Carla", "David", "Emma", "Frank", "Grace", "Hugo", "Ivan", "Julia"],
    ["Wiremu", "Oyelaran", "Sunniva", "Tadhg", "Ximena", "Quillon", "Yevgenia", "Bexley", "Dagny", "Eulalie"],
    [f"{name}@example.org" for name in ("kit", "lou", "mo", "nel", "oz", "pia", "quin", "ru", "sol", "tam")],
)
ITEMS = (
    ["The Glass Pier", "A Winter Fair", "Song of Slate", "Tin Harbour", "The Red Loom", "Ash and Oak", "Far Acre"],
    ["Quarry", "Lantern", "Thicket", "Meridian", "Bramble", "Cinder", "Foxglove"],
    ["Noodle Loft", "Taco Cellar", "Blue Olive", "Curry Wharf", "Bagel Depot", "Soup Yard", "Pasta Shed"],
)
STRAYS = {
    "Week": lambda at, rng: at + 1,
    "Sitzung": lambda at, rng: at + 1,
    "Round": lambda at, rng: rng.randint(1, 4),
    "Table": lambda at, rng: rng.randint(1, 5),
    "stratum": lambda at, rng: rng.randint(1, 3),
    "Year": lambda at, rng: rng.randint(1970, 2024),
    "Minutes": lambda at, rng: rng.randint(80, 170),
    "Ticket": lambda at, rng: rng.randint(300, 900),
}


def with_strays(rows, rng):
    for name in rng.sample(sorted(STRAYS), rng.choice([0, 1, 1, 2])):
        place = rng.choice([1, len(rows[0])])
        for at, row in enumerate(rows):
            row.insert(place, STRAYS[name](at - 1, rng) if at else name)
    return rows


def random_form(rng, saved, folder):
    """The right table, and the path of a file or a folder that holds it."""
    people, items = rng.sample(rng.choice(PEOPLE), rng.randint(6, 10)), rng.sample(rng.choice(ITEMS), rng.randint(5, 7))
    form = rng.choice(["wide", "turned", "long", "files", "sheets", "places", "one cell"])
    is_ranked = form in ("places", "one cell") or rng.random() < 0.3
    orders = {person: rng.sample(items, len(items)) for person in people}
    if is_ranked:
        written = {(person, item): orders[person].index(item) + 1 for person in people for item in items}
        right = {pair: len(items) + 1 - rank for pair, rank in written.items()}
    else:
        top = rng.choice([5, 10])
        pairs = [(p, i) for p in people for i in items if rng.random() < 0.85 or p == people[0] or i == items[0]]
        right = written = {pair: rng.randint(1, top) for pair in pairs}
    who, what = rng.choice(["Name", "Member", "Voter"]), rng.choice(["Film", "Title", "Restaurant"])
    value = rng.choice(["Preference", "Vote", "Rank"] if is_ranked else ["Rating", "Score"])
    lists = {p: [[what, value], *([i, written[p, i]] for i in items if (p, i) in written)] for p in people}
    if form == "files":
        paths = [saved(text_of(rows), f"{folder}/{person}.csv") for person, rows in lists.items()]
        return right, paths[0].parent
    if form == "sheets":
        return right, saved(lists, f"{folder}.xlsx")
    if form == "wide":
        rows = [[rng.choice([who, ""]), *items], *([p, *(written.get((p, i), "") for i in items)] for p in people)]
    elif form == "turned":
        corner = rng.choice(
            [what, "", "Name"] if items[0] not in ITEMS[1] or people[0] not in PEOPLE[1] else [what, ""]
        )
        rows = [[corner, *people], *([i, *(written.get((p, i), "") for p in people)] for i in items)]
    elif form == "long":
        rows = [[who, what, value], *([*pair, cell] for pair, cell in written.items())]
    elif form == "places":
        rows = [[who, *(f"Choice {at + 1}" for at in range(len(items)))], *([p, *orders[p]] for p in people)]
    else:
        mark = rng.choice([";", " > ", ", "])
        rows = [[who, "Your answer"], *([person, mark.join(orders[person])] for person in people)]
    return right, saved(text_of(with_strays(rows, rng), rng.choice(",;\t")), f"{folder}.csv")


@pytest.mark.parametrize("start", range(0, 300, 100))
def test_it_is_read_right_or_asked_about(saved, start):
    silent = 0
    for seed in range(start, start + 100):
        right, path = random_form(random.Random(seed), saved, f"form{seed}")
        try:
            assert table(read([path])) == right, seed
            silent += 1
        except OpenQuestion:
            assert any(table(reading) == right for reading, _ in outcomes([path])), seed
        except InputError as error:
            pytest.fail(f"{seed}: {error}")
    assert silent > 35  # asking about everything would not do
