"""What the window's dialogs for rules ask a worker."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.data import Dataset, Groups
from core.data.item_facts import GENRE, item_facts
from core.data.item_search import with_id, with_title
from core.errors import InputError, Setting
from core.reading.rule_files import pasted_item_lines, read_item_lines, read_veto_lines
from core.rules import NO_RULES, Comparator, Condition, Exclusion, Rule, Vetoes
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
        Fact(name, own.is_numeric, list(dataset.catalogue.genres if name == GENRE else own.values)[:_MOST_OFFERED])
        for name, own in item_facts(dataset).items()
    ]


def condition_of(dataset: Dataset, attribute: str, test: Comparator, value: str) -> Reviewed:
    return _alone(dataset, Condition.of(dataset, attribute, test, value))


def pasted_exclusion(dataset: Dataset, text: str) -> Reviewed:
    if not (lines := pasted_item_lines(text, dataset)):
        raise InputError("There is nothing to exclude yet.", Setting.EXCLUDE)
    return _alone(dataset, Exclusion((), lines).matched(dataset))


def exclusion_in(dataset: Dataset, path: Path) -> Reviewed:
    return _alone(dataset, Exclusion((), read_item_lines(path, dataset), path.name).matched(dataset))


def vetoes_in(dataset: Dataset, path: Path) -> Vetoes:
    return Vetoes((), read_veto_lines(path, dataset), path.name).matched(dataset)


def as_seen(reviewed: Reviewed) -> Rule:
    return replace(reviewed.rule, accepted=reviewed.doubts)


def items_table(dataset: Dataset, query: str) -> Table:
    """The item that the query names comes first, and then the most rated of those that hold it."""
    raters = np.append(dataset.ratings.popularity, np.zeros(len(dataset.catalogue.unrated.ids), dtype=np.int64))
    holding = dataset.titles.containing(query)
    named = [*with_id(dataset, query), *with_title(dataset, query)] if query else []
    found = dict.fromkeys((*named, *holding[np.argsort(-raters[holding], kind="stable")[:_MOST_FOUND]].tolist()))
    rows = [(dataset.name_of(item), dataset.item_ids[item], int(raters[item])) for item in found]
    return Table("Items", (Column("Item"), Column("Id"), Column("Raters", 0)), rows)


def _alone(dataset: Dataset, rule: Rule) -> Reviewed:
    return review(dataset, Groups.of([]), NO_RULES.adding(rule), 1)[0]
