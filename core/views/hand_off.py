"""The final lists as one flat table, by group or by member."""

from collections.abc import Iterator
from itertools import chain

from core import progress
from core.data import Group
from core.lists.final_list import member_lists
from core.views.decision import Decision
from core.words import count_of

Row = tuple[str | int, ...]

_MEMBERS_AT_ONCE = 10_000


class HandOff:
    """The rows are made as they are written. Afterwards, `notice` says who got less than a whole list, or none."""

    def __init__(self, decision: Decision, by_member: bool) -> None:
        self._decision, self._by_member = decision, by_member
        self._groups, self._top = decision.request.groups, decision.request.settings.top
        self._ids, self._titles = list(decision.request.dataset.item_ids), list(decision.request.dataset.titles)
        self._short = self._empty = 0
        self._leavers: set[str] = set()

    @property
    def header(self) -> tuple[str, ...]:
        return ("user",) * self._by_member + ("group", "name", "rank", "item", "title")

    @property
    def most_rows(self) -> int:
        groups = self._groups
        lists = len(groups) + len(self._decision.further_groups)
        return self._top * (len(groups.members) + len(groups.unrated) if self._by_member else lists)

    @property
    def notice(self) -> str:
        who = ("member has", "members have") if self._by_member else ("group has", "groups have")
        why = "they have rated the rest of their group's ranking" if self._by_member else "too few items are left"
        empty = f" {count_of(self._empty, *who)} no row at all." * bool(self._empty)
        short = f"{count_of(self._short, *who)} fewer than {self._top:,} items, as {why}.{empty}" * bool(self._short)
        leavers = count_of(len(self._leavers), "person who has", "people who have")
        left = f"No list goes to the {leavers} left the file." if self._leavers else ""
        return " ".join(filter(None, (short, left, self._decision.rests, self._decision.outsiders)))

    def rows(self) -> Iterator[Row]:
        further = self._decision.further_groups
        count = len(self._groups) + len(further)
        for position, group in enumerate(chain(self._groups, further)):
            ends = progress.span_of_group(position, count)
            if self._by_member:
                yield from self._of_members(group, *ends)
                continue
            with progress.stage(*ends, "Making the lists"):
                items = self._decision.final(group).items
            yield from self._of_list((group.key, group.name), items)

    def _of_members(self, group: Group, start: float, end: float) -> Iterator[Row]:
        decision, users, middle = self._decision, self._decision.request.dataset.ratings.users, (start + end) / 2
        with progress.stage(start, middle, "Making the lists"):
            lists = decision.lists(group)
            final, table = member_lists(lists, decision.entrant_for(group), self._groups.edits_of(group.key))
        for first in range(0, len(group), _MEMBERS_AT_ONCE):
            progress.report("Writing the lists", middle + (end - middle) * first / len(group))
            batch = slice(first, first + _MEMBERS_AT_ONCE)
            for user, items in zip(users.take(group.members[batch]), table[batch].tolist(), strict=True):
                yield from self._of_list((user, group.key, group.name), items)
        for user in group.unrated:
            if user in decision.request.leavers:
                self._leavers.add(user)
            else:
                yield from self._of_list((user, group.key, group.name), final.items)

    def _of_list(self, whose: Row, items: list[int]) -> list[Row]:
        ids, titles = self._ids, self._titles
        rows = [(*whose, rank, ids[item], titles[item]) for rank, item in enumerate(items, 1) if item >= 0]
        self._short += len(rows) < self._top
        self._empty += not rows
        return rows
