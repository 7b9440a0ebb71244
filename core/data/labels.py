"""Ids and titles: text by position, and the order of ids."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices, runs, starts_of

_DIGITS = re.compile(r"([0-9]+)")
_DECODED_AT_ONCE = 10_000


@dataclass(frozen=True, eq=False)
class Labels:
    """Texts packed into two plain arrays, so that a million of them are saved or sent to a worker at once."""

    utf8: NDArray[np.uint8]
    starts: Indices

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Labels":
        encoded = [text.encode(errors="replace") for text in texts]
        lengths = np.fromiter(map(len, encoded), dtype=np.int64, count=len(encoded))
        return cls(np.frombuffer(b"".join(encoded), dtype=np.uint8), starts_of(lengths))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, position: int | np.integer) -> str:
        return self.utf8[self.starts[position] : self.starts[position + 1]].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self._decoded, range(0, len(self), _DECODED_AT_ONCE)))

    def _decoded(self, first: int) -> list[str]:
        """Some texts, from this one on. They are split at a byte that UTF-8 never has, which beats slicing each."""
        starts = self.starts[first : first + _DECODED_AT_ONCE + 1]
        parted = np.insert(self.utf8[starts[0] : starts[-1]], starts[1:-1] - starts[0], 0xFF)
        return list(map(bytes.decode, parted.tobytes().split(b"\xff")))

    def take(self, positions: Indices) -> "Labels":
        covered, lengths = runs(self.starts, positions)
        return Labels(self.utf8[covered], starts_of(lengths))

    def position(self, text: str) -> int | None:
        return self._positions.get(text)

    def positions(self, texts: Iterable[str]) -> Indices:
        """The position of each text, or -1 for one that is not here."""
        return np.fromiter(map(self._positions.get, texts, repeat(-1)), dtype=np.int64)

    def __add__(self, other: "Labels") -> "Labels":
        if not len(other):
            return self  # with the positions that it has looked up
        starts = np.concatenate((self.starts, other.starts[1:] + self.starts[-1]))
        return Labels(np.concatenate((self.utf8, other.utf8)), starts)

    def __getstate__(self) -> dict[str, object]:
        return {"utf8": self.utf8, "starts": self.starts}

    def containing(self, query: str) -> Indices:
        """The positions of the texts that hold `query`, in any letter case."""
        wanted = query.casefold()
        return np.flatnonzero([wanted in text.casefold() for text in self])

    @cached_property
    def _positions(self) -> dict[str, int]:
        return dict(zip(self, range(len(self)), strict=True))


def natural_order(ids: Sequence[str]) -> Indices:
    """The positions that sort ids: `2` before `10` and `u2` before `u10`, then by code point."""
    if all(text.isascii() and text.isdigit() and len(text) < 19 for text in ids):
        numbers = np.array(list(map(int, ids)), dtype=np.int64)
        order = np.argsort(numbers)
        if np.diff(numbers[order]).all():
            return order
    keys = list(map(_natural_key, ids))
    return np.array(sorted(range(len(ids)), key=keys.__getitem__), dtype=np.int64)


def merged_ids(in_order: Labels | Sequence[str], more: Iterable[str]) -> list[str]:
    """Ids that are in order, with any further ones in their places among them."""
    both = list(dict.fromkeys((*in_order, *more)))
    return both if len(both) == len(in_order) else [both[at] for at in natural_order(both)]


def _natural_key(text: str) -> tuple[str, str]:
    # A number sorts by its length and then its digits. NUL ends the text before it, so that `u2` precedes `ua`.
    def by_size(number: re.Match[str]) -> str:
        digits = number[0].lstrip("0")
        return f"\0{len(digits):08}{digits}"

    return _DIGITS.sub(by_size, text), text
