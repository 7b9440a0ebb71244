"""A bare header must never replace a useful file."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from core.errors import InputError
from core.reports.flat import Row


def require_rows(rows: Iterable[Row], why_empty: Callable[[], str]) -> Iterator[Row]:
    """Pass the rows on, or refuse with the reason if there are none."""
    remaining = iter(rows)
    if (first := next(remaining, None)) is None:
        raise InputError(f"The table would have no rows, so no file was written. {why_empty()}".strip())
    return chain([first], remaining)
