"""The kinds that items fall into: genres, eras, and the values of other columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Mask
from core.data import Dataset
from core.data.item_facts import GENRE, YEAR, item_facts

_LEAST_SHARE = 0.02  # of all ratings, for an era or a column's value to count as a kind
_MOST_SHARE = 0.9
_MOST_COLUMNS = 12
_MOST_VALUES = 12  # of one column
_LONGEST_LABEL = 30


@dataclass(frozen=True, eq=False)
class Facets:
    labels: list[str]
    families: list[str]  # an item is of just one kind in a family, though it can have several genres
    holds: Mask  # rated items x facets
    is_known: Mask  # the same shape: whether the item has any value in that facet's column


class _Facet(NamedTuple):
    label: str
    family: str
    holds: Mask
    is_known: Mask


def facets_of(dataset: Dataset) -> Facets:
    catalogue, popularity = dataset.catalogue, dataset.ratings.popularity
    has_genre = np.logical_or.reduce(catalogue.in_genre, axis=1)
    facets = [
        _Facet(genre, genre, holds, has_genre)
        for genre, holds in zip(catalogue.genres, catalogue.in_genre.T, strict=True)
    ]
    shares = popularity / popularity.sum()
    facets += [
        facet
        for facet in _others(dataset)
        if _LEAST_SHARE <= shares @ facet.holds <= _MOST_SHARE and facet.holds.sum() > 1
    ]
    shape = len(facets), len(popularity)
    return Facets(
        [facet.label for facet in facets],
        [facet.family for facet in facets],
        np.array([facet.holds for facet in facets], dtype=bool).reshape(shape).T,
        np.array([facet.is_known for facet in facets], dtype=bool).reshape(shape).T,
    )


def _others(dataset: Dataset) -> Iterator[_Facet]:
    rated, facts = np.arange(len(dataset.ratings.items)), item_facts(dataset)
    if YEAR in facts:
        years = np.append(facts[YEAR].numbers, np.nan)[facts[YEAR].codes[rated]]
        yield from (_Facet(label, YEAR, holds, np.isfinite(years)) for label, holds in _eras(years))
    names = [name for name in facts if name not in (YEAR, GENRE) and "date" not in name.casefold()]
    for name in names[:_MOST_COLUMNS]:
        column = facts[name].take(rated).in_categories()
        ratings = np.bincount(column.codes + 1, dataset.ratings.popularity, len(column.values) + 1)[1:]
        for code in np.argsort(-ratings, kind="stable")[:_MOST_VALUES]:
            if len(label := f"{name[:1].upper()}{name[1:]}: {column.values[code]}") <= _LONGEST_LABEL:
                yield _Facet(label, name, column.codes == code, column.codes >= 0)


def _eras(years: Floats) -> Iterator[tuple[str, Mask]]:
    known = np.unique(years[np.isfinite(years)]).astype(int).tolist()
    yield from ((f"{year} releases", years == year) for year in known)
    decades = sorted({year // 10 * 10 for year in known})
    yield from ((f"{decade}s", years // 10 * 10 == decade) for decade in decades)
    yield from ((f"Before {decade}", years < decade) for decade in decades[2:])
    yield from ((f"Since {decade}", years >= decade) for decade in decades[1:-1])
