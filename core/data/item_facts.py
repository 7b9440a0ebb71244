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
    """The columns by name, with a row for every item, rated or not. Bars stand between the genres in a cell."""
    return dataset.once(_facts)


def facts_fingerprint(dataset: Dataset) -> str:
    """A checksum of the rated items' facts, which the fingerprint of the data leaves out."""
    return dataset.once(_fingerprint)


def _facts(dataset: Dataset) -> dict[str, Attribute]:
    columns = dataset.catalogue.attributes.about(dataset.item_ids)
    stated, dated = (
        [column for name, column in columns.items() if pattern.fullmatch(name.casefold())]
        for pattern in (_YEAR_COLUMN, _DATE_COLUMN)
    )
    # A title's year goes before a release date, or a list of films after 1995 could show one marked "(1995)".
    sources = [*(_years(column) for column in stated), _years(dataset.titles, YEAR_IN_TITLE), *map(_years, dated)]
    genres = dataset.catalogue.by_id(dataset.ratings.items)[1]
    made = (
        Attribute.of(YEAR, (next(filter(None, years), "") for years in zip(*sources, strict=True))),
        Attribute.of(GENRE, ("|".join(genres.get(item, ())) for item in dataset.item_ids)),
    )
    others = {name: column for name, column in columns.items() if name.casefold() not in (YEAR, GENRE)}
    return {column.name: column for column in made if len(column.values)} | others


def _years(texts: Iterable[str], pattern: re.Pattern[str] = _ANY_YEAR) -> list[str]:
    return [found[1] if (found := pattern.search(text)) else "" for text in texts]


def _fingerprint(dataset: Dataset) -> str:
    digest = hashlib.sha256()
    for name, column in item_facts(dataset).items():
        digest.update("\0".join([name, *list(column)[: len(dataset.ratings.items)]]).encode())
    return digest.hexdigest()
