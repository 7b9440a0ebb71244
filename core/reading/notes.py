"""Sentences about a reading, each with a summary that holds nothing from the user's files.

A digest is handed on to other people, so it prints only summaries. They are made of literal text and numbers, and
tests/core/reading/test_notes.py checks this at every call of the functions here.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import count
from numbers import Real

from core.data import Scale
from core.words import count_of, listing


@dataclass(frozen=True)
class Note:
    text: str  # for the window, the spreadsheets and the commands
    summary: str = ""  # for a digest, which leaves out a note that has none

    def __str__(self) -> str:
        return self.text


def note(template: str, *blanks: Note | float | Scale | str) -> Note:
    """Fills the template as `str.format` does. The summary omits the parts in square brackets, which are for examples.

    Plain text may come from a file, so a template that takes any outside the brackets gets no summary.
    """
    positions = count()
    numbered = re.sub(r"\{", lambda _: f"{{blank{next(positions)}", template)
    whole = {f"blank{position}": blank for position, blank in enumerate(blanks)}
    safe: dict[str, object] = {name: blank for name, blank in whole.items() if isinstance(blank, Real | Scale | Enum)}
    safe |= {name: blank.summary for name, blank in whole.items() if isinstance(blank, Note) and blank.summary}
    text = re.sub(r"[][]", "", numbered).format_map(whole)
    try:
        return Note(text, re.sub(r"\[.*?]", "", numbered).format_map(safe))
    except KeyError:
        return Note(text)


def counted(number: int, noun: str, plural: str = "") -> Note:
    """`1 row` or `1,200 rows`, to fill a blank."""
    return product_words(count_of(number, noun, plural))


def listed(notes: Sequence[Note], most: int | None = None) -> Note:
    """`a, b and c`, to fill a blank."""
    return Note(listing([part.text for part in notes], most), listing([part.summary for part in notes], most))


def product_words(text: str) -> Note:
    """Text that the product wrote elsewhere, such as the name of a format. The test lists every use."""
    return Note(text, text)
