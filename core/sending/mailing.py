"""The file for a mailing tool: one row for each contact, and the record of it as a sending."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from core import progress
from core.arrays import Indices, Mask
from core.coded_rows import CellLookup, CodedRows, Row, RowBlock, rows_at_once
from core.data import Attribute, Attributes, Group, Labels
from core.data.item_facts import item_facts
from core.data.roster import NEWCOMERS
from core.data.sendings import Sending, day_of, last_arms, last_time, standing
from core.deciding.decision import Decision
from core.deciding.request import DecisionRequest
from core.errors import InputError, Setting
from core.sending.audience import Audience, LeftOutPeople, left_out_notice
from core.sending.entries import EntryRows
from core.sending.hold_back import drawn
from core.sending.people_lists import PeopleLists
from core.sending.settings import Dispatch, MailingSettings
from core.words import count_of, day_in_words, joined, listing, quoted_listing

_MAILCHIMP_FIELDS, _MAILCHIMP_BYTES, _HUBSPOT_COLUMNS = 30, 255, 999
_MOST_MEGABYTES = {"free HubSpot": 20, "Klaviyo": 50, "Brevo": 250, "paid HubSpot": 512}
_NO_ADDRESSES = "No e-mail address is known, so the file has only ids. A table about the people can bring addresses."


def _caption(group: Group) -> str:
    return group.name if group.key == NEWCOMERS else group.caption


def size_caution(size: int) -> str:
    tools = [f"{tool} ({most} MB)" for tool, most in _MOST_MEGABYTES.items() if size > most * 1e6]
    return f"Its {size / 1e6:,.0f} MB are more than one import takes in {listing(tools)}." if tools else ""


@dataclass(frozen=True)
class MailingRequest:
    decision: DecisionRequest
    people: Attributes
    settings: MailingSettings
    sendings: tuple[Sending, ...]  # all that the session has


class Mailing:
    """With a `dispatch`, some contacts are held back, and `sending` is the record to keep.

    Without one, the file agrees with any sending that no newer data has followed.
    """

    def __init__(
        self, request: MailingRequest, dispatch: Dispatch | None = None, audience: Audience | None = None
    ) -> None:
        """Pass the `audience` of the same request, if there is one, to save working it out again."""
        if dispatch and request.decision.are_sampled:
            raise InputError("Sampled groups are not real ones, so their lists cannot be sent.", Setting.SEND)
        self.request, self._dispatch, self._dataset = request, dispatch, request.decision.dataset
        self._standing = () if dispatch else standing(request.sendings, self._dataset)
        earlier = (
            sending
            for sending in request.sendings
            if (sending.date < dispatch.day if dispatch else sending not in self._standing)
        )
        self.decision = Decision(replace(request.decision, sendings=() if request.settings.repeats else tuple(earlier)))
        self.audience = audience or Audience(request.decision, request.people, request.settings.conditions)
        self._of_people, self._of_items = self._further_columns(request.settings.columns or ())
        self._rows = self.audience.contacts[0]

    def _further_columns(self, names: Sequence[str]) -> tuple[list[Attribute], list[Attribute]]:
        """The columns of the people and of the items with these names. Both may have one of the same name."""
        people = {name.casefold(): name for name in self.request.people.names}
        items = {name.casefold(): column for name, column in item_facts(self._dataset).items()}
        wanted = {name.casefold(): name for name in names}
        for key, name in wanted.items():
            if key not in (*people, *items, "email", "title"):
                known = listing([*people.values(), *(column.name for column in items.values())], 20) or "none"
                raise InputError(f"Neither the people nor the items have “{name}”. There is {known}.", Setting.WITH)
        about = [people[key] for key in wanted if key in people and people[key] not in self.audience.address_columns]
        return [self.audience.columns[name] for name in about], [items[key] for key in wanted if key in items]

    @cached_property
    def lists(self) -> PeopleLists:
        return PeopleLists(self.decision, self.audience, self._standing)

    @cached_property
    def header(self) -> tuple[str, ...]:
        """Mailing tools want each heading only once, whatever its capitals."""
        address = [] if self.audience.addresses is None else ["email"]
        of_place = "item", "title", *(column.name for column in self._of_items)
        places = [f"{name}_{place}" for place in range(1, self.lists.places + 1) for name in of_place]
        taken = {name.casefold() for name in ("user", *address, "group", "group_name", *places)}
        about = (
            f"person_{column.name}" if column.name.casefold() in taken else column.name for column in self._of_people
        )
        return "user", *address, *about, "group", "group_name", *places

    @cached_property
    def corrected(self) -> list[Sending]:
        """The sendings of the same day whose place this one takes."""
        if not (self._dispatch and self.request.sendings):
            return []
        day, people = self._dispatch.day.isoformat(), self.audience.ids.take(self._rows)
        return [sending for sending in self.request.sendings if sending.gives_way_to(day, people)]

    @property
    def hold_back(self) -> float:
        if self._dispatch and self._dispatch.hold_back is not None:
            return self._dispatch.hold_back
        return max((sending.hold_back for sending in self.corrected), default=0.0)

    @property
    def _keeps_held(self) -> bool:
        return bool(self.corrected) and self.hold_back == max(sending.hold_back for sending in self.corrected)

    @cached_property
    def _is_held(self) -> Mask:
        audience, rows = self.audience, self._rows
        if self._dispatch is None:
            return self.lists.is_held[rows]
        dispatch = replace(self._dispatch, hold_back=self.hold_back)
        is_sent, is_held = last_arms(self.corrected if self._keeps_held else (), audience.ids)
        is_held = (audience.with_twins(is_held) & ~is_sent)[rows] if is_held.any() else is_held[rows]
        is_new = ~(is_sent[rows] | is_held)
        is_held[is_new] = drawn(audience.group_of[rows[is_new]], dispatch, self.request.decision.seed)
        return is_held

    @cached_property
    def _table(self) -> Indices:
        return self._lists_of(self._rows)

    @cached_property
    def _has_list(self) -> Mask:
        """Whoever was held back from a standing sending had a list then."""
        has_list: Mask = (self._table[:, 0] >= 0) | self.lists.is_held[self._rows]
        return has_list

    def _lists_of(self, rows: Indices) -> Indices:
        group_of, table = self.audience.group_of[rows], np.empty((len(rows), self.lists.places), dtype=np.int32)
        order = np.argsort(group_of, kind="stable")
        groups, starts = np.unique(group_of[order], return_index=True)
        for done, (group, places) in enumerate(zip(groups.tolist(), np.split(order, starts[1:]), strict=False)):
            with progress.stage(0, 0.5), progress.stage_of_group(done, len(groups)):
                table[places] = self.lists.of(self.audience.groups[group], rows[places])
        return table

    @property
    def most_rows(self) -> int:
        return int((~self._is_held).sum())

    def rows(self) -> CodedRows:
        return CodedRows(starmap(self._written, self._batches()))

    def first_rows(self, count: int) -> list[Row]:
        """The start of the file, without making everyone's list."""
        table = self._lists_of(rows := self._rows[~self._is_held][:count])
        return list(self._written(rows[table[:, 0] >= 0], table[table[:, 0] >= 0]))

    @property
    def about_newcomers(self) -> str:
        """A sentence on the list for newcomers, which has no card on Decide."""
        groups, group_of = self.audience.groups, self.audience.group_of
        if not len(rows := self._rows[(group_of[self._rows] == len(groups) - 1) & ~self._is_held]):
            return ""
        titles = [self._dataset.name_of(item) for item in self._lists_of(rows[:1])[0].tolist() if item >= 0]
        who = count_of(len(rows), "newcomer gets", "newcomers get")
        return f"{who} what is most popular, such as {quoted_listing(titles, 3, 40)}." if titles else ""

    def rows_by_member(self) -> CodedRows:
        """The same lists with a row for each entry, as the table by member has them."""
        entries, audience = EntryRows(self._dataset), self.audience

        def block(rows: Indices, table: Indices) -> RowBlock:
            places = audience.group_of[rows].tolist()
            groups = ([cells[place] for place in places] for cells in self._group_cells.columns)
            return entries.of([list(audience.ids.take(rows)), *groups], table)

        return CodedRows(starmap(block, self._batches()))

    def _batches(self) -> Iterator[tuple[Indices, Indices]]:
        sent = np.flatnonzero(self._has_list & ~self._is_held)
        for start in range(0, len(sent), step := rows_at_once(len(self.header))):
            progress.report("Writing the lists", 0.5 + 0.5 * start / len(sent))
            batch = sent[start : start + step]
            yield self._rows[batch], self._table[batch]

    def _written(self, rows: Indices, table: Indices) -> RowBlock:
        audience = self.audience
        about = [
            list(audience.ids.take(rows)),
            *([] if audience.addresses is None else [audience.addresses[rows].tolist()]),
            *(texts[codes[rows]].tolist() for texts, codes in self._people_cells),
        ]
        whose = (CellLookup(about), np.arange(len(rows))), (self._group_cells, audience.group_of[rows])
        return RowBlock(len(rows), [*whose, *((self._item_cells, items) for items in table.T)])

    @cached_property
    def _people_cells(self) -> list[tuple[NDArray[np.object_], Indices]]:
        return [(np.array([*column.values, ""], dtype=object), column.codes) for column in self._of_people]

    @cached_property
    def _group_cells(self) -> CellLookup:
        groups = self.audience.groups
        return CellLookup([[group.key for group in groups], [group.name for group in groups]])

    @cached_property
    def _item_cells(self) -> CellLookup:
        """The cells of each item, and last those of an empty place."""
        columns: list[Iterable[str]] = [self._dataset.item_ids, self._dataset.titles, *self._of_items]
        return CellLookup([[*cells, ""] for cells in columns])

    @property
    def planned_counts(self) -> tuple[str, str]:
        """The sum, and who is left out. Only making the lists shows whether nothing is left for someone."""
        return self._counts(self.audience.contacts[1], self._is_held)

    @property
    def notice(self) -> str:
        left_out = self.audience.contacts[1] | {"for whom no item is left": int((~self._has_list).sum())}
        is_written = self._has_list & ~self._is_held
        short = int((self._table[is_written, -1] < 0).sum())
        has_no_ratings = np.array([not len(group) for group in self.audience.groups])
        newcomers = int(has_no_ratings[self.audience.group_of[self._rows[is_written]]].sum())
        return joined(
            *self._counts(left_out, self._is_held[self._has_list]),
            f"{count_of(newcomers, 'row is', 'rows are')} for newcomers." if newcomers else "",
            f"{count_of(short, 'row has', 'rows have')} fewer than {self.lists.places:,} items." if short else "",
            self.audience.about_consent,
            self.lists.notice,
            *self.cautions,
        )

    def _counts(self, left_out: LeftOutPeople, is_held: Mask) -> tuple[str, str]:
        held, everyone = int(is_held.sum()), count_of(len(self.audience.ids), "contact")
        less = [f"{sum(left_out.values()):,} left out", *([f"{held:,} held back"] if self._dispatch or held else [])]
        rows = count_of(len(is_held) - held, "row")
        return f"{everyone}, less {listing(less)}, make {rows}.", left_out_notice(left_out)

    def why_empty(self) -> str:
        return self.notice

    @property
    def cautions(self) -> list[str]:
        """What would keep the file from importing as it is, or its results from being what is expected."""
        fields, cautions = len(self.header) - 1, [_NO_ADDRESSES] if self.audience.addresses is None else []
        if fields >= _HUBSPOT_COLUMNS:
            cautions.append(f"Its {fields + 1:,} columns are more than mailing tools take. Shorten the lists.")
        elif fields > _MAILCHIMP_FIELDS:
            cautions.append(
                f"It has {fields} fields besides the address, and most Mailchimp plans take {_MAILCHIMP_FIELDS}. "
                "For Mailchimp, shorten the lists or skip columns in its import."
            )
        texts = {"title": self._dataset.titles} | {c.name: c.values for c in (*self._of_people, *self._of_items)}
        if long := [f"“{name}”" for name, cells in texts.items() if np.diff(cells.starts).max() > _MAILCHIMP_BYTES]:
            cautions.append(
                f"Mailchimp cuts text at {_MAILCHIMP_BYTES} bytes, and some under {listing(long)} is longer."
            )
        last = last_time(self._dataset)
        if self._dispatch and last is not None and day_of(last) > self._dispatch.day:
            known = day_in_words(day_of(last))
            cautions.append(f"These lists rest on data until {known}, so only what comes later counts for the results.")
        return cautions

    @property
    def earlier_note(self) -> str:
        """A sentence on an earlier sending that this one corrects, or may have been meant to."""
        if not (self._dispatch and (sendings := self.request.sendings)):
            return ""
        if self.corrected:
            held = "The same people are held back." if self._keeps_held else "The new share changes who is held back."
            had_any = any(sending.hold_back for sending in self.corrected)
            return joined("These lists replace those remembered for the same day.", held if had_any else "")
        if sendings[-1].is_past(self._dataset) or sendings[-1].date == self._dispatch.day:
            return ""
        return f"This is a new sending. To correct that of {day_in_words(sendings[-1].date)} instead, choose that day."

    def sending(self) -> Sending | None:
        if self._dispatch is None:
            return None
        audience, rows, table = self.audience, self._rows[self._has_list], self._table[self._has_list]
        if self._is_held[self._has_list].all():
            raise InputError(f"Nobody would be sent a list. {self.notice}", Setting.SEND)
        items = np.flatnonzero(np.bincount(table[table >= 0]))
        place_of = np.full(len(self._dataset.item_ids) + 1, -1, dtype=np.int32)
        place_of[items] = np.arange(len(items))
        groups, group_of = np.unique(audience.group_of[rows], return_inverse=True)
        return Sending(
            key=uuid.uuid4().hex,
            day=self._dispatch.day.isoformat(),
            known_until=last_time(self._dataset),
            people=audience.ids.take(rows),
            is_held=self._is_held[self._has_list],
            has_history=audience.users_at(rows) >= 0,
            group_of=group_of.astype(np.int32),
            groups=Labels.of(_caption(audience.groups[place]) for place in groups.tolist()),
            items=self._dataset.item_ids.take(items),
            lists=place_of[table],
            forecast=self.decision.forecast,
            hold_back=float(self.hold_back),
            known_ratings=len(self._dataset.ratings),
        )
