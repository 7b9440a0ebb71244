"""The groups: where they come from, their map, and what each is like."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu

from core.arrays import Floats
from core.data import Group, Groups
from core.data.roster import NOBODY
from core.grouping import GroupSource, Profile, Suggestion, UserMap
from core.lists.group_queries import describe, suggestion, survey_groups
from core.session.evidence import advice_on_groups
from core.session.job import Job
from core.views import groups as content
from core.views import list_counts
from core.views.choices import chosen_by
from core.views.groups_answer import NO_OWN_GROUPS, can_be_clear, groups_answer
from core.views.people import traits_table
from core.words import joined
from ui.dialogs.prompts import Role, ask, temporary
from ui.document import Document
from ui.jobs import Task, Workers
from ui.pages.groups.controls import GroupingControls
from ui.pages.groups.member_picker import MemberPicker
from ui.pages.groups.profile import ProfileView
from ui.pages.page import MARGIN, Page, fade
from ui.regrouping import Regrouping
from ui.side_file_keeper import SideFileKeeper
from ui.widgets.chart import ChartView
from ui.widgets.controls import Button, search_box
from ui.widgets.layout import card, column, holder, row, split
from ui.widgets.page_answer import PageAnswer
from ui.widgets.table import TableView
from ui.widgets.text import Text, as_label

_NAME_COLUMN = 1
_FEW_GROUPS = 12
_MOST_NAMED = 30


class GroupsPage(Page):
    details_hint = "The details hold more settings, figures and actions for these groups."
    column_asked = Signal()

    def __init__(self, document: Document, workers: Workers, regrouping: Regrouping, files: SideFileKeeper) -> None:
        super().__init__(document, workers)
        self._regrouping, self._files = regrouping, files
        self._awaits_own_groups = False  # the user has asked for their own groups, and has none yet
        self._survey: tuple[Groups, Floats, UserMap] | None = None
        self._shown: tuple[object, ...] = ()
        self._mapped: tuple[object, ...] = ()
        self.answer, self.controls = PageAnswer(), GroupingControls()
        self.left_out = self.new_notice(closable=False)
        self.search = search_box("Search the groups")
        self.table, self.about_table = TableView("Groups", stretch=_NAME_COLUMN), Text("", "muted", most_lines=1)
        self.table.cells.editable = _NAME_COLUMN
        self.map = ChartView(workers.drawing, "Map of people", 130)
        self.curve = ChartView(workers.drawing, content.CURVE_TITLE, 130)
        self.profile, self.chose = ProfileView(workers.drawing), Text(most_lines=2)
        self.keep = Button(
            "Keep these groups", self._keep, "Make them your own, to edit them and to hold them as they are."
        )
        self.how_many = Button(list_counts.TITLE, tip="See what more lists would gain.")
        self.afresh = Button(
            "Make them afresh",
            lambda: regrouping.ask("the groups", self.notice.say),
            "Find the groups again in the present ratings. People may change groups.",
        )
        self.add_choices = Button("What they chose…", tip="A file with a group and an item that it chose in each row.")
        self.add_people = Button(
            "Add a table about the people…",
            files.ask_for_people,
            "A row for each person: their id, and columns such as age or region.",
        )
        self._lay_out()
        self._profiling = self.task(workers.exploring, self._show_profile, "Describing the group", (self.profile,))
        self._surveying = self.task(workers.exploring, self._take_survey, "Drawing the map", (self.map,))
        self._counting = self.task(workers.exploring, self.profile.show_traits, "", (self.profile.traits,))
        self._recalling = self.task(workers.exploring, self.chose.setText, "", (self.chose,))
        self._suggesting = self.task(workers.evaluating, self._take_advice, "Looking for clear groups", (self.curve,))
        self._connect()

    def _lay_out(self) -> None:
        self._pictures = card(row((self.map, 5), (self.curve, 4)), margin=4)
        left = holder(column((card(self.search, (self.table, 1), self.about_table, gap=2), 13), (self._pictures, 12)))
        self._body = split("groups and profile", (left, 54), (card((self.profile, 1), self.chose), 46))
        actions = holder(row(self.add_people, self.add_choices, self.keep, self.how_many, self.afresh, None))
        self.fold(actions)
        self.setLayout(column(self.answer, self.controls, (self._body, 1), actions, margin=MARGIN, gap=6))

    def _connect(self) -> None:
        self.controls.edited.connect(self._change)
        self.controls.from_file.clicked.connect(self._files.ask_for_members)
        self.controls.from_column.clicked.connect(self._ask_for_column)
        self.controls.by_hand.clicked.connect(lambda: self._pick(None))
        self.controls.edit.clicked.connect(lambda: self._pick(self.document.group_position))
        self.controls.remove.clicked.connect(self._remove)
        self.search.textEdited.connect(self.refresh)
        self.table.chosen.connect(self.document.choose_group)
        self.table.cells.edited.connect(self._rename)
        self.map.picked.connect(lambda key: self.document.choose_group(int(key)))
        self.folding_changed.connect(self._follow)
        self._regrouping.task.turned_slow.connect(self._follow)
        self._regrouping.changed.connect(self._follow)
        self.document.undone.connect(self._stop_awaiting)
        self._files.groups_coming.connect(self._stop_awaiting)
        self._suggesting.worker.task_started.connect(self._give_way, Qt.ConnectionType.QueuedConnection)

    def clear(self) -> None:
        self._awaits_own_groups, self._survey = False, None
        self._shown = self._mapped = ()
        self.search.clear()
        self.curve.show_chart(None)
        self.map.show_chart(None)

    def _give_way(self, started: Task) -> None:
        """Other work should not wait for the search, which goes to the back of the line and then carries on."""
        if started is not self._suggesting and self._suggesting.is_running:
            self._suggesting.retry()

    def refresh(self) -> None:
        session = self.document.session
        dataset, groups, settings = session.dataset, session.groups, session.settings
        self._show_controls()
        fade([self._body], self._awaits_own_groups or self._regrouping.task.is_slow)
        has_traits = bool(session.traits_of_people) or dataset.events is not None
        self.profile.offer_tabs(content.can_differ(groups, len(dataset.ratings.users)), has_traits)
        approval, aim = settings.lists.method_settings.approval, session.aim_of_groups
        self._profiling.follow(describe, dataset, self.document.group, groups, approval, settings.seed, aim)
        self._surveying.follow(survey_groups, dataset, groups, settings.grouping.description, settings.seed, aim)
        self._counting.follow(traits_table, dataset, session.people, groups, self.document.group_position)
        self.chose.setVisible(session.lists.past is not None)
        if past := session.lists.past:
            self._recalling.follow(chosen_by, dataset, past, self.document.group.key)
        if can_be_clear(groups, settings.grouping):
            self._suggesting.follow(suggestion, *self.document.suggestion_inputs)
        else:
            self._suggesting.drop()
        self._show_results()
        is_in_question = not (self._awaits_own_groups or self._are_carried or session.lists.past)
        left_out = content.unrated_notice(groups, _MOST_NAMED, words=self.document.words) if is_in_question else ""
        self.left_out.say(left_out, "warning", ("Forget them", self._forget))

    @property
    def _are_carried(self) -> bool:
        session = self.document.session
        return bool(session.groups.provenance.origin) and not session.uses_own_groups

    def _show_controls(self) -> None:
        session = self.document.session
        wanted = self._regrouping.wish.settings(session.settings)
        shown = wanted.changed("grouping", source=GroupSource.LISTED) if self._awaits_own_groups else wanted
        job, is_found = self.document.job, shown.grouping.source is GroupSource.DETECTED
        self.controls.show_settings(
            shown, len(session.groups), session.uses_own_groups, job, self.is_unfolded, self.document.words
        )
        self.keep.setVisible(is_found)
        self.keep.setEnabled(not self._regrouping.task.is_running)
        self.how_many.setVisible(is_found and session.goes_by_a_test)
        self.afresh.setVisible(self._are_carried and not self._awaits_own_groups)
        self.add_choices.setVisible(session.uses_own_groups)

    def _show_results(self) -> None:
        """Show the groups, with as much as the workers have found out about them so far."""
        session = self.document.session
        groups, grouping, users = session.groups, session.settings.grouping, len(session.dataset.ratings.users)
        survey = self._survey if self._survey and self._survey[0].has_members_of(groups) else None
        cohesion = survey[1] if survey else None
        advice, tested = self.document.suggestion, advice_on_groups(session)
        headline, more = groups_answer(groups, users, grouping, cohesion, advice, tested)
        unrated = (
            content.unrated_notice(groups, has_choices=True, words=self.document.words) if session.lists.past else ""
        )
        self.answer.say(*(NO_OWN_GROUPS if self._awaits_own_groups else (headline, joined(more, unrated))))
        is_offered = advice and advice.count != len(groups) and self.controls.source.value is GroupSource.DETECTED
        self.controls.offer_count(advice.count if advice and is_offered and not tested else None)
        shows_figures = self.is_unfolded or self.document.job is Job.STUDY
        self._show_table(cohesion, shows_figures and content.has_likeness(groups, users))
        has_map = content.has_map(groups, users)
        # Beside a map, the curve's room is kept while it is on its way.
        is_curve_due = self.curve.chart is not None if advice else has_map
        has_curve = shows_figures and can_be_clear(groups, grouping) and is_curve_due
        self.map.setVisible(has_map)
        self.curve.setVisible(has_curve)
        self._pictures.setVisible(has_map or has_curve)
        chosen = self.document.group_position
        if survey and (mapped := (groups, survey[2], chosen if len(groups) > _FEW_GROUPS else None)) != self._mapped:
            self._mapped = mapped
            self.map.show_chart(content.map_chart(survey[2], groups, chosen, has_legend=False))

    def _show_table(self, cohesion: Floats | None, says_how_alike: bool) -> None:
        groups, query = self.document.session.groups, self.search.text().strip()
        # Sampled groups are strangers, whom nobody looks for by name.
        is_searched = self.is_unfolded or self.controls.source.value is not GroupSource.SAMPLED
        self.search.setVisible((len(groups) > _FEW_GROUPS and is_searched) or bool(query))
        if (shown := (id(cohesion), groups, query, says_how_alike)) != self._shown:
            is_same, self._shown = self._shown[1:] == shown[1:], shown
            table = content.groups_table(groups, cohesion, says_how_alike)
            self.about_table.setText(table.note)
            if is_same and self.table.state() is TableView.State.EditingState:
                # Filling the table anew would throw away the name that is being typed.
                self.table.cells.table = table
            else:
                self.table.show_table(table, groups.matching(query).tolist() if query else None)
        self.table.show_current(self.document.group_position)

    def _take_survey(self, survey: tuple[Floats, UserMap]) -> None:
        self._survey = self._surveying.arguments[1], *survey
        self._show_results()

    def _take_advice(self, advice: Suggestion) -> None:
        self.document.keep_suggestion(self._suggesting.arguments, advice)
        self.curve.show_chart(content.suggestion_chart(advice))
        self._show_results()

    def _show_profile(self, described: Profile) -> None:
        dataset, group, *_ = self._profiling.arguments
        self.profile.show_profile(dataset, group, described)

    def _change(self, name: str, value: Any) -> None:
        self.notice.hide()
        grouping = self._regrouping.wish.grouping
        if name == "seed":
            self._regrouping.ask("the seed", self.notice.say, seed=value)
            return
        self._awaits_own_groups = value is GroupSource.LISTED and not self.document.session.own_groups
        if self._awaits_own_groups:
            self.refresh()
            return
        if name == "source" and value != grouping.source:
            grouping = replace(grouping, count=None)
        self._regrouping.ask("the groups", self.notice.say, grouping=replace(grouping, **{name: value}))

    def _stop_awaiting(self) -> None:
        self._awaits_own_groups = False

    def _keep(self) -> None:
        session = self.document.session
        answers = {"Cancel": Role.RejectRole, "Replace them": Role.DestructiveRole}
        also = ", and their choices" if session.choices or session.test_choices else ""
        question = f"Replace the groups of your own that you already have{also}?"
        if session.own_groups is None or ask(self, question, "Undo brings them back.", answers) == "Replace them":
            self.document.edit("keeping the groups", self.document.session.with_groups_kept())

    def _forget(self) -> None:
        session = self.document.session
        self.document.edit("the groups", session.with_edited_groups(replace(session.groups, unrated=NOBODY)))

    def _ask_for_column(self) -> None:
        session, button = self.document.session, self.controls.from_column
        if not session.traits_of_people:
            self.column_asked.emit()
            return
        menu = QMenu(button)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in session.traits_of_people.names:
            menu.addAction(as_label(name), partial(self._files.divide_by, name))
        menu.addSeparator()
        menu.addAction(self.document.words.fit("A column of the rating file…"), self.column_asked.emit)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _take_own_groups(self, groups: Groups) -> None:
        self._awaits_own_groups = False
        self.document.edit("the groups", self.document.session.with_own_groups(groups))

    def _pick(self, position: int | None) -> None:
        session = self.document.session
        groups = Groups.of([]) if session.own_groups is None else session.own_groups
        group = Group.of(groups.unused_key(), []) if position is None else groups[position]
        with temporary(MemberPicker(self, self.workers.exploring, session.dataset, group)) as picker:
            if picker.exec():
                position = len(groups) if position is None else position
                self._take_own_groups(groups.with_group(position, picker.group))
                self.document.choose_group(position)

    def _remove(self) -> None:
        self._take_own_groups(self.document.session.groups.with_group(self.document.group_position, None))

    def _rename(self, position: int, name: str) -> None:
        if name.strip() != self.document.session.groups.names[position]:
            self.document.edit("the name", self.document.session.with_group_name(position, name.strip()))
