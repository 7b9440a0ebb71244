"""The final lists as one flat table, by group or by member."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from core import progress
from core.arrays import Indices, Mask
from core.coded_rows import CodedRows, RowBlock, rows_at_once
from core.data import Group
from core.data.sendings import Sending
from core.deciding.decision import Decision
from core.lists.purpose import Purpose
from core.sending.audience import Audience, left_out_notice
from core.sending.entries import MEMBER_COLUMNS, EntryRows
from core.sending.people_lists import PeopleLists
from core.words import count_of, joined, listing


class HandOff:
    """The table, whose rows are made as they are written. Afterwards, `notice` says who got a short list or none."""

    def __init__(self, decision: Decision, audience: Audience | None = None, standing: Sequence[Sending] = ()) -> None:
        """With an `audience`, the table is by member."""
        self._decision, self._audience, self._by_member = decision, audience, audience is not None
        self._left_out: Counter[str] = Counter()
        self.standing, self._about_people = standing, ""
        self._groups, self._top = decision.request.groups, decision.request.settings.top
        self._entries = EntryRows(decision.request.dataset)
        self._words = decision.request.dataset.ratings.words
        self._short = self._empty = 0
        self._has_rows = self._has_short_group = self._has_rated_too_much = False
        self._leavers: set[str] = set()

    @property
    def header(self) -> tuple[str, ...]:
        return MEMBER_COLUMNS if self._by_member else MEMBER_COLUMNS[1:]

    @property
    def most_rows(self) -> int:
        groups = self._groups
        lists = len(groups) + len(self._decision.further_groups)
        top = min(self._top, len(self._decision.request.dataset.item_ids))
        longest = max([top, *(sending.lists.shape[1] for sending in self.standing)])
        return longest * (len(groups.members) + len(groups.unrated) if self._by_member else lists)

    @property
    def notice(self) -> str:
        who = ("member has", "members have") if self._by_member else ("group has", "groups have")
        causes = (
            "too few items are left" if self._has_short_group else "",
            self._words.fit("they have rated the rest of their group's ranking") if self._has_rated_too_much else "",
        )
        why = joined(*causes, separator=" or ")
        if limits := self._decision.recommender.rule_book(self._decision.request.settings.rules).limits:
            why += f", under the limit of {listing(limits)}"
        empty = f"{count_of(self._empty, *who)} no row at all." if self._empty else ""
        short = f"{count_of(self._short, *who)} fewer than {self._top:,} items, as {why}." if self._short else ""
        leavers = count_of(len(self._leavers), "person who has", "people who have")
        left = f"No list goes to the {leavers} left the file." if self._leavers else ""
        lack = joined(short, empty) if self._has_rows else f"The table has no rows. {self.why_empty()}"
        unwanted = left_out_notice(self._left_out) if self._has_rows else ""
        return joined(lack, unwanted, left, self._about_people, self._decision.rests, self._decision.outsiders)

    def why_empty(self) -> str:
        """The reason that `rows` gave none."""
        if self._left_out.total() and not self._empty:
            return left_out_notice(self._left_out)
        if self._has_rated_too_much:
            return (
                f"Every member has {self._words.rated} all of their group's ranking. "
                f"If the lists are not for something new, set their purpose to “{Purpose.KNOWN.label}”."
            )
        return " ".join(self._decision.final(self._groups[0]).notes) or "No item is left for any list."

    def rows(self) -> CodedRows:
        return CodedRows(self._blocks())

    def _blocks(self) -> Iterator[RowBlock]:
        further = self._decision.further_groups
        count = len(self._groups) + len(further)
        lists = self._audience and PeopleLists(self._decision, self._audience, self.standing)
        if self._audience and lists:
            may_be_mailed = self._audience.consents or self._audience.address_columns
            self._about_people = joined(self._audience.about_consent if may_be_mailed else "", lists.notice)
        for position, group in enumerate(chain(self._groups, further)):
            ends = progress.span_of_group(position, count)
            if self._audience and lists:
                yield from self._of_members(self._audience, lists, group, *ends)
                continue
            with progress.stage(*ends, "Making the lists"):
                items = self._decision.final(group).items
            self._has_short_group |= len(items) < self._top
            yield self._of_lists([[group.key], [group.name]], np.array([items], dtype=np.int32), np.True_)

    def _of_members(
        self, audience: Audience, lists: PeopleLists, group: Group, start: float, end: float
    ) -> Iterator[RowBlock]:
        request, middle = self._decision.request, (start + end) / 2
        self._leavers |= request.leavers.intersection(group.unrated)
        unrated = [user for user in group.unrated if user not in request.leavers]
        rows = np.append(group.members, audience.ids.positions(unrated)) if unrated else group.members
        is_wanted, left_out = audience.wanted(rows)
        self._left_out.update(left_out | {"held back from the sending": int((is_wanted & lists.is_held[rows]).sum())})
        with progress.stage(start, middle, "Making the lists"):
            table = lists.of(group, rows := rows[is_wanted & ~lists.is_held[rows]])
            lengths = (table[~lists.is_as_sent[rows]] >= 0).sum(axis=1)
            full = int(lengths.min(initial=self._top)) if request.personal else len(self._decision.final(group).items)
        has_passed_over = bool((lengths < full).any())
        self._has_short_group |= full < self._top or (has_passed_over and not lists.are_only_new)
        self._has_rated_too_much |= has_passed_over and lists.are_only_new
        for first in range(0, len(rows), step := rows_at_once(len(MEMBER_COLUMNS) * lists.places)):
            progress.report("Writing the lists", middle + (end - middle) * first / len(rows))
            some = rows[first : first + step]
            whose = list(audience.ids.take(some)), [group.key] * len(some), [group.name] * len(some)
            yield self._of_lists(whose, table[first : first + step], ~lists.is_as_sent[some])

    def _of_lists(self, whose: Sequence[Sequence[str]], table: Indices, is_new: Mask | np.bool_) -> RowBlock:
        """A list that stands as it was sent does not count as short."""
        lengths = (table >= 0).sum(axis=1)
        self._short += int(((lengths < self._top) & is_new).sum())
        self._empty += int((lengths == 0).sum())
        self._has_rows |= bool(lengths.any())
        return self._entries.of(whose, table)
