"""The Meetings page: tick who is here, see the pick and why, and confirm what was chosen."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from core.meetings import MeetingSeries, Tonight
from core.meetings.request import MeetingRequest, Outlook, confirmed, corrected
from core.meetings.tonight import AS_USUAL
from core.reports.plan import PLAN_FORMATS
from core.session.meetings import meeting_request, meetings_elsewhere, with_series
from core.session.reporting import export_plan
from core.text import one_line
from core.views.meeting_history import past, plan, ways_side_by_side
from core.views.meetings import OPTIONS_SHOWN, MeetingAnswer, confirmed_meeting, next_meeting
from core.views.tables import Table
from core.words import joined, listing
from ui.dialogs.prompts import temporary
from ui.document import Document
from ui.jobs import Workers
from ui.pages.meetings.dialog import MeetingDialog
from ui.pages.meetings.panels import Panels, RepeatsBox
from ui.pages.meetings.projector import Projector
from ui.pages.meetings.seating_dialog import SeatingDialog
from ui.pages.page import MARGIN, Page
from ui.rule_keeper import RuleKeeper
from ui.widgets.controls import Button, Day, Dropdown, Option
from ui.widgets.group_picker import GroupPicker
from ui.widgets.layout import card, column, holder, row, split
from ui.widgets.page_answer import PageAnswer
from ui.widgets.table import TableView
from ui.widgets.text import Text, without_shortcut
from ui.widgets.ticks import Ticks

_BUTTON_PADDING = 30
_MOST_TABLES_OFFERED = 20
_SOMETHING_ELSE, _RESEAT = "We chose something else…", "Change the seating…"
_STRIKE, _BRING_BACK = "Not tonight", "Bring it back"
_COPY, _ABOUT_COPY = "Copy for the chat", "A few lines of plain text, which do not say who vetoed or was not keen."

Dates = tuple[str, ...]  # a group's key, and the dates of its meetings


@dataclass(frozen=True)
class _Confirmation:
    """The meeting that was confirmed last. The dates tell whether it has been undone."""

    before: Dates
    after: Dates
    place: int
    tonight: Tonight
    runners_up: tuple[str, ...]


class MeetingsPage(Page):
    details_hint = (
        "The details hold the full screen, tables, past meetings, a plan, other ways of picking and your rules."
    )

    def __init__(self, document: Document, workers: Workers, rules: RuleKeeper) -> None:
        super().__init__(document, workers)
        self._rules = rules
        self.next: MeetingAnswer | None = None
        self._dated: Dates = ()  # the history that the date was proposed for
        self._answered: Dates = ()  # the history that `next` follows
        self._confirmation: _Confirmation | None = None
        self._has_moved_on = False  # from that confirmation, to the next meeting
        self.answer, self.count = PageAnswer(lines=4), Text("", "heading", most_lines=1)
        self.notes, self.elsewhere = Text(most_lines=3), Text("", "muted")
        self.date, self.group, self.people = Day(), GroupPicker(), Ticks("Who is here")
        tip = "Put it in the history, so that the next pick makes up for it. To take a runner-up, click that first."
        self.confirm = Button("Confirm", self._confirm, tip, primary=True, once=True)
        self.other = Button(_SOMETHING_ELSE, self._choose_other, once=True)
        self.copy = Button(_COPY, self._copy, _ABOUT_COPY, primary=True, once=True)
        self.begin = Button("Begin the next meeting", self._begin, once=True)
        self.strike = Button(_STRIKE, self._strike, "Leave the selected item out, for this meeting alone.", once=True)
        self.tables = Dropdown(tip="Split those who are here over several items.", letters=18, name="Tables")
        self.copy_early, self.repeats = Button(_COPY, self._copy, _ABOUT_COPY), RepeatsBox()
        self.projector = Projector(self)
        self.full_screen = Button("Full screen", self.projector.fill_a_screen, "Show the pick to the room (F11).")
        QShortcut(QKeySequence("F11"), self).activated.connect(self.projector.fill_a_screen)
        self.everyone = Button("Tick everyone", lambda: self._change(away=frozenset()))
        self.options = TableView("The pick and the runners-up", stretch=None, widest=320)
        self.panels = Panels(workers.drawing, document, rules)
        self._lay_out()
        worker, panels = workers.exploring, self.panels
        self._proposing = self.task(worker, self._show_next, "Picking", (self.answer, self.options, self.notes))
        self._looking_back = self.task(worker, panels.show_past, "Picking", (panels.chart, panels.history))
        self._planning = self.task(worker, panels.show_plan, "Planning", (panels.plan,))
        self._comparing = self.task(worker, panels.show_ways, "Comparing the ways of picking", (panels.ways,))
        self._recording = self.task(worker, self._take_series)
        self._connect()

    def _lay_out(self) -> None:
        self.group.setAccessibleName("Group")
        self.options.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.date.setToolTip("The date of the meeting that you confirm.")
        # Nothing here takes its size from a text that changes, or a second click would land on something else.
        for text in (self.count, self.notes):
            text.keep_room()
        for button, longest in ((self.other, _SOMETHING_ELSE), (self.strike, _BRING_BACK)):
            button.setFixedWidth(self.fontMetrics().horizontalAdvance(longest) + _BUTTON_PADDING)
        self._deciding = QStackedWidget()
        self._deciding.addWidget(holder(column(self.confirm, row(self.date, self.other, gap=6), None, gap=6)))
        self._deciding.addWidget(holder(column(self.copy, self.begin, None, gap=6)))
        self._deciding.setFixedWidth(self._deciding.sizeHint().width())
        self._how_to_tick = Text("Untick whoever is away.", "muted")
        who = card(self.group, self.count, self._how_to_tick, (self.people, 1), self.everyone, self.elsewhere)
        self._behind = card(self.panels, margin=3)
        bar = row(self.strike, self.tables, self.repeats.question, None, self.copy_early, self.full_screen, gap=6)
        evidence = column(card(self.options, bar, self.notes, None, margin=6, gap=4), (self._behind, 1))
        body = split("meetings", (who, 22), (holder(evidence), 78))
        self.setLayout(column(row((self.answer, 1), self._deciding, gap=24), (body, 1), margin=MARGIN, gap=6))
        self._fit_options()
        self.fold(self.everyone)
        self.fold_with(lambda _: self._show_controls())

    def _fit_options(self) -> None:
        header, line = self.options.horizontalHeader(), self.options.verticalHeader().defaultSectionSize()
        header.setFixedHeight(line + 2)
        bar = self.options.horizontalScrollBar().sizeHint().height()
        self.options.setFixedHeight(header.height() + OPTIONS_SHOWN * line + bar + 2)

    def _show_controls(self) -> None:
        has_history, is_confirmed = len(self._dated) > 1, self._shows_confirmed
        self.panels.show_tabs(self.is_unfolded, has_history)
        self._behind.setVisible(self.is_unfolded or has_history)
        had_focus = self._deciding.isAncestorOf(self.focusWidget())
        if self._deciding.currentIndex() != is_confirmed:
            self._deciding.setCurrentIndex(is_confirmed)
            if had_focus:
                (self.copy if is_confirmed else self.people).setFocus()
        could_split = self.next is not None and (any(self.next.head_counts) or self.tonight.tables is not None)
        has_room = len(self.document.session.groups) == 1  # or else the group picker takes its place
        self.tables.setVisible(((could_split and has_room) or self.is_unfolded) and not is_confirmed)
        self.copy_early.setVisible(self.is_unfolded and not is_confirmed)
        self.full_screen.setVisible(self.is_unfolded or is_confirmed)
        self.strike.setVisible(not is_confirmed)
        self.repeats.question.setVisible(is_confirmed)
        self.people.setEnabled(not is_confirmed)
        self._how_to_tick.setText("This meeting is confirmed." if is_confirmed else "Untick whoever is away.")

    def _connect(self) -> None:
        panels = self.panels
        self.document.opened.connect(self._forget)
        self.group.activated.connect(self.document.choose_group)
        self.people.toggled.connect(lambda user, is_here: self._set_tonight(self.tonight.marking(user, is_here)))
        self.tables.chosen.connect(lambda count: self._change(tables=count, by_hand=()))
        self.options.chosen.connect(self._show_choice)
        self.date.dateChanged.connect(self._show_answer)
        for signal in (
            self.folding_changed,
            self.date.dateChanged,
            panels.currentChanged,
            panels.ahead.edited,
            panels.gap.edited,
        ):
            signal.connect(self._follow)
        panels.way.chosen.connect(lambda key: self._set("the way of picking", rule=key))
        panels.picks.edited.connect(lambda count: self._set("the number of picks", picks=count))
        for box in (panels.rest, self.repeats):
            box.chosen.connect(lambda rest: self._set("when a pick is repeated", rest=rest))
        for end in (panels.fewest, panels.most):
            end.chosen.connect(lambda: self._set("the head count", fits=(panels.fewest.value, panels.most.value)))
        panels.correct.clicked.connect(self._correct)
        panels.history.doubleClicked.connect(self._correct)
        panels.remove.clicked.connect(self._remove)
        panels.export.clicked.connect(self.export)

    @property
    def request(self) -> MeetingRequest:
        return meeting_request(self.document.session, self.document.group)

    @property
    def tonight(self) -> Tonight:
        return self.document.session.tonight

    @property
    def _shows_confirmed(self) -> bool:
        return self.next is not None and self.next.held_on is not None

    @property
    def outlook(self) -> Outlook:
        return Outlook(self.tonight, round(self.panels.ahead.value()), self.date.day, round(self.panels.gap.value()))

    def refresh(self) -> None:
        session, request, panels = self.document.session, self.request, self.panels
        self.group.show_groups(session.groups, self.document.group_position)
        self.group.setVisible(len(session.groups) > 1)
        self.elsewhere.show_text(meetings_elsewhere(session))
        panels.show_settings(request.series.settings)
        self.repeats.show_rest(request.series.settings.rest)
        panels.rule_list.refresh()
        dates, held = self._dates_of(request.series), request.series.meetings
        if not self._dated and held and held[-1].day >= datetime.date.today():
            # The work has been opened again before that meeting is over.
            self._confirmation, self._has_moved_on = _Confirmation((), dates, len(held) - 1, AS_USUAL, ()), False
        last = self._confirmation
        if dates != self._dated:
            self._dated = dates
            self.date.show_day(request.series.next_day(datetime.date.today()))
            panels.gap.show_value(request.series.usual_gap)
            if last is not None and dates in (last.before, last.after):
                # Undo brings the evening back as it was.
                self._has_moved_on &= dates == last.after
                self._set_tonight(last.tonight if dates == last.before else AS_USUAL)
        self._show_controls()
        if last is not None and dates == last.after and not self._has_moved_on:
            self._proposing.follow(confirmed_meeting, request, last.place, last.runners_up)
        else:
            self._proposing.follow(next_meeting, request, self.tonight)
        self._looking_back.follow(past, request)
        for task, work, table in (
            (self._planning, plan, panels.plan),
            (self._comparing, ways_side_by_side, panels.ways),
        ):
            if table.isVisible():
                task.follow(work, request, self.outlook)
            else:
                task.drop()

    def show_rules(self) -> None:
        self.unfold()
        self.panels.show_rules()

    def clear(self) -> None:
        self.next = None
        self.answer.say("")
        self.notes.setText("")
        self.people.show_entries((), ())
        for table in (self.options, self.panels.history, self.panels.plan, self.panels.ways):
            table.show_table(Table("", (), ()))

    def _forget(self) -> None:
        self._dated, self._confirmation = (), None
        self.projector.hide()

    def _dates_of(self, series: MeetingSeries) -> Dates:
        return self.document.group.key, *(meeting.date for meeting in series.meetings)

    def _set_tonight(self, tonight: Tonight) -> None:
        self.document.record(replace(self.document.session, tonight=tonight))

    def _change(self, **changes: Any) -> None:
        self._set_tonight(replace(self.tonight, **changes))

    def _begin(self) -> None:
        self._has_moved_on = True
        self.notice.hide()
        self._follow()

    def _show_next(self, meeting: MeetingAnswer) -> None:
        self.next, self._answered = meeting, self._dated
        self._show_answer()
        entries = [(member.user, joined(member.label, member.note, separator=" – ")) for member in meeting.members]
        self.people.show_entries(entries, meeting.away)
        present = sum(member.user not in meeting.away for member in meeting.members)
        self.count.setText(f"Who is here: {present:,} of {len(meeting.members):,}")
        self.everyone.setEnabled(present < len(meeting.members) and not meeting.held_on)
        self.other.setText(_RESEAT if meeting.seating else _SOMETHING_ELSE)
        self.copy_early.setEnabled(bool(meeting.picks))
        self.notes.setText(meeting.notes)
        self._offer_tables(present, any(meeting.head_counts))
        self.panels.show_head_counts(self.document.session.dataset.catalogue.attributes.names, meeting.head_counts)
        self.options.show_table(meeting.options)
        self.options.show_current(0)
        self._show_choice()
        self._show_controls()

    def _offer_tables(self, present: int, has_head_counts: bool) -> None:
        chosen = self.tonight.tables
        usual = [Option(None, "As few tables as needed"), Option(1, "One table")]
        most = max(min(present // 2, _MOST_TABLES_OFFERED), chosen or 0)
        several = (Option(count, f"{count} tables") for count in range(2, most + 1))
        self.tables.offer([*(usual if has_head_counts else [Option(None, "One table")]), *several])
        self.tables.show_value(chosen, otherwise=0)

    def _show_answer(self) -> None:
        """A new date is shown at once, but a pick that is about to be replaced does not take it on."""
        if self.next is not None and self._dated == self._answered:
            self.answer.say(*self.next.answer(self.date.day, datetime.date.today()))
            self.projector.show_announcement(self.next.announcement, self.next.held_on or self.date.day)

    @property
    def _selected(self) -> str | None:
        current = self.options.currentIndex()
        return self.next.items[self.options.cells.places[current.row()]][0] if self.next and current.isValid() else None

    @property
    def _choice(self) -> tuple[str, ...]:
        """The items to confirm: the picks, or a runner-up that is selected in place of a single pick."""
        assert self.next
        selected = self._selected
        return (selected,) if selected in self.next.runners_up and len(self.next.picks) == 1 else self.next.picks

    def _show_choice(self) -> None:
        if self.next is not None:
            names = [name for item, name in self.next.items[: len(self.next.options.rows)] if item in self._choice]
            label, room = one_line(f"Confirm {listing(names)}").strip(), self._deciding.width() - _BUTTON_PADDING
            label = self.confirm.fontMetrics().elidedText(label, Qt.TextElideMode.ElideRight, room)
            self.confirm.setText(without_shortcut(label))
            self.confirm.setEnabled(bool(names))
            self.strike.setText(_BRING_BACK if self._selected in self.tonight.struck else _STRIKE)
            self.strike.setEnabled(self._selected is not None)

    def _is_current(self) -> bool:
        """Whether what is in view is current. Acting on anything else would record what the user has not seen."""
        is_busy = self._proposing.is_running or self._looking_back.is_running
        return self.next is not None and not is_busy and self._proposing not in self._unfinished

    def _strike(self) -> None:
        if self._is_current() and (item := self._selected) is not None:
            self._set_tonight(self.tonight.striking(item))

    def _copy(self) -> None:
        self._proposing.wait()
        if self.next is not None and self.next.picks and self._proposing not in self._unfinished:
            QGuiApplication.clipboard().setText(self.next.announcement.for_the_chat(self.next.held_on or self.date.day))
            self.notice.say("It is copied. Paste it into your chat.", "note")

    def _confirm(self) -> None:
        if self.next is not None and self._is_current():
            self._record(confirmed, self.date.day, self._choice, self.tonight.away, self.next.seating)

    def _choose_other(self) -> None:
        if self.next is None or not self._is_current():
            return
        if self.next.seating:
            with temporary(SeatingDialog(self, self.next, self.next.seating)) as seats:
                if seats.exec() and seats.seating != self.next.seating:
                    self._change(away=seats.away, by_hand=tuple(seats.seating.items()))
            return
        people = [(member.user, member.label) for member in self.next.members]
        entries = self.next.items, (), people, self.tonight.away, self.request.series.settings.picks > 1
        with temporary(MeetingDialog(self, self.date.day, *entries)) as dialog:
            if dialog.exec():
                self._record(confirmed, dialog.date.day, dialog.picks, dialog.away)

    def _correct(self) -> None:
        if self.next is None or not self._is_current() or not self.panels.history.currentIndex().isValid():
            return
        place = self.panels.selected_meeting
        meeting = self.request.series.meetings[place]
        if meeting.has_tables:
            with temporary(SeatingDialog(self, self.next, meeting.seating, meeting.day)) as seats:
                if seats.exec():
                    self._record(corrected, place, seats.date.day, seats.picks, set(seats.seating), seats.seating)
            return
        were_there = {seat.user: seat.user for seat in meeting.seats}
        people = were_there | {member.user: member.label for member in self.next.members}
        items = {item: item for item in meeting.picks} | dict(self.next.items)
        entries = list(items.items()), meeting.picks, list(people.items()), people.keys() - were_there.keys()
        with temporary(MeetingDialog(self, meeting.day, *entries, len(meeting.picks) > 1)) as dialog:
            if dialog.exec():
                self._record(corrected, place, dialog.date.day, dialog.picks, dialog.present)

    def _remove(self) -> None:
        if self._is_current() and self.panels.history.currentIndex().isValid():
            self._keep("removing the meeting", self.request.series.replacing(self.panels.selected_meeting, None))

    def _record(self, work: Callable[..., MeetingSeries], *arguments: object) -> None:
        self._recording.run(work, self.request, *arguments)
        self._recording.wait()

    def _take_series(self, series: MeetingSeries) -> None:
        old = self.request.series.meetings
        if len(series.meetings) == len(old):
            self._keep("the correction", series)
            return
        place = series.count_until(self._recording.arguments[1]) - 1
        rivals = (*self.next.picks, *self.next.runners_up) if self.next and not self.next.seating else ()
        self._confirmation = _Confirmation(self._dated, self._dates_of(series), place, self.tonight, rivals)
        self._has_moved_on = False
        self._keep("the meeting", series)

    def _set(self, what: str, **settings: object) -> None:
        self._keep(what, self.request.series.under(**settings))

    def _keep(self, what: str, series: MeetingSeries) -> None:
        self.document.edit(what, with_series(self.document.session, (self.request, series)))

    def export(self) -> None:
        if self._rules.may_hand_over():
            self.save("plan", ".pdf", PLAN_FORMATS, export_plan, self.document.session, self.request, self.outlook)
