"""Keeping e-mail addresses and phone numbers out of a digest. All of a digest's text passes through here."""

import re
from collections.abc import Collection, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from core.data import Dataset, Groups
from core.reports.model import Report
from core.views.tables import Estimate, Written

WITHHELD = "E-mail addresses and phone numbers have been replaced by labels in square brackets."

_FEWEST_DIGITS = 7
_BARE_DIGITS = range(9, 16)  # a shorter or longer run without separators is taken for an id

_IN_A_MAILBOX = r"""[^\s@＠,;:<>()\[\]“”"]"""
# The second ending is that of an address which was cut short to fit.
_ADDRESS = re.compile(rf"(?<!{_IN_A_MAILBOX}){_IN_A_MAILBOX}++[@＠](?:[\w.-]*+…|(?:[\w-]++\.)+[^\W\d_][\w-]+)")

_YEAR, _DAY, _MONTH = r"(?:19|20)\d\d", r"(?:0[1-9]|[12]\d|3[01])", r"(?:0[1-9]|1[0-2])"
_GAP = r"(?:\s?[-‐‑/]\s?|[.–]|\s{1,2})"
_AREA = r"\(\d{1,5}\)"
_DIGITS = re.compile(
    rf"""
    # Checksums, codes and dates are passed over whole, so that no part of one is taken for a number.
    (?<![\w-]) (?=[\d-]{{0,40}}[a-f]) [\da-f-]{{32,}}
    | (?<![A-Za-z]) [A-Za-z]{{1,2}} \d+
    | (?: {_YEAR}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.]{_YEAR} ) (?!\.?\d)
    | (?P<number> (?= (?:[-‐‑–/.()+\s]{{0,4}}\d){{{_FEWEST_DIGITS}}} )
        (?: \(\+\d{{1,3}}\){_GAP}? | \+\s? )? (?: {_AREA}{_GAP}? )?
        \d++ (?: (?: {_GAP}?{_AREA}{_GAP}? | {_GAP} ) \d++ )*
      )
    """,
    re.VERBOSE,
)
_CUT = re.compile("-?…")
_FIGURE = re.compile(
    rf"""
    \+? \d+\.\d+ (?: (?:\s?[-–/]\s?|\s) \d+\.\d+ )*                          # 0.25/0.50
    | (?: [1-9] (?:[\s.]\d{{3}})+ | [1-9]\d\d? (?:[\s.]\d{{3}})* [\s.]000 )  # 1 234 567
    | {_YEAR} (?: {_GAP}{_YEAR} )+                                           # 1990-1999
    | (?: 0 | [1-9]\d*(?:00|01|50) ) \s?[-–]\s? [1-9]\d*(?:00|50|99)         # 25000-49999
    | {_YEAR}{_MONTH}{_DAY} (?: -?[0-2]\d (?:[0-5]\d){{1,2}} )?                # 20270102-0930
    | 97[89] (?:-?\d){{10}} | \d{{1,5}}-\d{{1,7}}-\d{{1,7}}-\d               # an ISBN
    """,
    re.VERBOSE,
)


class ContactFilter:
    """Finds contacts by their look. A doubtful number is settled by whether it belongs to a person or an item."""

    def __init__(self, dataset: Dataset, groups: Groups, figures: Collection[str] = ()) -> None:
        """`figures` are further numbers that are known to be nobody's, such as the seed."""
        self._dataset, self._groups, self._figures = dataset, groups, figures
        self._stand_ins: dict[str, dict[str, str]] = {"address": {}, "phone": {}}

    @cached_property
    def are_in_ids(self) -> bool:
        """Whether anybody's id holds an address or a phone number."""
        return bool(_ADDRESS.search(self._ids_of_people()) or self._numbers_of_people)

    def applied_to(self, report: Report) -> Report:
        filtered: Report = self._filtered(report)
        return replace(filtered, notices=[*filtered.notices, WITHHELD]) if any(self._stand_ins.values()) else filtered

    def text(self, text: str) -> str:
        text = _ADDRESS.sub(lambda match: self._stand_in("address", match[0].casefold()), text)
        return _DIGITS.sub(self._in_place_of_digits, text)

    def _filtered(self, value: Any) -> Any:
        """The value with the text in all its fields filtered, so a new kind of block or chart needs no code here."""
        if isinstance(value, str):
            return self.text(value)
        if value is None or isinstance(value, int | float | np.generic | np.ndarray | Estimate | Written):
            return value
        if isinstance(value, Sequence):
            return tuple(map(self._filtered, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{field.name: self._filtered(getattr(value, field.name)) for field in fields(value)})
        raise TypeError(f"a digest cannot hold a {type(value).__name__}")

    def _in_place_of_digits(self, match: re.Match[str]) -> str:
        number = match["number"] or ""
        if not _is_long(number) or number in self._figures or not self._is_phone(number):
            return match[0]
        # An item may have the same number for its id as a person has, but hardly with a country code.
        if not number.startswith("+") and self._is_of_an_item(number, bool(_CUT.match(match.string, match.end()))):
            return number
        return self._stand_in("phone", _digits_of(number))

    def _is_phone(self, number: str) -> bool:
        looks_like_one = not _FIGURE.fullmatch(number) and (not number.isdigit() or len(number) in _BARE_DIGITS)
        return looks_like_one or number in self._numbers_of_people

    def _is_of_an_item(self, number: str, is_cut_short: bool) -> bool:
        numbers = self._numbers_of_items
        return any(whole.startswith(number) for whole in numbers) if is_cut_short else number in numbers

    def _ids_of_people(self) -> str:
        return "; ".join([*self._dataset.ratings.users, *self._groups.unrated.members])

    @cached_property
    def _numbers_of_people(self) -> set[str]:
        return _numbers_in(self._ids_of_people())

    @cached_property
    def _numbers_of_items(self) -> set[str]:
        return _numbers_in("; ".join([*self._dataset.item_ids, *self._dataset.titles]))

    def _stand_in(self, kind: str, contact: str) -> str:
        known = self._stand_ins[kind]
        return known.setdefault(contact, f"[{kind} {len(known) + 1}]")


def _numbers_in(text: str) -> set[str]:
    return set(filter(_is_long, _DIGITS.findall(text)))


def _is_long(number: str) -> bool:
    return len(_digits_of(number)) >= _FEWEST_DIGITS


def _digits_of(number: str) -> str:
    return "".join(filter(str.isdigit, number))
