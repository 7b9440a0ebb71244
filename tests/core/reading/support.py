import csv
import io
import zipfile
from contextlib import suppress
from statistics import fmean

from core.errors import InputError
from core.reading import OpenQuestion, ReadOptions, read

GUESS = ReadOptions()


def table(reading):
    """{(user, item): value}."""
    ratings = reading.dataset.ratings
    cells = zip(ratings.user_of, ratings.item_of, ratings.values, strict=True)
    return {(ratings.users[user], ratings.items[item]): value for user, item, value in cells}


def left_out(reading):
    return {part.reason.text: (part.count, part.where.text) for part in reading.account.left_out}


def long_text(values, header="user,item,rating"):
    """Each value as a rating of its own."""
    return header + "\n" + "".join(f"u{at % 7},i{at // 7},{value}\n" for at, value in enumerate(values))


def text_of(rows, separator=","):
    csv.writer(stream := io.StringIO(), delimiter=separator).writerows(rows)
    return stream.getvalue()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def outcomes(paths, options=GUESS, depth=3):
    """Each reading that answering up to three questions leads to, with the labels of the answers."""
    try:
        yield read(paths, options), ()
    except OpenQuestion as question:
        assert question.choices, question
        for choice in question.choices[:6] if depth else ():
            with suppress(InputError):
                for reading, labels in outcomes(paths, choice.options, depth - 1):
                    yield reading, (choice.label, *labels)


def figures(reading, groups=None):
    """As `cases.json` has them. The best item is by mean, then by number of raters."""
    ratings, groups = reading.dataset.ratings, groups or reading.groups
    values = {}
    for item, value in zip(ratings.item_of, ratings.values, strict=True):
        values.setdefault(reading.dataset.catalogue.titles[item], []).append(value)
    return {
        "users": len(ratings.users),
        "items": len(ratings.items),
        "ratings": len(ratings),
        "sum": ratings.values.sum(),
        "best_item": max(values, key=lambda item: (fmean(values[item]), len(values[item]))),
        "group_sizes": groups and sorted(groups.sizes.tolist()),
    }


def agrees(found, right):
    return all(value in found[key] if key == "best_item" else value == found[key] for key, value in right.items())
