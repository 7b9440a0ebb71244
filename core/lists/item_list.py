"""One entrant's list for one group, ready to show."""

import math
from dataclasses import dataclass

import numpy as np

from core.aggregation import METHODS, ScoreKind
from core.arrays import Floats, Indices
from core.lists.entrant import Entrant
from core.words import count_of

_LARGEST_LOGARITHM = math.log(1e308)
_DIGITS_ON_SCREEN = 3


@dataclass(frozen=True, eq=False)
class ItemList:
    entrant: Entrant
    items: Indices  # item positions, best first
    raters: Indices  # how many members rated each
    scores: Floats | None  # ratings are in the file's scale, and a product is its logarithm
    tied: int = 0  # items left off that tie with the last entry
    notes: tuple[str, ...] = ()
    added: tuple[int, ...] = ()  # the items that variety brought in
    follows: str = ""  # a member's id
    pinned: tuple[int, ...] = ()  # the items that a rule has placed

    def __len__(self) -> int:
        return len(self.items)

    def has_score(self, place: int) -> bool:
        return self.scores is not None and self.items[place] not in self.pinned

    def score(self, place: int) -> float | None:
        """The entry's score, or None where there is only an order or no float holds it."""
        if self.scores is None or not self.has_score(place):
            return None
        score = float(self.scores[place])
        if METHODS[self.entrant.method].score_kind is not ScoreKind.LOGARITHM:
            return score
        return math.exp(score) if score < _LARGEST_LOGARITHM else None

    def score_text(self, place: int, digits: int = _DIGITS_ON_SCREEN) -> str:
        """The score to so many significant digits, but whole up to a million. Empty where there is only an order."""
        if self.scores is None or not self.has_score(place):
            return ""
        score = self.score(place)
        if score is None:
            exponent, fraction = divmod(self.scores[place] / math.log(10), 1)
            mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
            return f"{float(mantissa):.{digits}g}e+{int(exponent) + int(carry)}"
        scores = self.scores[~np.isnan(self.scores)]
        if digits <= _DIGITS_ON_SCREEN and abs(score) < 10 and (scores.round(9) % 1).any():
            return f"{score:z.{digits - (np.abs(scores).max() > 1)}f}"
        whole_digits = len(f"{abs(score):.0f}")
        return f"{round(score, 9) + 0.0:.{whole_digits if digits < whole_digits < 7 else digits}g}"

    def remarks(self, names_people: bool = True) -> tuple[str, ...]:
        """All that is said under the list."""
        ties = f"{count_of(self.tied, 'more item ties', 'more items tie')} with the last." if self.tied else ""
        follows = self.follows and (f"Follows member {self.follows}." if names_people else "Follows one member.")
        return tuple(filter(None, (ties, follows, *self.notes)))
