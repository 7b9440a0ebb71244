"""The list that each single person gets, for the table by member and the file for a mailing tool alike."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from core.arrays import Indices, Mask
from core.data import Group
from core.data.sendings import Sending, last_arms, last_sent
from core.deciding.decision import Decision
from core.lists.final_list import member_lists
from core.lists.newcomers import newcomer_lists
from core.lists.personal import personal_lists
from core.lists.purpose import Purpose
from core.lists.recipients import Recipients
from core.rules.rulebook import Tally
from core.sending.audience import Audience
from core.words import day_in_words, listing


class PeopleLists:
    """Whoever was in one of the `standing` sendings keeps the list that they were sent, or stays held back."""

    def __init__(self, decision: Decision, audience: Audience, standing: Sequence[Sending] = ()) -> None:
        self._decision, self._audience, self._request = decision, audience, decision.request
        self._afresh = Decision(replace(decision.request, sendings=()))
        self._dataset, self._settings = self._request.dataset, self._request.settings
        self._further = {group.key for group in decision.further_groups}
        self._sent = last_sent(self._request.sendings, audience.ids, self._dataset.item_ids)
        self.leave_out_sent = bool((self._sent >= 0).any())
        self._standing, self._as_sent = standing, last_sent(standing, audience.ids, self._dataset.item_ids)
        self.is_as_sent, is_held = last_arms(standing, audience.ids)
        self.is_held: Mask = audience.with_twins(is_held) & ~self.is_as_sent if is_held.any() else is_held
        self._top = min(self._settings.top, len(self._dataset.item_ids))
        self.places = max(self._top, self._as_sent.shape[1])

    @property
    def notice(self) -> str:
        """A sentence on what earlier sendings do to the lists."""
        if self._standing:
            days = listing(list(dict.fromkeys(day_in_words(sending.date) for sending in self._standing)), 3)
            return f"Until there is newer data, whoever was sent a list on {days} has it here as it was sent."
        return "Nobody gets what they were sent last time, unless it is pinned." if self.leave_out_sent else ""

    @property
    def are_only_new(self) -> bool:
        """Whether each person's list lacks what they have rated."""
        return not (self._request.purpose is Purpose.KNOWN or self._settings.method_settings.again)

    def of(self, group: Group, rows: Indices) -> Indices:
        """People x places, padded with -1, for these rows of the audience as members of the group."""
        table, is_as_sent = np.full((len(rows), self.places), -1, dtype=np.int32), self.is_as_sent[rows]
        sent = self._within_the_rules(group, rows[is_as_sent])
        # An item that has since left the data, or been ruled out, leaves no gap.
        table[is_as_sent, : sent.shape[1]] = np.take_along_axis(sent, np.argsort(sent < 0, axis=1, kind="stable"), 1)
        if not is_as_sent.all():
            table[~is_as_sent, : self._top] = self._made(group, rows[~is_as_sent])
        return table

    def _within_the_rules(self, group: Group, rows: Indices) -> Indices:
        """The lists as they were sent, with -1 for whatever a later rule forbids."""
        book, sent = self._decision.recommender.rule_book(self._settings.rules), self._as_sent[rows]
        allowed = book.allowed if self._request.personal else book.allowed_for(group)
        sent = np.where(allowed[sent], sent, -1)
        for place in np.flatnonzero(self._has_vetoes[rows]).tolist():
            sent[place, np.isin(sent[place], book.vetoed[self._audience.ids[rows[place]]])] = -1

        @lru_cache(maxsize=1 << 16)  # many were sent the same
        def within_limits(items: tuple[int, ...]) -> list[int]:
            tally = Tally(book.caps)
            return [item if tally.admit(item) else -1 for item in items]

        for items in sent if book.caps else ():
            items[:] = within_limits(tuple(items.tolist()))
        return sent

    @cached_property
    def _has_vetoes(self) -> Mask:
        ids, book = self._audience.ids, self._decision.recommender.rule_book(self._settings.rules)
        return np.isin(np.arange(len(ids)), ids.positions(book.vetoed))

    def _made(self, group: Group, rows: Indices) -> Indices:
        people = Recipients(self._audience.users_at(rows), self._sent[rows])
        if not (len(group) or group.key in self._further):
            book, ids = self._decision.recommender.rule_book(self._settings.rules), list(self._audience.ids.take(rows))
            approval = self._settings.method_settings.approval
            return newcomer_lists(book, group.key, ids, people.sent, approval, self._top)
        table = np.full((len(rows), self._top), -1, dtype=np.int32)
        is_personal = (people.users >= 0) & self._request.personal
        if is_personal.any():
            entrant, chosen = self._decision.entrant_for(group), people.take(is_personal)
            table[is_personal] = personal_lists(
                self._decision.recommender, chosen.users, self._settings, entrant, self._top, chosen.sent, group.key
            )
        # The group's list lacks what most members were sent, but that is still news to whoever was held back.
        was_sent, edits = (people.sent >= 0).any(axis=1), self._decision.edits(group)
        for decision, is_chosen in ((self._decision, was_sent), (self._afresh, ~was_sent)):
            if (is_chosen := is_chosen & ~is_personal).any():
                lists, entrant = decision.lists(group), decision.entrant_for(group)
                made = member_lists(lists, entrant, edits, people.take(is_chosen), self.are_only_new)[1]
                table[is_chosen, : made.shape[1]] = made[:, : self._top]
        return table
