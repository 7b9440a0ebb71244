"""The groups: where they come from, their map, and what each is like."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent

from core.arrays import Floats
from core.data import Group, Groups
from core.grouping import GroupSource, Profile, Suggestion, UserMap, profile
from core.reading import read_members
from core.reports.content import groups as content
from core.session import Settings, jobs
from ui.dialogs.importing import ask_about_members
from ui.dialogs.prompts import ask_what_to_open, temporary
from ui.document import Document
from ui.jobs import Workers
from ui.pages.groups.controls import GroupingControls
from ui.pages.groups.member_picker import MemberPicker
from ui.pages.groups.profile import ProfileView
from ui.pages.page import MARGIN, Page, fade
from ui.widgets.chart import ChartView
from ui.widgets.controls import Button, search_box
from ui.widgets.feedback import Notice
from ui.widgets.layout import card, column, holder, row, split
from ui.widgets.table import TableView
from ui.widgets.text import Text

_NAME_COLUMN = 1
_FEW_GROUPS = 12
_MOST_NAMED = 30


class GroupsPage(Page):
    column_asked = Signal()

    def __init__(self, document: Document, workers: Workers) -> None:
        super().__init__(document, workers)
        # Settings enter the session together with their groups. Until then they wait here.
        self._pending: Settings | None = None
        self._survey: tuple[Groups, Floats, UserMap] | None = None
        self._shown: tuple[object, ...] = ()
        self._mapped: tuple[object, ...] = ()
        self._suggested: int | None = None
        self.controls = GroupingControls()
        self.hint = Notice(closable=False)
        self.search = search_box("Search the groups")
        self.table = TableView("Groups", stretch=_NAME_COLUMN)
        self.table.cells.editable = _NAME_COLUMN
        self.suggestion = Text()
        self.use_suggestion = Button("", lambda: self._change("count", self._suggested))
        self.curve = ChartView(workers.drawing, "How clear the groups are", 130)
        self.map = ChartView(workers.drawing, "Map of users")
        self.profile = ProfileView(workers.drawing)
        self._lay_out()
        self._regrouping = self.task(workers.exploring, self._take_groups, "Finding the groups")
        self._reading = self.task(workers.exploring, self._take_own_groups, "Reading the groups")
        self._profiling = self.task(workers.exploring, self._show_profile, "Describing the group", (self.profile,))
        self._surveying = self.task(workers.exploring, self._take_survey, "Drawing the map", (self.map,))
        fills = self.suggestion, self.curve
        self._suggesting = self.task(workers.evaluating, self._show_suggestion, "Looking for clear groups", fills)
        self._connect()

    def _lay_out(self) -> None:
        renaming = Text("Double-click a name, or press F2, to change it.", "muted")
        self._advice = card(row((self.suggestion, 1), self.use_suggestion), (self.curve, 1))
        left = holder(column((card(self.search, (self.table, 1), renaming), 5), (self._advice, 4)))
        self._body = split("groups", (left, 32), (card(self.map, margin=4), 39), (card(self.profile), 29))
        self.setLayout(column(self.controls, self.notice, self.hint, (self._body, 1), margin=MARGIN))

    def _connect(self) -> None:
        self.controls.edited.connect(self._change)
        self.controls.from_file.clicked.connect(self._read_members)
        self._reading.failed.connect(lambda error: ask_about_members(self._reading, self, error))
        self.controls.from_column.clicked.connect(self.column_asked)
        self.controls.by_hand.clicked.connect(lambda: self._pick(None))
        self.controls.edit.clicked.connect(lambda: self._pick(self.document.group_position))
        self.controls.remove.clicked.connect(self._remove)
        self.search.textChanged.connect(self.refresh)
        self.table.chosen.connect(self.document.choose_group)
        self.table.cells.edited.connect(self._rename)
        self.map.picked.connect(lambda key: self.document.choose_group(int(key)))
        self._regrouping.turned_slow.connect(lambda: fade([self._body], True))
        self._regrouping.failed.connect(self._abandon)
        self._regrouping.cancelled.connect(self._abandon)
        self.document.history.indexChanged.connect(self._on_history)

    def clear(self) -> None:
        self._pending = self._survey = None
        self._shown = self._mapped = ()
        self.search.blockSignals(True)
        self.search.clear()
        self.search.blockSignals(False)
        self.suggestion.setText("Looking for the clearest number of groups…")
        self.use_suggestion.hide()
        self._suggested = None
        self.curve.show_chart(None)
        self.map.show_chart(None)

    def hideEvent(self, event: QHideEvent) -> None:
        # An evaluation should not have to wait for advice that nobody is looking at.
        if self._suggesting.is_running:
            self._suggesting.drop()

    def refresh(self) -> None:
        session = self.document.session
        dataset, groups, settings = session.dataset, session.groups, session.settings
        wanted, is_own = self._pending or settings, settings.grouping.source is GroupSource.LISTED
        awaits_own = wanted.grouping.source is GroupSource.LISTED and not is_own
        self.controls.show_settings(wanted, len(groups), is_own)
        if awaits_own:
            self.hint.say(
                "Bring your groups from a file or a column, or pick one by hand. Until then these stay.", "note"
            )
        else:
            self.hint.say(content.left_out_notice(groups, _MOST_NAMED), "warning")
        if not self._regrouping.is_running:
            fade([self._body], awaits_own)
        self._advice.setVisible(settings.grouping.source is GroupSource.DETECTED)
        self.use_suggestion.setVisible(self._suggested not in (None, len(groups)))
        self._show_groups()
        self._profiling.follow(profile, dataset, self.document.group, settings.lists.tuning.approval)
        self._surveying.follow(jobs.survey_groups, dataset, groups, settings.grouping.description, settings.seed)
        if settings.grouping.source is GroupSource.DETECTED:
            self._suggesting.follow(jobs.suggestion, dataset, replace(settings.grouping, count=None), settings.seed)

    def _show_groups(self) -> None:
        groups, chosen, query = self.document.session.groups, self.document.group_position, self.search.text().strip()
        is_surveyed = self._survey is not None and self._survey[0].has_members_of(groups)
        survey = self._survey if is_surveyed else None
        cohesion = survey[1] if survey else None
        self.search.setVisible(len(groups) > _FEW_GROUPS or bool(query))
        if (shown := (groups, id(cohesion), query)) != self._shown:
            self._shown = shown
            self.table.show_table(
                content.groups_table(groups, cohesion), groups.matching(query).tolist() if query else None
            )
        self.table.show_current(chosen)
        if survey and (mapped := (groups, survey[2], chosen if len(groups) > _FEW_GROUPS else None)) != self._mapped:
            self._mapped = mapped
            self.map.show_chart(content.map_chart(survey[2], groups, chosen))

    def _take_survey(self, survey: tuple[Floats, UserMap]) -> None:
        self._survey = self._surveying.arguments[1], *survey
        self._show_groups()

    def _show_profile(self, described: Profile) -> None:
        dataset, group, _ = self._profiling.arguments
        self.profile.show_profile(dataset, group, described)

    def _show_suggestion(self, suggestion: Suggestion) -> None:
        self._suggested = suggestion.count
        self.suggestion.setText(suggestion.text)
        self.use_suggestion.setText(f"Use {suggestion.count}")
        self.use_suggestion.setVisible(suggestion.count not in (None, len(self.document.session.groups)))
        self.curve.show_chart(content.suggestion_chart(suggestion) if suggestion.counts else None)

    def _change(self, name: str, value: object) -> None:
        session, settings = self.document.session, self._pending or self.document.settings
        if name == "source" and value != settings.grouping.source:
            settings = settings.changed("grouping", count=None)
        settings = self._pending = settings.changed("" if name == "seed" else "grouping", **{name: value})
        self.notice.hide()
        if settings.grouping.source is not GroupSource.LISTED:
            self._regrouping.run(jobs.make_groups, session.dataset, settings)
        else:
            self._regrouping.drop()
            if session.own_groups is not None:
                self._take_groups(session.own_groups)
        self.refresh()

    def _take_groups(self, groups: Groups) -> None:
        session, pending, self._pending = self.document.session, self._pending, None
        assert pending is not None
        settings = replace(session.settings, grouping=pending.grouping, seed=pending.seed).suited_to(groups)
        self.document.edit("the groups", session.with_groups(groups, settings))

    def _abandon(self) -> None:
        self._pending = None
        self.refresh()

    def _on_history(self) -> None:
        """Undo, or a change of scale, has taken the ground from under groups that are still being made."""
        dataset_changed = (
            self._regrouping.is_running and self._regrouping.arguments[0] is not self.document.session.dataset
        )
        if self._pending is not None and (self.document.history.canRedo() or dataset_changed):
            self._regrouping.drop()
            self._abandon()

    def _read_members(self) -> None:
        paths = ask_what_to_open(self, "Open a file of groups", self.document.folder, ["All files (*)"])
        if paths:
            self._reading.run(read_members, paths[0], self.document.session.dataset.ratings.users)

    def _take_own_groups(self, groups: Groups) -> None:
        self._pending = None
        self.document.edit("the groups", self.document.session.with_own_groups(groups))

    def _pick(self, position: int | None) -> None:
        session = self.document.session
        own = session.own_groups or Groups.of([])
        group = Group.of(own.unused_key(), []) if position is None else own[position]
        with temporary(MemberPicker(self, self.workers.exploring, session.dataset, group)) as picker:
            if picker.exec():
                position = len(own) if position is None else position
                self._take_own_groups(own.with_group(position, picker.group))
                self.document.choose_group(position)

    def _remove(self) -> None:
        self._take_own_groups(self.document.session.groups.with_group(self.document.group_position, None))

    def _rename(self, position: int, name: str) -> None:
        if name.strip() != self.document.session.groups.names[position]:
            self.document.edit("the name", self.document.session.with_group_name(position, name.strip()))
