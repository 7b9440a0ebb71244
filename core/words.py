"""Numbers and lists as they stand in a sentence."""

from collections.abc import Sequence


def count_of(count: int, noun: str, plural: str = "") -> str:
    """`1 user`, `1,200 users`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listing(names: Sequence[str], most: int | None = None) -> str:
    """`a, b and c`, or `a, b and 7 more` past `most` names."""
    shown = list(names)
    if most is not None and len(shown) > most:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
