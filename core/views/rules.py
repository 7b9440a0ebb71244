"""What the window's dialogs for rules ask a worker."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from core.data import Dataset, Groups
from core.data.item_facts import GENRE, item_facts
from core.data.item_search import with_id, with_title
from core.reading.rule_files import pasted_exclusion, read_exclusion
from core.rules import Comparator, Condition, Rule, Rules
from core.rules.review import Reviewed, review
from core.views.tables import Column, Table

_MOST_FOUND = 200
_MOST_OFFERED = 300


@dataclass(frozen=True)
class Fact:
    name: str
    is_numeric: bool
    values: list[str]  # to choose from


def facts_on_offer(dataset: Dataset) -> list[Fact]:
    return [
        Fact(
            name, column.is_numeric, list(dataset.catalogue.genres if name == GENRE else column.values)[:_MOST_OFFERED]
        )
        for name, column in item_facts(dataset).items()
    ]


def condition_of(dataset: Dataset, attribute: str, test: Comparator, value: str) -> Reviewed:
    return reviewed_alone(dataset, Condition.of(dataset, attribute, test, value))


def exclusion_of(dataset: Dataset, source: Path | str) -> Reviewed:
    """The exclusion in a file, or in what was typed."""
    return reviewed_alone(
        dataset, read_exclusion(source, dataset) if isinstance(source, Path) else pasted_exclusion(source, dataset)
    )


def items_table(dataset: Dataset, query: str) -> Table:
    """The item that the query names comes first, and then the most rated of those that hold it."""
    raters = np.append(dataset.ratings.popularity, np.zeros(len(dataset.catalogue.unrated.ids), dtype=np.int64))
    holding = dataset.titles.containing(query)
    named = [*with_id(dataset, query), *with_title(dataset, query)] if query else []
    items = dict.fromkeys((*named, *holding[np.argsort(-raters[holding], kind="stable")[:_MOST_FOUND]].tolist()))
    rows = [(dataset.name_of(item), dataset.item_ids[item], int(raters[item])) for item in items]
    return Table("Items", (Column("Item"), Column("Id"), Column("Raters", 0)), rows)


def reviewed_alone(dataset: Dataset, rule: Rule) -> Reviewed:
    return review(dataset, Groups.of([]), Rules.of([rule]), 1)[0]
