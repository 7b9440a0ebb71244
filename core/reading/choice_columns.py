"""Which column of a file of choices is the group, the item, the date, and whether the row was chosen at all."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.errors import InputError, Setting
from core.reading.cells import folded, is_date, is_no_answer, number, place_of, quoted
from core.reading.names import Role, role_of, words_of
from core.reading.options import Answer, End, OpenQuestion, ReadOptions
from core.reading.sources.table import Row

_CHOICE = re.compile(
    r"((final|group|our|was|is) )?(choices?|chosen?|pick(ed|s)?|selected|selection|booked|winner|decision)"
)
_OCCASIONS = {"meeting", "round", "week", "session"}
_CALENDAR = ("year", "month", "day")
_TICKS = {
    **dict.fromkeys(("1", "1.0", "yes", "y", "true", "x", "✓", "✔", "☑", "ja", "oui", "si", "sí"), True),
    **dict.fromkeys(("0", "0.0", "no", "n", "false", "", "-", "✗", "✘", "☐", "nein", "non"), False),
}
_HEADER_WITHIN = 30  # rows
ONE_A_ROW = "Give each choice a row of its own, with its group and its item."

Knows = Callable[[str], bool]


@dataclass(frozen=True)
class ChoiceColumns:
    after: int  # the line above the first choice
    names: tuple[str, ...]
    group: int
    item: int
    time: tuple[int, ...]  # one, or a year, a month and a day
    rank: int | None
    tick: int | None  # says whether the row's item was chosen
    chosen_if: bool

    @property
    def unused(self) -> list[str]:
        used = self.group, self.item, *self.time, self.rank, self.tick
        return [name for at, name in enumerate(self.names) if name and at not in used]


def tick_of(cell: str) -> bool | None:
    return _TICKS.get(folded(cell))


def choice_columns(rows: Sequence[Row], is_group: Knows, is_item: Knows, options: ReadOptions) -> ChoiceColumns:
    """From the first rows of a table. Answers to its questions come back as `time`, `rating`, `best` and `ignore`."""
    start = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), len(rows))
    first = next((at for at in range(start, len(rows)) if any(map(is_group, rows[at].cells))), start)
    above = range(start, min(first + 1, _HEADER_WITHIN, len(rows)))
    if any(_spreads_across(rows[at].cells, is_group, is_item) for at in above):
        raise InputError(f"It has a column for each item or group. {ONE_A_ROW}")
    header = next((at for at in above if _is_header(rows[at].cells, at < first, is_item)), None)
    if not (body := rows[start if header is None else header + 1 :]):
        raise InputError(f"It holds no choice. {ONE_A_ROW}")
    free = _Free([] if header is None else rows[header].cells, body, options)
    time, rank = free.time(), free.take(lambda at: role_of(free.names[at]) is Role.RANK and free.are_numbers(at))
    group = free.group(is_group)
    item = free.item(is_item)
    tick = free.tick()
    rank = free.take(lambda at: free.says_choice(at) and free.are_numbers(at)) if rank is None else rank
    free.check_the_rest(item, is_item)
    return ChoiceColumns(body[0].line - 1, free.names, group, item, time, rank, tick, options.best is not End.LOWEST)


class _Free:
    """The columns that have no use yet."""

    def __init__(self, header: list[str], body: Sequence[Row], options: ReadOptions) -> None:
        width = max(len(header), *(len(row.cells) for row in body))
        self.names, self._has_header, self._options = (*header, *[""] * width)[:width], bool(header), options
        self._rows, self._cells = (
            len(body),
            [[own for row in body if (own := "".join(row.cells[at : at + 1]))] for at in range(width)],
        )
        self._free = [at for at in range(width) if self._cells[at] and self.names[at] not in (options.ignore or ())]

    def take(self, fits: Callable[[int], object]) -> int | None:
        found = next(filter(fits, self._free), None)
        self._free = [at for at in self._free if at != found]
        return found

    def are_numbers(self, at: int) -> bool:
        return self._share(at, lambda cell: number(cell) >= 0) > 0.5

    def says_choice(self, at: int) -> bool:
        return bool(_CHOICE.fullmatch(" ".join(words_of(self.names[at]))))

    def time(self) -> tuple[int, ...]:
        """Dates go before the numbers of occasions, and those before a year, which may be the item's own."""
        words = {at: " ".join(words_of(self.names[at])) for at in self._free}
        timed = [at for at in self._free if role_of(self.names[at]) is Role.TIME or (at > 1 and not self._has_header)]
        dates = [at for at in self._free if self._share(at, _is_a_day) > 0.5]
        dates = dates or [
            at for at in timed if self._has_header or self._share(at, lambda cell: number(cell) > 1e7) > 0.5
        ]
        if len(dates) > 1 and self._has_header and self._options.time is None:
            raise OpenQuestion(
                f"It has several dates: {quoted(self.names[at] for at in dates)}. Which says when the group chose?",
                Setting.CHOICES,
                tuple(Answer(self.names[at], replace(self._options, time=self.names[at])) for at in dates),
            )
        parts = [at for part in _CALENDAR for at in self._free if words[at] == part]
        occasions = [at for at in self._free if words[at] in _OCCASIONS]
        found = [at for at in dates if self._options.time in (None, self.names[at])][:1] or occasions[:1] or parts
        self._free = [at for at in self._free if at not in found]
        return tuple(found)

    def group(self, is_group: Knows) -> int:
        if len(self._free) < 2:
            raise InputError("It needs a column of groups and a column of items.")
        named = [at for at in self._free if role_of(self.names[at]) is Role.GROUP]
        among = named or (self._free if self._has_header else self._free[:2])
        # Numbers pass for the ids of both, and then the group stands first.
        shares = {at: self._share(at, is_group) for at in among}
        return self._taken(max(among, key=lambda at: min(shares[at], 0.5)))

    def item(self, is_item: Knows) -> int:
        """Known titles go before a column's name, and that before numbers, which any small count passes for."""

        def merit(at: int) -> tuple[bool, bool, bool, float]:
            is_named = role_of(self.names[at]) in (Role.ITEM, Role.TITLE)
            is_worded = self.says_choice(at) and not self._is_tick(at)
            return self._holds_titles(at, is_item), is_named, is_worded, self._share(at, is_item)

        return self._taken(max(self._free if self._has_header else self._free[:1], key=merit))

    def tick(self) -> int | None:
        """Unless its name says that yes is a choice, it could mean the opposite, or nothing."""
        options = self._options
        for at in (at for at in self._free if self._has_header and self._is_tick(at)):
            if (name := self.names[at]) == options.rating or self.says_choice(at):
                return self._taken(at)
            if len(self._cells[at]) < self._rows or len(set(map(tick_of, self._cells[at]))) > 1:
                answers = (
                    Answer("Those with yes", replace(options, rating=name, best=End.HIGHEST)),
                    Answer("Those with no", replace(options, rating=name, best=End.LOWEST)),
                    Answer("All rows", replace(options, ignore=(*(options.ignore or ()), name))),
                )
                raise OpenQuestion(
                    f"The column “{name}” says yes or no. Which rows did the groups choose?", Setting.CHOICES, answers
                )
        return None

    def check_the_rest(self, item: int, is_item: Knows) -> None:
        for at in self._free:
            if not self._has_header:
                raise InputError(
                    f"Column {at + 1} has no name, and holds {quoted(self._cells[at][:1])}. "
                    f"{ONE_A_ROW} Name any date or rank in a header."
                )
            name, has_a_role = self.names[at], role_of(self.names[at]) in (Role.ITEM, Role.TITLE, Role.NAME, Role.ID)
            is_twin = bool(name) and re.sub(r"\d+", "", name) == re.sub(r"\d+", "", self.names[item])
            if place_of(name) or is_twin or (self._holds_titles(at, is_item) and not has_a_role):
                raise InputError(f"It has items in further columns, such as {quoted([name])}. {ONE_A_ROW}")

    def _share(self, at: int, test: Knows) -> float:
        return sum(map(test, self._cells[at])) / len(self._cells[at])

    def _holds_titles(self, at: int, is_item: Knows) -> bool:
        return self._share(at, lambda cell: is_item(cell) and not cell.isdecimal()) > 0.5

    def _is_tick(self, at: int) -> bool:
        is_numbered = self.are_numbers(at) and self._share(at, lambda cell: number(cell) > 1)
        return (
            not (is_numbered or place_of(self.names[at]))
            and self._share(at, lambda cell: tick_of(cell) is not None) >= 0.5
        )

    def _taken(self, at: int) -> int:
        self._free.remove(at)
        return at


def _is_a_day(cell: str) -> bool:
    return is_date(cell) and not re.fullmatch(r"\d\d?:[\d:]+( ?[ap]m)?", folded(cell))


def _spreads_across(cells: list[str], is_group: Knows, is_item: Knows) -> bool:
    words = [cell for cell in cells[1:] if not (cell.isdecimal() or is_no_answer(cell))]
    return not is_group(cells[0]) and any(sum(map(test, words)) > 1 for test in (is_group, is_item))


def _is_header(cells: list[str], is_above_groups: bool, is_item: Knows) -> bool:
    """A first row whose group is not known may as well be a choice."""
    if any(map(is_item, cells)) or sum(map(bool, cells)) < 2:
        return False
    is_named = any(role_of(cell) or _CHOICE.fullmatch(" ".join(words_of(cell))) for cell in cells)
    return is_named or (is_above_groups and not any(char.isdigit() for cell in cells for char in cell))
