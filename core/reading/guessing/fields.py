"""A column as the sample shows it."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.reading.answers import is_answer
from core.reading.cells import folded, has_currency, has_year, is_date, is_no_answer, is_veto, number, quoted
from core.reading.event_words import LogRole, log_role, strength_of
from core.reading.guessing.looks import are_codes
from core.reading.guessing.scales import LARGE_CODES
from core.reading.names import VALUE_ROLES, Role, role_of, says_id
from core.words import listing

_ROWS_IN_ORDER = 200
MOST_STATUSES = 30
_MOST_CODES = 6


@dataclass(frozen=True, eq=False)
class Field:
    position: int
    name: str
    headers: tuple[str, ...]  # its cell in each header row
    question: str  # what its heading shares with those of its neighbours
    short: str  # its name without that
    is_only_one: bool  # no other column has its name
    cells: Sequence[str]

    @property
    def label(self) -> str:
        name = self.short if len(self.name) > 40 else self.name
        return quoted([name]) if self.name else f"column {self.position + 1}"

    @property
    def examples(self) -> str:
        return quoted(list(self.counts)[:2])

    @property
    def option(self) -> str:
        """The text for it in `ReadOptions`. A name finds it even in parts whose columns are in another order."""
        is_telling = self.is_only_one and self.name not in ("", "none") and not self.name.isdecimal()
        return self.name if is_telling else str(self.position + 1)

    @cached_property
    def role(self) -> Role | None:
        role = role_of(self.name)
        # In "Ann's score" and "Rate these [Heat]", what differs from column to column is a person or an item.
        return None if self.short != self.name and role not in VALUE_ROLES else role

    @property
    def log_role(self) -> LogRole | None:
        return log_role(self.name)

    def pairs_with(self, other: "Field") -> int:
        return len(set(zip(self.cells, other.cells, strict=True)))

    def follows(self, key: "Field") -> bool:
        """Whether it says the same wherever the key does."""
        pairs = {pair for pair in zip(key.cells, self.cells, strict=True) if all(pair)}
        return len(pairs) <= 1.02 * len({first for first, _ in pairs})

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter({text: count for text, count in Counter(self.cells).items() if not is_no_answer(text)})

    @cached_property
    def numbers(self) -> Floats:
        parsed = np.repeat(list(map(number, self.counts)), list(self.counts.values())) if self.counts else np.empty(0)
        numbers: Floats = parsed[~np.isnan(parsed)]
        return numbers

    @cached_property
    def in_order(self) -> Floats:
        """The numbers as they stand from row to row."""
        parsed = np.array(list(map(number, self.cells[:_ROWS_IN_ORDER])))
        numbers: Floats = parsed[~np.isnan(parsed)]
        return numbers

    @property
    def is_empty(self) -> bool:
        return not self.counts

    @property
    def is_complete(self) -> bool:
        return self.cells.count("") <= max(len(self.cells) > 3, len(self.cells) / 20)

    @property
    def is_numeric(self) -> bool:
        return not self.is_empty and len(self.numbers) >= self.counts.total() / 2

    @cached_property
    def is_worded(self) -> bool:
        known = sum(count for text, count in self.counts.items() if is_answer(text))
        return not self.is_numeric and known > self.counts.total() / 2

    @cached_property
    def is_dates(self) -> bool:
        is_named = self.role is Role.TIME and not self.is_numeric
        found = (count for text, count in self.counts.items() if is_date(text) or (is_named and has_year(text)))
        return sum(found) > self.counts.total() / 2

    @property
    def is_times(self) -> bool:
        """Whether it holds dates, or numbers that can only be the seconds or milliseconds since 1970."""
        return self.is_dates or (self.is_numeric and (3e8 < self.middle < 4e9 or 3e11 < self.middle < 4e12))

    @cached_property
    def is_clock(self) -> bool:
        """Whether it holds times of day, or durations."""
        return not self.is_empty and all(
            re.fullmatch(r"\d+:\d\d(:[\d.]+)?( ?[AaPp][Mm])?", text) for text in self.counts
        )

    @cached_property
    def is_money(self) -> bool:
        """Whether it holds currency signs or fractions, as no id does."""
        return not self.is_empty and (
            all(map(has_currency, self.counts)) or (self.numbers % 1 > 0).sum() > len(self.cells) / 5
        )

    @cached_property
    def holds_kinds(self) -> bool:
        """Whether it says which kind of event a row is, such as a view or a purchase."""
        strengths = list(map(strength_of, self.counts)) if 0 < len(self.counts) <= MOST_STATUSES else [None]
        return len(set(filter(None, strengths))) > 1 or (self.log_role is LogRole.STATUS and all(strengths))

    @property
    def holds_coded_kinds(self) -> bool:
        """Whether it is named for the kind of event, but has a few numbers in place of words."""
        is_named = self.log_role is LogRole.STATUS and re.search("behavio|event|action", folded(self.name))
        return bool(is_named) and self.is_numeric and 1 < len(self.counts) < _MOST_CODES

    @property
    def is_rated(self) -> bool:
        return self.is_worded or (self.is_numeric and abs(self.middle) <= 100)

    @property
    def is_text(self) -> bool:
        return not (self.is_empty or self.is_numeric or self.is_worded or self.is_dates)

    @property
    def holds_only_vetoes(self) -> bool:
        return not self.is_empty and all(map(is_veto, self.counts))

    @property
    def is_years(self) -> bool:
        return self.is_numeric and bool(((self.numbers > 1500) & (self.numbers < 2100) & (self.numbers % 1 == 0)).all())

    @property
    def is_varied(self) -> bool:
        return len(self.counts) > max(2, self.counts.total() / 2)

    @cached_property
    def holds_codes(self) -> bool:
        """Whether two rows with the same text are surely about the same person or thing."""
        return says_id(self.name) or "username" in folded(self.name) or are_codes(self.counts)

    @property
    def is_distinct(self) -> bool:
        """Whether nearly every row has a text of its own."""
        filled = [cell for cell in self.cells if cell]
        enough = min(0.75 * len(filled), max(len(filled) - 1, 3))
        return len(filled) > len(self.cells) / 2 and len(set(filled)) >= enough

    @property
    def is_serial(self) -> bool:
        return len(self.numbers) >= max(2, len(self.cells) - 1) and bool((np.diff(self.numbers) == 1).all())

    @property
    def is_index(self) -> bool:
        """Whether it holds the rows' numbers as pandas saves them: with no name, or with the one that it reads back."""
        if re.fullmatch(r"Unnamed: 0(\.\d+)*", self.name):
            return self.is_numeric
        return bool(self.headers and not self.name and self.is_serial and (self.position == 0 or self.numbers[0] == 0))

    @cached_property
    def middle(self) -> float:
        return float(np.median(self.ordinary)) if len(self.ordinary) else 0

    @cached_property
    def top(self) -> float:
        """A number near the highest, which a few strays do not move."""
        return float(np.quantile(self.ordinary, 0.9, method="lower")) if len(self.ordinary) else math.nan

    @cached_property
    def ordinary(self) -> Floats:
        """The numbers without codes such as 99."""
        return self.numbers[~np.isin(self.numbers, LARGE_CODES)]


def named(fields: Sequence[Field], *roles: Role | None) -> list[Field]:
    return [field for field in fields if field.role in roles]


def find(fields: Sequence[Field], wanted: str | None, setting: str) -> Field | None:
    """The column that the user named or numbered."""
    if not wanted:
        return None
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(fields):
        return fields[int(wanted) - 1]
    matches = [field for field in fields if field.name == wanted]
    matches = matches or [field for field in fields if folded(wanted) in map(_without_type, field.headers)]
    if len(matches) > 1:
        raise InputError(f"Several columns are named “{wanted}”: {span_of(matches)}. Choose one by number.", setting)
    if not matches:
        names = [field.name for field in fields if field.name]
        there = f"The columns are {quoted(names, 12)}" if names else f"The columns run from 1 to {len(fields)}"
        raise InputError(f"There is no column “{wanted}”. {there}.", setting)
    return matches[0]


def _without_type(header: str) -> str:
    """The folded header without RecBole's type, such as `:token`."""
    return folded(re.sub(r":(token|float)(_seq)?$", "", header))


def find_span(fields: Sequence[Field], span: str) -> list[Field]:
    """The columns that a text such as `2-101` or `2,5-9,Alien` names."""
    positions: set[int] = set()
    for piece in filter(None, map(str.strip, span.split(","))):
        ends = re.fullmatch(r"(\d+) *[-–] *(\d*)", piece)
        first, last = (ends[1], ends[2] or str(len(fields))) if ends else (piece, piece)
        low, high = sorted(field.position for end in (first, last) if (field := find(fields, end, "columns")))
        positions.update(range(low, high + 1))
    if not positions:
        raise InputError("Say which columns hold the ratings, such as 2-101.", "columns")
    return [fields[position] for position in sorted(positions)]


def span_of(fields: Sequence[Field]) -> str:
    """A text such as `2-5,9` for these columns."""
    numbers = np.array(sorted(field.position for field in fields)) + 1
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) != 1) + 1)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs if len(run))


def labels_of(fields: Sequence[Field], most: int = 6) -> str:
    return listing([field.label for field in fields], most)
