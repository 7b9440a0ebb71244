"""Opening the kinds of file that people have, and making many groups, each at two sizes ten times apart."""

import json
import uuid

import numpy as np

from core.reading import ReadOptions, read
from core.session import Settings
from core.session.building import build
from core.session.side_file import SideKind
from core.session.side_files import read_side_file, with_side_file
from tests.benchmarks.speed.measure import FILES, duration, in_new_process, ratings_file, row, timed

SIZES = 100_000, 1_000_000
GENRES = "Action", "Comedy", "Crime", "Drama", "Horror", "Romance", "Sci-Fi", "Western"
QUESTIONS = 50
HOUSEHOLD = 3
KINDS = {
    "uuids.csv": "UUIDs for people and items",
    "addresses.csv": "E-mail addresses for people",
    "titles.csv": "Quoted titles for items",
    "iso.csv": "ISO dates with times",
    "day-first.csv": "Day-first dates with times",
    "genres/ratings.csv": "An items file with genres",
    "survey.csv": f"A survey of {QUESTIONS} questions",
    "records.json": "JSON",
    "workbook.xlsx": "A workbook of a fifth as many rows",
}


def folder(size):
    return FILES / f"kinds-{size}"


def write_files(size):
    import pandas as pd

    rng, place = np.random.default_rng(0), folder(size)
    (place / "genres").mkdir(parents=True, exist_ok=True)
    table = pd.read_csv(ratings_file(size)).set_axis(["user", "item", "rating"], axis=1)
    users, items = table.user.unique(), table.item.unique()
    uuids = {number: str(uuid.UUID(bytes=rng.bytes(16))) for number in {*users, *items}}
    addresses = {user: f"first.last{user}@example.org" for user in users}
    titles = {item: f"Café Number {item}, The ({1950 + item % 70})" for item in items}
    times = pd.Series(np.datetime_as_string(rng.integers(1.5e9, 1.7e9, len(table)).astype("datetime64[s]")))
    answers = rng.integers(1, 6, (size // QUESTIONS, QUESTIONS))
    genres = ["|".join(rng.choice(GENRES, 2, replace=False)) for _ in items]
    tables = {
        "uuids.csv": table.assign(user=table.user.map(uuids), item=table.item.map(uuids)),
        "addresses.csv": table.assign(user=table.user.map(addresses)),
        "titles.csv": table.assign(item=table.item.map(titles)),
        "iso.csv": table.assign(date=times),
        "day-first.csv": table.assign(date=[f"{at[8:10]}/{at[5:7]}/{at[:4]} {at[11:16]}" for at in times]),
        "genres/ratings.csv": table,
        "genres/movies.csv": pd.DataFrame({"item": items, "title": titles.values(), "genres": genres}),
        "survey.csv": pd.DataFrame(answers).add_prefix("Film ").rename_axis("Respondent").reset_index(),
        "households.csv": pd.DataFrame({"group": np.arange(len(users)) // HOUSEHOLD, "user": users}),
    }
    for name, content in tables.items():
        content.to_csv(place / name, index=False)
    table.to_json(place / "records.json", orient="records")
    table[: size // 5].to_excel(place / "workbook.xlsx", index=False, engine="xlsxwriter")


def baseline_for(path):
    """The name of the library call that only parses such a file, and the call."""
    import pandas as pd
    from python_calamine import CalamineWorkbook

    return {
        ".csv": ("`read_csv`", lambda: pd.read_csv(path)),
        ".json": ("`json.loads`", lambda: json.loads(path.read_bytes())),
        ".xlsx": ("calamine", lambda: CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()),
    }[path.suffix]


def measure(size):
    """For each work, its baseline's name and seconds, and our seconds. The libraries are loaded first."""
    import sklearn.cluster  # noqa: F401

    path, figures = ratings_file(size), {}
    reading = read([path])
    for name, kind in KINDS.items():
        baseline, parse = baseline_for(folder(size) / name)
        figures[kind] = baseline, timed(parse)[0], timed(read, [folder(size) / name])[0]

    def grouped(count):
        return timed(build, read([path]), [path], Settings().changed("grouping", count=count))

    def listed():
        members = folder(size) / "households.csv"
        groups = read_side_file(SideKind.MEMBERS, members, reading.dataset, session.groups, ReadOptions())
        return with_side_file(session, groups)

    usual, session = grouped(32)
    users = len(reading.dataset.ratings.users)
    figures["Groups of about 7 people, found and named"] = "32 groups", usual, grouped(users // 7)[0]
    figures[f"Groups of {HOUSEHOLD} from a members file"] = "32 groups", usual, timed(listed)[0]
    return figures


def rows():
    for size in SIZES:
        if not (folder(size) / "workbook.xlsx").exists():
            in_new_process(write_files, size)
    small, large = (in_new_process(measure, size) for size in SIZES)
    for work, (name, baseline, seconds) in large.items():
        growth = seconds / small[work][2]
        result = f"{seconds / baseline:.1f} ×; {growth:.1f} × the time of a tenth"
        figures = f"{name}: {duration(baseline)}", duration(seconds), result
        yield row(f"1 million ratings: {work}", *figures, "growth of at most 12 ×", growth <= 12)
