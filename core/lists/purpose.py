"""What the lists are for. It decides the window's starting columns, and where the advice comes from."""

from enum import StrEnum

from core.aggregation import FAIR_METHODS, FRESH_CONSENSUS, PAPER_METHODS
from core.data import Ratings, ValueKind
from core.reading import ImportReport
from core.reading.answers import answer_key
from core.reading.exports.export import FormProgram
from core.reading.options import Layout, Values

MOST_AS_ONE_GROUP = 30  # people who choose among what they know
_LONGEST_POLL = 50  # items


class Purpose(StrEnum):
    NEW = "new"
    KNOWN = "known"

    @classmethod
    def of(cls, ratings: Ratings, report: ImportReport) -> "Purpose":
        """The data's likely purpose. Whoever fills in a poll or a form has seen all of it, even the blanks."""
        if stated := next((purpose for purpose in cls if purpose.label == report.stated_purpose), None):
            return stated
        users, items = ratings.shape
        return cls.KNOWN if 2 * len(ratings) > users * items or _is_questionnaire(ratings, report) else cls.NEW

    @property
    def label(self) -> str:
        return "Something new" if self is Purpose.NEW else "The best of what we know"

    @property
    def unsuited(self) -> tuple[str, ...]:
        """The methods not to offer. Where people have rated most items, Fresh Consensus would favour the blanks."""
        return () if self is Purpose.NEW else (FRESH_CONSENSUS,)

    def starting_methods(self, for_small_groups: bool) -> tuple[str, ...]:
        methods = FRESH_CONSENSUS, *(FAIR_METHODS if for_small_groups else ()), *PAPER_METHODS
        return tuple(key for key in methods if key not in self.unsuited)


def _is_questionnaire(ratings: Ratings, report: ImportReport) -> bool:
    options = report.settled
    is_wide = options.layout is not None and options.layout.is_wide
    if report.program in tuple(FormProgram) or options.values is Values.RANKS:
        return True
    is_timed = options.layout is Layout.WIDE and bool(options.time)
    is_ticked = options.layout is Layout.TICKS or (is_wide and ratings.kind is ValueKind.PRESENCE)
    is_worded = bool(options.answers) and (is_wide or "yes" in map(answer_key, options.answers or ()))
    # A shop's baskets and a site's likes have these shapes too, but far more items.
    return (is_timed or is_ticked or is_worded) and len(ratings.items) <= _LONGEST_POLL
