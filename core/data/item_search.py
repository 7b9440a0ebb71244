"""Which items a typed id or title stands for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.data.dataset import Dataset
from core.data.item_facts import YEAR_IN_TITLE

_ARTICLE_AT_THE_END = re.compile(r"(.+), (the|an?|le|la|les|l'|der|die|das|el|il|los|las)", re.DOTALL)
_NUMBER = re.compile(r"(\d+|\d{1,3}(,\d{3})+)(\.0)?")
_OTHER_TITLE = re.compile(r"\((?:a\.k\.a\. )?([^()]*)\)")


def items_named(dataset: Dataset, texts: Sequence[str]) -> list[list[int]]:
    """For each text, the positions of all the items that it could mean.

    Among titles, `300` may be a title as well as an id. Among numbers alone, it is an id if there is such an id.
    """
    are_ids = all(_NUMBER.fullmatch(text) or dataset.item_ids.position(text) is not None for text in texts)
    found = []
    for text in texts:
        by_id = with_id(dataset, text)
        found.append(by_id if by_id and are_ids and text.isdigit() else sorted({*by_id, *with_title(dataset, text)}))
    return found


def with_id(dataset: Dataset, text: str) -> list[int]:
    """A spreadsheet may have dropped its leading zeros, or written it as a number."""
    if (position := dataset.item_ids.position(text)) is not None:
        return [position]
    return dataset.once(_by_loose_id).get(_loose_id(text), [])


def with_title(dataset: Dataset, text: str) -> list[int]:
    """Letter case, accents, punctuation and where the article stands make no difference. The year may be left out."""
    title, year = _parts(text)
    by_title, key = dataset.once(_by_title), _loose_title(title)
    found = by_title.get(key) or by_title.get(f"the{key}", [])
    return [item for item, own in found if not (year and own) or own == year]


def respelled(before: Dataset, after: Dataset) -> dict[str, str]:
    """For each item named in words that has lost its ratings, the new item that is spelled like it, or ""."""
    old, new = before.ratings.items, after.ratings.items
    came = {_loose_title(item): item for item in new if old.position(item) is None}
    lost = (item for item in old if came and not item.isdigit() and new.position(item) is None)
    return {item: came.get(_loose_title(item), "") for item in lost}


def _by_loose_id(dataset: Dataset) -> dict[str, list[int]]:
    found = defaultdict(list)
    for position, item in enumerate(dataset.item_ids):
        found[_loose_id(item)].append(position)
    return dict(found)


def _loose_id(text: str) -> str:
    return text.removesuffix(".0").replace(",", "").lstrip("0") if _NUMBER.fullmatch(text) else text.casefold()


def _by_title(dataset: Dataset) -> dict[str, list[tuple[int, str]]]:
    found = defaultdict(list)
    for position, text in enumerate(dataset.titles):
        title, year = _parts(text)
        for key in {_loose_title(own) for own in _forms(title)}:
            found[key].append((position, year))
    return dict(found)


def _parts(text: str) -> tuple[str, str]:
    year = YEAR_IN_TITLE.search(text)
    return (text[: year.start()], year[1]) if year and year.start() else (text, "")


def _forms(title: str) -> Iterator[str]:
    """`Seven (a.k.a. Se7en)` goes by either."""
    yield title
    if title.endswith(")") and (main := _OTHER_TITLE.sub("", title).strip()):
        yield main
        yield from (other for other in _OTHER_TITLE.findall(title) if "a.k.a. " + other in title)


def _loose_title(title: str) -> str:
    title = title.casefold().strip()
    if moved := _ARTICLE_AT_THE_END.fullmatch(title):
        title = f"{moved[2]} {moved[1]}"
    letters = title if title.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", title))
    return re.sub(r"[\s!-/:-@\[-`{-~\u2010-\u2027]+", "", letters.replace("&", "and")) or title
