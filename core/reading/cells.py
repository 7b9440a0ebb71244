"""What one cell says: its text, its number, or that it has neither."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from core.reading.options import DecimalMark
from core.words import listing

_PADDING = " \t\n\r\v\f\xa0\u2007\u202f\u200b\u3000\ufeff"
_NO_ANSWER = re.compile(
    r"|[-–—?.]+|n\.? ?a\.?|#?n/a|nan|null|none|nil|missing|skip(ped)?|unrated|unseen|unknown|unfamiliar|.*\(n/a\)"
    r"|not (rated|seen|applicable|sure|tried|answered)|no (answer|opinion|rating|response)|prefer not to \w+"
    r"|(i )?((do not|don'?t) know|(have not|haven'?t|never) (seen|tried|read|watched|heard|been|used))\b.*"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d\d"
    rf"|([a-z]{{3,9}}, )?\d\d?\w{{0,2}}[-. ]+{_MONTH}[a-z]*\b\W*(\d|$)"
    rf"|(\w+,? )?{_MONTH}[a-z]*\.? \d\d?\w{{0,2}},? \d",
    re.IGNORECASE,
)
_DIGITS = r"[-+]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?"
_POINT = r"[-+]?(?:10|[0-9](?:[.,][0-9])?)"  # of a short scale, unlike the numbers in "12 Angry Men" and "Up (2009)"
_NUMBER = re.compile(
    rf"({_DIGITS})(?: ?(?:/|out of|of) ?[0-9]+)?(?:st|nd|rd|th| ?(?:%|\*|★|stars?|points?|pts|plays?|times))?"
    rf"|({_POINT})\.?[-:=) ]+\D*|\D+\(({_POINT})\)"  # "4 - Good", "Good (4)"
)
_LABELLED = re.compile(r"[-+−]?\d+\.?[-–:=) ]+(\D+)|(\D+)\([-+−]?\d+\)")
_OUT_OF = re.compile(r"[\d½] ?(?:/|out of|of) ?([1-9][0-9]{0,3})\b", re.IGNORECASE)
_GROUPED = {mark: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}(\{mark}[0-9]{{3}})+") for mark in ".,"}


def clean(text: str) -> str:
    """Without padding, and with an accented letter always stored the same way."""
    return unicodedata.normalize("NFC", text.strip(_PADDING))


@lru_cache(maxsize=1 << 16)
def folded(text: str) -> str:
    """The form in which words are compared."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").casefold().split())


def as_text(value: object) -> str:
    """A workbook's or JSON's value as it would be typed: 135085, not 135085.0."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def is_no_answer(text: str) -> bool:
    return bool(_NO_ANSWER.fullmatch(folded(text)))


def is_date(text: str) -> bool:
    return bool(_DATE.match(text))


def has_year(text: str) -> bool:
    return bool(re.search(r"\b(19|20)\d\d\b", text))


def is_grouped(text: str, mark: str) -> bool:
    """Whether `mark` could be setting thousands apart here."""
    return bool(_GROUPED[mark].fullmatch(text))


@lru_cache(maxsize=1 << 16)
def number(text: str, decimal: DecimalMark | None = None) -> float:
    """NaN where there is none. Unless `decimal` says which is which, a lone point or comma is the decimal mark."""
    text = re.sub("[⭐🌟★]\ufe0f?", "★", text)
    if "★" in text and not text.strip("★☆½ "):
        return text.count("★") + text.count("½") / 2
    plain = folded(re.sub(r" ?½", ".5", text)).replace("−", "-").replace("–", "-")
    match = _NUMBER.fullmatch(re.sub(r"(?<=\d)[ '](?=\d{3}\b)", "", plain))
    if not match or is_date(plain):
        return math.nan
    digits = match[1] or match[2] or match[3]
    for mark, other, is_decimal in ((",", ".", DecimalMark.COMMA), (".", ",", DecimalMark.POINT)):
        whole, _, fraction = digits.partition(other)
        if is_grouped(whole, mark) and (fraction or whole.count(mark) > 1 or decimal not in (None, is_decimal)):
            digits = digits.replace(mark, "")
    try:
        value = float(digits.replace(",", "."))
    except ValueError:
        return math.nan
    return value if abs(value) < 1e100 else math.nan


def label_of(text: str) -> str:
    """`good` for `4 - Good` and `Good (4)`."""
    match = None if text[-1:].isdigit() else _LABELLED.fullmatch(folded(text))
    return (match[1] or match[2]).strip(" ()") if match else ""


def out_of(text: str) -> float:
    """10 for `2/10` and `2 out of 10`, and NaN where a cell does not say."""
    match = _OUT_OF.search(text)
    return float(match[1]) if match else math.nan


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(texts: Iterable[str], most: int = 3) -> str:
    """“a”, “b” and 4 more."""
    return listing([f"“{shortened(text)}”" for text in texts], most)
