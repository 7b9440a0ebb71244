"""Keeping only the items whose year, genre or other fact passes a test."""

import math
import operator
import re
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from core.arrays import Mask
from core.data import Attribute, Dataset
from core.data.attributes import number_in
from core.data.ids import PlainText
from core.data.item_facts import YEAR, item_facts
from core.errors import InputError, Setting
from core.words import listing

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_BETWEEN_VALUES = re.compile(r"\s*(?:[|;,/]| and )\s*")


class Comparator(StrEnum):
    IS = "="
    IS_NOT = "!="
    BELOW = "<"
    AT_MOST = "<="
    ABOVE = ">"
    AT_LEAST = ">="

    def in_words(self, attribute: str) -> str:
        return {**_WORDS, **(_OF_YEARS if attribute == YEAR else {})}[self]


_WORDS = dict(zip(Comparator, ("is", "is not", "is below", "is at most", "is above", "is at least"), strict=True))
_OF_YEARS = {Comparator.BELOW: "is before", Comparator.ABOVE: "is after"}
_ORDERS = {
    Comparator.BELOW: operator.lt,
    Comparator.AT_MOST: operator.le,
    Comparator.ABOVE: operator.gt,
    Comparator.AT_LEAST: operator.ge,
}


@dataclass(frozen=True)
class Condition:
    attribute: PlainText
    test: Comparator
    value: PlainText  # `Comedy|Drama` is either
    is_on: bool = True
    accepted: tuple[PlainText, ...] = ()  # the doubts that the analyst has seen

    @classmethod
    def of(cls, dataset: Dataset, attribute: str, test: Comparator, value: str) -> "Condition":
        """Checked against the data."""
        facts, wanted = item_facts(dataset), attribute.strip().casefold()
        name = next((own for own in facts if own.casefold() in (wanted, wanted.removesuffix("s"))), None)
        if name is None:
            known = (
                f"There is {listing(list(facts), 12)}" if facts else "An items file would give years, genres and more"
            )
            raise InputError(f"Nothing is known about the items' “{attribute.strip()}”. {known}.", Setting.ONLY)
        if not (value := value.strip()):
            raise InputError(f"Say what the {name} is to be compared with.", Setting.ONLY)
        is_date = _DATE.fullmatch(value) and any(map(_DATE.match, facts[name].values))
        if test in _ORDERS and not is_date and not (facts[name].is_numeric and math.isfinite(number_in(value))):
            raise InputError(
                f"“{name} {test.in_words(name)} {value}” needs numbers on both sides, or dates such as 2024-01-31.",
                Setting.ONLY,
            )
        return cls(name, test, value)

    @classmethod
    def from_text(cls, dataset: Dataset, text: str) -> "Condition":
        if not (parts := re.fullmatch(r"(.+?)(!=|<=|>=|==?|<|>)(.*)", text, re.DOTALL)):
            raise InputError(f"A condition is like year>1995 or genre=Comedy, which “{text}” is not.", Setting.ONLY)
        return cls.of(dataset, parts[1], Comparator(parts[2].replace("==", "=")), parts[3])

    def passed(self, dataset: Dataset) -> Mask:
        """For every item. One that has no value fails."""
        if (column := item_facts(dataset).get(self.attribute)) is None:
            return np.zeros(len(dataset.item_ids), dtype=bool)
        passed: Mask = np.append(np.array(self._of_values(column), dtype=bool), False)[column.codes]
        return passed

    def unknown_values(self, dataset: Dataset) -> list[str]:
        """Those that it names but no item has, which are probably slips."""
        column = item_facts(dataset).get(self.attribute)
        if column is None or self.test in _ORDERS:
            return []
        return [value for value in self._alternatives if not any(_holds(cell, value) for cell in column.values)]

    def near_misses(self, dataset: Dataset) -> list[str]:
        """`Tree nuts` is not `nuts`, but whoever keeps those out should know."""
        column = item_facts(dataset).get(self.attribute)
        if column is None or column.is_numeric or self.test is not Comparator.IS_NOT:
            return []
        words = re.compile(rf"\b({'|'.join(map(re.escape, self._alternatives))})\b", re.IGNORECASE)
        return [
            cell
            for cell, passes in zip(column.values, self._of_values(column), strict=True)
            if passes and words.search(cell)
        ]

    @property
    def _alternatives(self) -> list[str]:
        return list(filter(None, map(str.strip, self.value.split("|"))))

    def _of_values(self, column: Attribute) -> list[bool] | Mask:
        if self.test not in _ORDERS:
            held = (any(_holds(cell, value) for value in self._alternatives) for cell in column.values)
            return [own == (self.test is Comparator.IS) for own in held]
        if _DATE.fullmatch(self.value):
            return [bool(_DATE.match(cell)) and _ORDERS[self.test](cell[:10], self.value) for cell in column.values]
        ordered: Mask = _ORDERS[self.test](column.numbers, number_in(self.value))
        return ordered


def _holds(cell: str, value: str) -> bool:
    """A cell may hold several values, as `UK; France` does."""
    if math.isfinite(number := number_in(cell)):
        return number == number_in(value)
    return value.casefold() in (cell.casefold(), *_BETWEEN_VALUES.split(cell.casefold()))
