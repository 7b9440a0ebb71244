"""Which columns of a long table hold the people and the items. Every likely pair competes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, product

from core.reading.event_words import LogRole
from core.reading.guessing.columns import Columns
from core.reading.guessing.fields import Field
from core.reading.guessing.guess import CLEAR_LEAD, Guess, Sureness, ranking
from core.reading.guessing.looks import NOUNS, SIDES, looks_of
from core.reading.names import Role, is_about, noun_of, role_of, says_id, words_of
from core.reading.options import Answer, ReadOptions

Keys = tuple[Field | None, Field | None]  # of the people and the items; None where a file stands for that side
_Clue = tuple[str, float]  # the evidence, if it is worth showing, and the points

_MOST_TRIED = 4  # columns for each side
_MOST_OFFERED = 4
_PLAUSIBLE = -Sureness.STRONG  # a column with fewer points is not tried
_RULED_OUT = _PLAUSIBLE - Sureness.STATED
_ENOUGH_ROWS = 20  # for the number of different texts to mean something
# A film may bear a person's name, so looks alone never settle it. Half is for one side, and half against the other.
_POINTS_BY_LOOKS: dict[float, float] = {
    Sureness.DOUBTFUL: Sureness.FAINT,
    Sureness.LIKELY: Sureness.LIKELY - Sureness.FAINT,
    Sureness.STATED: Sureness.STRONG,
}
_BARE_NAME = Sureness.STRONG + Sureness.DOUBTFUL  # “Name” is likely the people, but its cells still have a say
_POINTS_BY_NAME: dict[Role | LogRole | str | None, tuple[float, float]] = {  # as the people, and as the items
    Role.USER: (Sureness.STATED, -Sureness.STATED),
    Role.ITEM: (-Sureness.STATED, Sureness.STATED),
    Role.TITLE: (-Sureness.STATED, Sureness.VERY_STRONG),
    Role.NAME: (_BARE_NAME, Sureness.LIKELY),
    Role.GROUP: (0, -Sureness.STATED),
    Role.CREATOR: (0, 0),
    Role.ID: (Sureness.DOUBTFUL, Sureness.DOUBTFUL),
    None: (0, 0),
    LogRole.ORDER: (Sureness.DOUBTFUL, -Sureness.STATED),
    LogRole.DESCRIPTION: (-Sureness.STATED, Sureness.FIRM),
    "household": (_BARE_NAME, -Sureness.STATED),
    "card": (Sureness.FIRM, 0),
    "from": (Sureness.LIKELY, -Sureness.LIKELY),
    "to": (-Sureness.LIKELY, Sureness.LIKELY),
}


def keys_of(free: list[Field], given: Keys, needed: tuple[bool, bool], columns: Columns, options: ReadOptions) -> Keys:
    """The two columns, or None for both if no pair is plausible."""
    has_user, has_item = (bool(field) or not is_needed for field, is_needed in zip(given, needed, strict=True))
    if has_user and has_item:
        return given
    users = {given[0]: []} if has_user else _candidates(free, Role.USER, columns)
    items = {given[1]: []} if has_item else _candidates(free, Role.ITEM, columns)
    clues, answers = [], {}
    for user, item in product(users, items):
        if user is not item:
            about_both = _pair_clues(user, item, free, columns) if user and item else ()
            found = *users[user], *items[item], *about_both, ("", Sureness.LIKELY)  # a pair with no rival wins
            clues += [Guess((user, item), *clue) for clue in found]
            answers[user, item] = _answer(user, item, given, options)
    if not answers:
        return None, None
    asked = {"user": "people", "item": "items"}
    if (len(users) > 1) != (len(items) > 1):
        del asked["item" if len(users) > 1 else "user"]
    question = f"Which column holds the {', and which the '.join(asked.values())}?"
    return columns.evidence.choose(clues, answers, question, tuple(asked), _MOST_OFFERED)


def _answer(user: Field | None, item: Field | None, given: Keys, options: ReadOptions) -> Answer:
    parts = []
    for noun, field, known in zip(NOUNS.values(), (user, item), given, strict=True):
        if field and not known:
            column = f"{field.label}, such as " if field.name else ""
            parts.append(f"the {noun} are {column}{field.examples}")
    label = "; ".join(parts)
    chosen = replace(options, user=user.option if user else options.user, item=item.option if item else options.item)
    return Answer(label[0].upper() + label[1:], chosen)


def _candidates(free: list[Field], side: Role, columns: Columns) -> dict[Field | None, list[_Clue]]:
    """The likeliest columns for one side, with their clues. Of an id and its name, only the better stays."""
    clues = {field: list(_column_clues(field, side, free, columns)) for field in free}
    kept: list[Field] = []
    for field, points in ranking(Guess(column, *clue) for column in free for clue in clues[column]):
        if points >= _PLAUSIBLE and len(kept) < _MOST_TRIED and not any(_says_the_same(field, one) for one in kept):
            kept.append(field)
    return {field: clues[field] for field in kept}


def _says_the_same(field: Field, better: Field) -> bool:
    side, better_side = (SIDES.get(column.role, column.role) for column in (field, better))
    are_both_named = better_side is not None and side in (better_side, Role.NAME)
    repeats = len(field.counts) <= len(field.cells) / 2 and len(field.cells) >= 8
    return (are_both_named or repeats) and field.follows(better) and (better.follows(field) or are_both_named)


def _column_clues(field: Field, side: Role, free: list[Field], columns: Columns) -> Iterator[_Clue]:
    as_user, as_item = _points_by_name(field, free, bool(columns.log_signs)) if columns.names_tell else (0, 0)
    by_name = as_user if side is Role.USER else as_item
    if not any(field.cells):
        yield "", -Sureness.STATED
    if by_name >= Sureness.VERY_STRONG:  # what the cells look like says little beside such a name
        yield f"{field.label} is named for the {NOUNS[side]}.", by_name
        yield "", Sureness.LIKELY if says_id(field.name) else 0
        yield "", 0 if field.is_complete else -CLEAR_LEAD - Sureness.FAINT
        return
    yield "", by_name - sum(_points_against(field, free))
    if order := next((sign for sign in columns.log_signs if sign.log_role is LogRole.ORDER), None):
        yield from _clues_in_orders(field, side, order)
    for clue in looks_of(field.counts, f"The cells of {field.label}"):
        points = _POINTS_BY_LOOKS[clue.points] / 2
        yield clue.evidence, points if clue.value is side else -points
    if not field.name and _numbers_receipts(field) and any(other.is_text for other in free):
        points = Sureness.DOUBTFUL if side is Role.USER else -Sureness.DOUBTFUL
        yield f"{field.label.capitalize()} rises as receipts' numbers do.", points


def _points_against(field: Field, free: list[Field]) -> Iterator[float]:
    """What in a column's cells is unlike both people and items."""
    rows, can_be_spared = len(field.cells), len(free) > 2
    is_timestamp = field.is_times and field is not free[0] and not any(other.is_dates for other in free)
    if field.is_dates or field.is_clock or field.is_money or is_timestamp:
        yield -_RULED_OUT if can_be_spared else Sureness.LIKELY
    if field.is_serial and can_be_spared:
        yield Sureness.STRONG if _numbers_the_rows(field, free) else Sureness.DOUBTFUL
    elif len(field.counts) == rows >= _ENOUGH_ROWS or (len(field.counts) <= 4 and rows >= 1.5 * _ENOUGH_ROWS):
        yield Sureness.FIRM
    if not field.is_complete:
        yield Sureness.FIRM
    if (field.is_worded or (field.is_rated and field.top <= 10)) and not says_id(field.name) and can_be_spared:
        has_other_values = any(other is not field and other.role is Role.RATING for other in free)
        yield Sureness.DOUBTFUL if has_other_values else Sureness.LIKELY


def _points_by_name(field: Field, free: list[Field], is_log: bool) -> tuple[float, float]:
    """The points of a column's name, as the people and as the items."""
    noun, sides = noun_of(field.name), [role for role in map(role_of, words_of(field.name)) if role in NOUNS]
    as_user, as_item = _POINTS_BY_NAME.get(field.role, (_RULED_OUT, _RULED_OUT))
    is_vague = field.role in (None, Role.ID, Role.ASIDE)
    may_be_customers = field.role is Role.GROUP and (is_log or says_id(field.name))
    if is_vague and field.log_role not in (None, LogRole.OF_THE_SHOP):
        return _POINTS_BY_NAME.get(field.log_role, (-Sureness.STATED, -Sureness.STATED))
    if noun in _POINTS_BY_NAME and (is_vague or may_be_customers):
        return _POINTS_BY_NAME[noun]
    if (is_log and field.log_role is LogRole.OF_THE_SHOP) or (field.role is None and is_about(field.name)):
        return -Sureness.FIRM, -Sureness.FIRM
    if field.role is None and sides:  # as in “Patron barcode” and “Menu item”
        return (Sureness.FIRM, -Sureness.FIRM) if sides[0] is Role.USER else (-Sureness.FIRM, Sureness.FIRM)
    if not says_id(field.name) and (noun == "artist" or (noun == "place" and field.is_rated)):
        # Beside a title an artist is its maker, and a small place is a rank.
        return as_user, Sureness.LIKELY if noun == "artist" else Sureness.DOUBTFUL
    if field.role is Role.TITLE and sides:
        return _POINTS_BY_NAME[Role.ITEM]
    # A bare “Title” may be a review's, which another column of ids or repeated words would show.
    has_rival = field.role is Role.TITLE and any(_rivals_title(other, field, free) for other in free)
    return as_user, Sureness.DOUBTFUL if has_rival else as_item


def _clues_in_orders(field: Field, side: Role, order: Field) -> Iterator[_Clue]:
    """An order has one customer and several items, and a customer has several orders."""
    if field is order or len(order.counts) > 0.9 * len(order.cells):
        return
    if field.follows(order) != (side is Role.USER):
        yield "", -Sureness.STRONG
    elif side is Role.ITEM:
        yield "", Sureness.DOUBTFUL
    elif len(field.counts) > max(4, len(order.counts) / 10):
        yield f"{field.label} is the same all through an order.", Sureness.LIKELY


def _rivals_title(field: Field, title: Field, free: list[Field]) -> bool:
    user = next((other for other in free if other.role in (Role.USER, Role.NAME)), None)
    if user is None or not field.is_complete or field.is_dates or len(field.counts) > 0.75 * len(field.cells):
        return False
    gain = field.pairs_with(user) - title.pairs_with(user)
    if field.role is Role.ID:
        return gain >= title.follows(field) and field.log_role is None
    return field.role is None and field.is_text and gain + title.is_distinct > 0 and not field.follows(user)


def _numbers_the_rows(field: Field, free: list[Field]) -> bool:
    return field is free[0] and field.is_serial and sum(not other.is_times for other in free) > 3


def _numbers_receipts(field: Field) -> bool:
    """Whether its numbers rise, each on a few rows that stand together."""
    runs = [number for number, _ in groupby(field.in_order)]
    return len(field.in_order) / 4 < len(runs) < len(field.in_order) and len(runs) > 10 and runs == sorted(runs)


def _pair_clues(user: Field, item: Field, free: list[Field], columns: Columns) -> Iterator[_Clue]:
    rows = len(user.cells)
    if user.pairs_with(item) >= 0.9 * rows and not columns.log_signs:  # in a log, people come back for more
        yield "", Sureness.LIKELY
    if rows >= 8 and min(len(user.counts), len(item.counts)) <= rows / 2:
        if user.follows(item) and item.follows(user):
            yield "", _RULED_OUT  # an id and its name
        elif rows >= _ENOUGH_ROWS and (user.follows(item) or item.follows(user)) and not (user.role and item.role):
            yield "", -Sureness.LIKELY
    if columns.is_headed and columns.names_tell:
        return
    times = [field for field in free[2:] if field.is_times]
    usual = [field for field in free if field not in times and not _numbers_the_rows(field, free)]
    rest = [field for field in usual if field not in (user, item)]
    if len(usual) == 3 and rest == usual[2:] and rest[0].is_rated:
        yield "", Sureness.LIKELY  # it leaves the last column for the ratings
    if [user, item] == usual[:2]:
        are_ids = user is free[0] and user.is_numeric and item.holds_codes
        may_be_scores = rest and user.top <= 10 and not any(field.is_rated for field in rest)
        points = Sureness.VERY_STRONG if are_ids and not may_be_scores else Sureness.FAINT
        yield "By custom, a data set without a header has its people first.", points
