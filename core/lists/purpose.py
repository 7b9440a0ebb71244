"""What the lists are for. It decides the window's starting columns, and where the advice comes from."""

from enum import StrEnum

from core.aggregation import FAIR_METHODS, FRESH_CONSENSUS, PAPER_METHODS
from core.data import Ratings, ValueKind
from core.reading import Layout

MOST_AS_ONE_GROUP = 30  # people who choose among what they know
_LONGEST_POLL = 50  # items


class Purpose(StrEnum):
    NEW = "new"
    KNOWN = "known"

    @classmethod
    def of(cls, ratings: Ratings, layout: Layout | None = None) -> "Purpose":
        """Whoever fills in a ballot or a poll has seen all that is on it."""
        users, items = ratings.shape
        is_poll = layout is not None and (layout.is_ballots or (layout.is_wide and ratings.kind is ValueKind.PRESENCE))
        return cls.KNOWN if 2 * len(ratings) > users * items or (is_poll and items <= _LONGEST_POLL) else cls.NEW

    @property
    def label(self) -> str:
        return "Something new" if self is Purpose.NEW else "The best of what we know"

    @property
    def unsuited(self) -> tuple[str, ...]:
        """Where people have rated most items, Fresh Consensus would favour whatever was left blank."""
        return () if self is Purpose.NEW else (FRESH_CONSENSUS,)

    def starting_methods(self, for_small_groups: bool) -> tuple[str, ...]:
        methods = FRESH_CONSENSUS, *(FAIR_METHODS if for_small_groups else ()), *PAPER_METHODS
        return tuple(key for key in methods if key not in self.unsuited)
