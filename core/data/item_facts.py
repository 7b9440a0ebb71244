"""What rules can ask about an item, and what groups can be named by: its genres, its year and other columns."""

import hashlib
import re
from collections.abc import Iterable

from core.data.attributes import Attribute
from core.data.dataset import Dataset

GENRE, YEAR = "genre", "year"
YEAR_IN_TITLE = re.compile(r"\s*\((1[5-9]\d\d|20\d\d)(?:[-–]\d{0,4})?\)\s*$")
_ANY_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?!\d)")
_YEAR_COLUMN = re.compile(
    r"((original|first)\W*)?((release|publication|pub)\W*_?)?year(\W*_?(published|released))?|jahr|ann[eé]e|año"
)
_DATE_COLUMN = re.compile(
    r"release\W*_?date|date\W*_?(of\W*_?)?(release|publi)\w*|released?|published|publication\W*_?date|premiered?"
)


def item_facts(dataset: Dataset) -> dict[str, Attribute]:
    """By name, with a row for every item, rated or not. A cell of genres holds all the item's, between bars."""
    return dataset.once(_facts)


def facts_fingerprint(dataset: Dataset) -> str:
    """Of what the rated items' facts are, which the fingerprint of the data leaves out."""
    return dataset.once(_fingerprint)


def _facts(dataset: Dataset) -> dict[str, Attribute]:
    columns = dataset.catalogue.attributes.about(dataset.item_ids)
    stated, dated = (
        [own for name, own in columns.items() if pattern.fullmatch(name.casefold())]
        for pattern in (_YEAR_COLUMN, _DATE_COLUMN)
    )
    # A title's year goes before a release date, or a list of films after 1995 could show one marked "(1995)".
    sources = [*(_years(own) for own in stated), _years(dataset.titles, YEAR_IN_TITLE), *map(_years, dated)]
    genres = dataset.catalogue.by_id(dataset.ratings.items)[1]
    made = (
        Attribute.of(YEAR, (next(filter(None, years), "") for years in zip(*sources, strict=True))),
        Attribute.of(GENRE, ("|".join(genres.get(item, ())) for item in dataset.item_ids)),
    )
    others = {name: own for name, own in columns.items() if name.casefold() not in (YEAR, GENRE)}
    return {own.name: own for own in made if len(own.values)} | others


def _years(texts: Iterable[str], pattern: re.Pattern[str] = _ANY_YEAR) -> list[str]:
    return [found[1] if (found := pattern.search(text)) else "" for text in texts]


def _fingerprint(dataset: Dataset) -> str:
    digest = hashlib.sha256()
    for name, column in item_facts(dataset).items():
        digest.update("\0".join([name, *list(column)[: len(dataset.ratings.items)]]).encode())
    return digest.hexdigest()
