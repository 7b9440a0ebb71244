"""The scale, the grouping and the seed decide the groups, so they enter the session only together with them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.data import Dataset, Groups, Scale
from core.errors import InputError
from core.grouping import Description, GroupingSettings, GroupSource
from core.lists import Entrant
from core.session import Session, Settings
from core.session.building import regroup
from core.session.settings import starting_grouping
from ui.document import Document
from ui.jobs import Worker
from ui.replacing_task import ReplacingTask


@dataclass(frozen=True)
class Wish:
    scale: Scale
    grouping: GroupingSettings
    seed: int
    resets: bool = False  # all the other settings
    picked: tuple[GroupingSettings, Entrant] | None = None  # a point of the chart of numbers of lists

    @classmethod
    def of(cls, session: Session) -> "Wish":
        return cls(session.dataset.ratings.scale, session.settings.grouping, session.settings.seed)

    def settings(self, present: Settings) -> Settings:
        settings = replace(present.as_at_first() if self.resets else present, grouping=self.grouping, seed=self.seed)
        return (
            replace(settings, picked_grouping=self.picked[0]).with_chosen(self.picked[1]) if self.picked else settings
        )


class Regrouping(QObject):
    """Each request adds to those that are still waiting, so the groups that come are those of the controls."""

    changed = Signal()  # the wish has, and the session has not

    def __init__(self, document: Document, worker: Worker, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._waiting: tuple[Wish, Session] | None = None  # with the session that it was made for
        self._what = ""
        self._complain: Callable[[str], object] = str
        self.task = ReplacingTask(worker, self, "Finding the groups", window)
        self.task.finished.connect(lambda result: self._take(*result))
        self.task.failed.connect(self._refuse)
        self.task.cancelled.connect(self.abandon)
        document.data_replaced.connect(self._follow_data)
        document.changed.connect(self._check_ground)
        document.opened.connect(self.abandon)
        document.undone.connect(self.abandon)

    @property
    def wish(self) -> Wish:
        return self._waiting[0] if self._waiting else Wish.of(self._document.session)

    def ask(self, what: str, complain: Callable[[str], object], **changes: Any) -> None:
        """`what` names the step for Undo. With no changes, the groups are made afresh."""
        session, wish = self._document.session, replace(self.wish, **changes)
        self._waiting, self._what, self._complain = (wish, session), what, complain
        is_own = wish.grouping.source is GroupSource.LISTED
        is_same = replace(wish, resets=False, picked=None) == Wish.of(session)
        if wish.scale == session.dataset.ratings.scale and (is_own or (is_same and changes)):
            self.task.drop()
            self._take(session.dataset, None if is_own else session.groups)
        else:
            self.task.run(regroup, session.dataset, wish.scale, wish.settings(session.settings))
            self.changed.emit()

    def reset_settings(self, complain: Callable[[str], object]) -> None:
        """The user's own groups stay."""
        session, is_own = self._document.session, self.wish.grouping.source is GroupSource.LISTED
        usual = starting_grouping(session.dataset.ratings, session.account)
        grouping = GroupingSettings(GroupSource.LISTED) if is_own else usual
        self.ask("the reset", complain, grouping=grouping, seed=Settings.seed, resets=True, picked=None)

    def abandon(self) -> None:
        self.task.drop()
        if self._waiting is not None:
            self._waiting = None
            self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        self.abandon()
        self._complain(str(error))

    def _follow_data(self) -> None:
        """A typed rating leaves the wish standing, so the groups are made from the edited ratings."""
        if self._waiting is None:
            return
        then, now = self._waiting[1], self._document.session
        is_same_source = now.account.sources == then.account.sources
        if now.has_ratings and is_same_source and now.dataset.ratings.scale == then.dataset.ratings.scale:
            self.ask(self._what, self._complain)
        else:
            self.abandon()

    def _take(self, dataset: Dataset, made: Groups | None) -> None:
        before, wish, self._waiting = self._document.session, self.wish, None
        groups, session = made or before.own_groups, before
        assert groups is not None
        if wish.scale != before.dataset.ratings.scale:
            session = replace(before, dataset=dataset, chosen_scale=wish.scale)
        settings = wish.settings(before.settings)
        if wish.resets or (wish.grouping != before.settings.grouping and not wish.picked):
            purpose = replace(session, settings=settings).purpose
            settings = settings.suited_to(groups, purpose)
            settings = settings.with_filter_for(purpose) if wish.resets else settings
        self._document.edit(self._what, session.with_groups(groups, settings))

    def _check_ground(self) -> None:
        """Groups from elsewhere take the ground from under those that are still being made."""
        if self._waiting is not None:
            (wish, then), now = self._waiting, self._document.session
            if Wish.of(now) != Wish.of(then) or (now.own_groups is not then.own_groups and not then.uses_own_groups):
                self.abandon()
            elif now.rules.on_items != then.rules.on_items and wish.grouping.description is Description.BEST_LISTS:
                self.ask(self._what, self._complain)
