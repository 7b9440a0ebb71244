import csv
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.data import Labels
from core.errors import InputError
from core.reading import read
from core.reading.side_tables.members import read_members
from tests.core.reading.support import table

USERS = ["007", "7", "NA", "ann", "Zoë", "O'Neil", "van der Berg", "u10", "1e3", "a@example.org"]
ITEMS = ["1917", "Up", "Good, Bad", 'The "Thing"', "Amélie", "a;b", "x|y", "NULL", "0120735", "Two\nlines"]


def random_file(rng):
    """Made-up ratings, and the bytes of a file that holds them in a random dialect."""
    users, items = rng.sample(USERS, rng.randint(3, 10)), rng.sample(ITEMS, rng.randint(3, 10))
    pairs = [(user, item) for user in users for item in items if rng.random() < 0.7 or item == items[0]]
    right = {pair: rng.randint(2, 10) / 2 for pair in pairs} | {(users[0], item): 5 for item in items}
    separator, mark = rng.choice(",;\t| "), rng.choice(".,")
    written = {pair: f"{value:g}".replace(".", mark) for pair, value in right.items()}
    if rng.random() < 0.4:
        header = [rng.choice(["user", "Respondent ID"]), *items]
        rows = [[user, *(written.get((user, item), "") for item in items)] for user in users]
    else:
        order = rng.sample(range(3), 3)
        names = [rng.choice(each) for each in (["user", "CUSTOMER_ID"], ["Movie", "itemId"], ["Rating", "stars"])]
        header, *rows = [[row[at] for at in order] for row in [names, *([*p, v] for p, v in written.items())]]
    rng.shuffle(rows)
    if rng.random() < 0.3 and separator != " ":
        rows = [[f" {cell} " for cell in row] for row in rows]
    rows.insert(rng.randrange(len(rows)), [])
    above = rng.choice([[], [["Film club"], []], [["Exported:", "today"]]])
    stream = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(stream, delimiter=separator, quoting=quoting, lineterminator="\n").writerows([*above, header, *rows])
    text = stream.getvalue().replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    return right, text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("random") / "data.csv"


def test_random_ratings_in_random_dialects_are_read_back(path):
    for seed in range(300):
        right, content = random_file(random.Random(seed))
        path.write_bytes(content)
        assert table(read([path])) == right, seed


PIECES = [
    *',;\t| \n\n\n\r"\0{}[]:-.',
    "user",
    "item",
    "rating",
    "date",
    "group",
    "1",
    "5",
    "0",
    "99",
    "a",
    "é",
    "1/2/24",
]


@settings(max_examples=400)
@given(
    st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=80).map(lambda text: "".join(text).encode())
)
def test_any_bytes_give_a_reading_or_a_plain_error(path, content):
    path.write_bytes(content)
    for attempt in (lambda: read([path]).dataset.ratings, lambda: read_members(path, Labels.of(["1", "5", "a"]))):
        try:
            assert len(attempt()) > 0
        except InputError as error:
            assert str(error).endswith((".", "?"))
