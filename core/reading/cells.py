"""What one cell says: its text, its number, or that it has neither."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from core.formulas import without_guard
from core.reading.months import MONTHS
from core.reading.options import DecimalMark
from core.text import shortened
from core.words import quoted_listing

YES = "Yes"
_WAYS_TO_TICK = ("yes", "y", "x", "1", "5", "✓")
_PADDING = " \t\n\r\v\f\xa0\u2007\u202f\u200b\u3000\ufeff"
_UNSEEN = str.maketrans("\xa0\u2007\u202f", "   ", "\u200b\ufeff")
_NO_ANSWER = re.compile(
    r"|[-–—?.]+|n\.? ?a\.?|#?n/a|nan|null|none|nil|missing|skip(ped)?|unrated|unseen|unknown|unfamiliar|.*\(n/a\)"
    r"|not (rated|seen|applicable|sure|tried|answered)|no (answer|opinion|rating|response)|prefer not to \w+"
    r"|(i )?((do not|don'?t) know|(have not|haven'?t|never) (seen|tried|read|watched|heard|been|used))\b.*"
    r"|(i )?(did not|didn'?t) (see|try|read|watch|play|go|attend)\b.*|not (watched|read|played)"
    r"|\\n|unkown|unbekannt|inconnu|desconocido|sconosciuto|onbekend"  # MySQL's NULL, and Framadate's words
)
_ANONYMOUS = re.compile(
    r"[(\[<]?(anon\.?|an[oó]n[iy]m(ous|e|o|a)?( (user|voter|respondent|participant))?"
    r"|anoniem|unknown|unnamed|no name|none|n/a|blank|withheld"
    r"|not (given|provided)|(prefer|rather) not (to )?say|[-–—?.]*)[)\]>]?"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?\. \d\d?\. \d{4}"
    rf"|([a-z]{{3,9}}, )?\d\d?\w{{0,2}}[-. ]+{_MONTH}[a-z]*\b\W*(\d|$)"
    rf"|(\w+,? )?{_MONTH}[a-z]*\.? \d\d?\w{{0,2}},? \d",
    re.IGNORECASE,
)
_NAMED_MONTH = re.compile(r"(?:[^\W\d]+\W+)?\d\d?\w{0,2}[-./ ]+(?:de )?([^\W\d]+)[-./ ]+(?:de )?\d\d")
_DIGITS = r"[-+]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?"
_POINT = r"[-+]?(?:10|[0-9](?:[.,][0-9])?)"  # of a short scale, unlike the numbers in "12 Angry Men" and "Up (2009)"
_PLACE = r"(?:choice|place|pick|preference|pref|favou?rite|best|wahl|wunsch|choix)"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINAL = rf"({'|'.join(_ORDINALS)}|\d\d?(?:st|nd|rd|th))"
_NAMED_PLACE = re.compile(
    rf"\b{_ORDINAL}(?: \w+)? {_PLACE}|^{_ORDINAL}$|\b(?:{_PLACE}|rank|top|priority) ?(?:no\.? ?|#)?(\d\d?)\b"
    rf"|^#(\d\d?)$|^(\d\d?)\. ?{_PLACE}"
)
_NUMBER = re.compile(
    rf"({_DIGITS})(?: ?(?:/|out of|of) ?[0-9]+)?(?:st|nd|rd|th| ?(?:%|\*|★|stars?|points?|pts|plays?|times))?"
    rf"|({_POINT})\.?[-:=) ]+\D*|\D+\(({_POINT})\)"  # "4 - Good", "Good (4)"
)
_LABELLED = re.compile(r"[-+−]?\d+\.?[-–:=) ]+(\D+)|(\D+)\([-+−]?\d+\)")
_OUT_OF = re.compile(r"[\d½] ?(?:/|out of|of) ?([1-9][0-9]{0,3})\b", re.IGNORECASE)
_CURRENCY = re.compile(r"(?:US|CA|AU|NZ|R)?[$€£¥₹]|\b(?:USD|EUR|GBP|CAD|AUD|CHF|kr|zł)\b")
_GROUPED = {mark: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}(\{mark}[0-9]{{3}})+") for mark in ".,"}


def clean(text: str) -> str:
    """The text without padding or our guard, and with an accented letter or a space always stored the same way."""
    text = text.strip() if text.isascii() else unicodedata.normalize("NFC", text.strip(_PADDING)).translate(_UNSEEN)
    return without_guard(text).strip(_PADDING) if "'" in text else text


@lru_cache(maxsize=1 << 16)
def folded(text: str) -> str:
    """The form in which words are compared."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").casefold().split())


def as_text(value: object) -> str:
    """A workbook's or JSON's value as it would be typed: 135085, not 135085.0."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) <= 2**53 else f"{value:.15g}"
    return "" if value is None else str(value)


def count_filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def is_no_answer(text: str) -> bool:
    return bool(_NO_ANSWER.fullmatch(folded(text)))


def is_veto(text: str) -> bool:
    return text[:1] in "vV" and folded(text).rstrip("!.") in ("v", "veto", "vetoed")


def beside_veto(text: str) -> str:
    """The rating that a veto states in place of the lowest: `4` for `Veto (4)`, `not rated` for `Veto (not rated)`."""
    if not (text.endswith(")") and text[:6].casefold() == "veto ("):
        return ""
    rating = text[6:-1]
    return rating if is_no_answer(rating) or is_tick(rating) or not math.isnan(number(rating)) else ""


def is_tick(text: str) -> bool:
    return folded(text) in _WAYS_TO_TICK


def as_fact(text: str) -> str:
    """A cell about a person or an item, or "" if it says nothing. A diet of "none" does say something."""
    return "" if is_no_answer(text) and folded(text) not in ("none", "nil") else text


def is_anonymous(name: str) -> bool:
    """Whether this is what a form or a person writes in place of a name. `NA` may be somebody's initials."""
    return bool(_ANONYMOUS.fullmatch(folded(name)))


def is_date(text: str) -> bool:
    return bool(_DATE.match(text) or ((named := _NAMED_MONTH.match(text)) and named[1].casefold() in MONTHS))


def has_year(text: str) -> bool:
    return bool(re.search(r"\b(19|20)\d\d\b", text))


def is_grouped(text: str, mark: str) -> bool:
    """Whether `mark` could be setting thousands apart here."""
    return bool(_GROUPED[mark].fullmatch(text))


@lru_cache(maxsize=1 << 16)
def number(text: str, decimal: DecimalMark | None = None) -> float:
    """The cell's number, or NaN. Unless `decimal` says otherwise, a lone point or comma is the decimal mark."""
    text = re.sub("[⭐🌟★]\ufe0f?", "★", text)
    if "★" in text and not text.strip("★☆½ "):
        return text.count("★") + text.count("½") / 2
    plain = folded(re.sub(r" ?½", ".5", text)).replace("−", "-").replace("–", "-")
    if is_ordinal(plain):
        return place_of(plain)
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


def money(text: str) -> float:
    """The number in a sum of money such as `$1,299.50`, `-4,50 €` or `(3.00)`, or NaN."""
    value = number(_CURRENCY.sub("", text).strip("() "))
    return -value if text.startswith("(") else value


def has_currency(text: str) -> bool:
    return bool(_CURRENCY.search(text)) and not math.isnan(money(text))


def is_ordinal(text: str) -> bool:
    """Whether the text is a place, such as `2nd` or `Second choice`."""
    return bool(re.fullmatch(rf"{_ORDINAL}(?: {_PLACE})?", folded(text)))


def place_of(name: str) -> int:
    """The place in a ranking that a text names: 2 for `Your second choice`, `2nd` and `Rank 2`, and 0 for none."""
    if not (match := _NAMED_PLACE.search(folded(name).replace("_", " "))):
        return 0
    place = next(filter(None, match.groups()))
    return _ORDINALS.index(place) + 1 if place in _ORDINALS else int(place.rstrip("stndrh"))


@lru_cache(maxsize=1 << 12)
def listed_in(cell: str, mark: str) -> tuple[tuple[str, int], ...]:
    """The items that a cell lists, each with its place from 1. `Up > Jaws = Heat` ties two. With no mark, it is one."""
    # A comma is part of a name within brackets, and where small letters follow a capital start.
    within = r"[^(]*\)| [a-z]" if mark == "," and cell[:1].isupper() else r"[^(]*\)"
    pieces = re.split(rf"{re.escape(mark)}(?!{within})", cell) if mark else [cell]
    if all(re.match(r"\s*\d\d?[.)] |\s*$", piece) for piece in pieces) and len(pieces) > 1:
        pieces = [piece.strip().partition(" ")[2] for piece in pieces]
    listed: list[tuple[str, int]] = []
    for piece in pieces:
        tied = map(clean, piece.split("=") if mark == ">" else [piece])
        place = len(listed) + 1
        listed += [(item, place) for item in tied if not is_no_answer(item)]
    return tuple(listed)


def label_of(text: str) -> str:
    """The words beside a number: `good` for `4 - Good` and `Good (4)`."""
    match = None if text[-1:].isdigit() else _LABELLED.fullmatch(folded(text))
    return (match[1] or match[2]).strip(" ()") if match else ""


def out_of(text: str) -> float:
    """The top of the scale that a cell states: 10 for `2/10` and `2 out of 10`, and otherwise NaN."""
    match = _OUT_OF.search(text)
    return float(match[1]) if match else math.nan


def excerpt(text: str, most: int = 40) -> str:
    """The start of a cell, on one line and with single spaces."""
    return shortened(" ".join(text.split()), most)


def quoted(texts: Iterable[str], most: int = 3) -> str:
    """Excerpts of the first few texts, as in `“a”, “b” and 4 more`."""
    return quoted_listing(list(map(excerpt, texts)), most)
