"""The rules, for every page: adding and changing them, and seeing that none is in doubt when lists go out."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.rules import Exclusion, Rule, Rules, Vetoes
from core.rules.review import Reviewed, in_a_line, review, unseen_doubts, with_doubts_seen
from core.session.side_file import SideKind
from core.session.side_files import noting
from core.views.rules import Fact, facts_on_offer
from core.words import count_of
from ui.dialogs.prompts import temporary
from ui.dialogs.rules import ConditionDialog, DoubtsDialog, ExclusionDialog, PinDialog, RuleDialog, VetoDialog
from ui.document import Document
from ui.jobs import Task, Worker
from ui.regrouping import Regrouping
from ui.widgets.feedback import Notice

_MOST_NAMED = 4
_MOST_MEMBERS = 500
_NO_FACTS = (
    "Nothing is known about the items. Give them an items file, under “Change how it is read…” on the Data page."
)


class RuleKeeper(QObject):
    reviewed = Signal()
    list_asked = Signal()

    def __init__(
        self, window: QWidget, document: Document, worker: Worker, notice: Notice, regrouping: Regrouping
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._worker, self._notice = window, document, worker, notice
        self._regrouping = regrouping
        self.strip = Notice(closable=False)
        self._is_beside_lists = False
        self._reviews: dict[Rule, Reviewed] = {}
        self._reviewing, self._gathering = Task(worker, self), Task(worker, self, "Looking at the items")
        self._reviewing.finished.connect(self._take_review)
        self._gathering.finished.connect(self._ask_condition)
        document.data_replaced.connect(self._gathering.drop)
        document.changed.connect(self._follow)

    def review_of(self, rule: Rule) -> Reviewed | None:
        return self._reviews.get(rule)

    def show_strip(self, is_beside_lists: bool) -> None:
        self._is_beside_lists = is_beside_lists
        self._show()

    def ask_exclusion(self) -> None:
        self._ask(ExclusionDialog(self._window, self._worker, self._document.session.dataset, self._document.folder))

    def ask_condition(self) -> None:
        self._gathering.run(facts_on_offer, self._document.session.dataset)

    def ask_pin(self, item: str = "") -> None:
        session = self._document.session
        self._ask(
            PinDialog(self._window, self._worker, session.dataset, session.rules, session.settings.lists.top, item)
        )

    def ask_veto(self, item: str = "") -> None:
        dataset, group = self._document.session.dataset, self._document.group
        members = [*dataset.ratings.users.take(group.members[:_MOST_MEMBERS]), *group.unrated]
        self._ask(VetoDialog(self._window, self._worker, dataset, members, item, self._document.folder))

    def offer_on(self, menu: QMenu, item: str) -> None:
        menu.addAction("&Exclude from every list", lambda: self._add(Exclusion((item,))))
        menu.addAction("&Pin on every list…", lambda: self.ask_pin(item))
        menu.addAction("&Veto for a member…", lambda: self.ask_veto(item))

    def switch(self, rule: Rule, is_on: bool) -> None:
        self._change(self._document.session.rules.replacing(rule, replace(rule, is_on=is_on)))

    def remove(self, rule: Rule) -> None:
        self._change(self._document.session.rules.replacing(rule, None))

    def may_hand_over(self) -> bool:
        """Whatever is in doubt is shown first."""
        self._regrouping.task.finish()
        self._reviewing.wait()
        reviews = self._current_reviews()
        if not (doubts := unseen_doubts(reviews)):
            return True
        with temporary(DoubtsDialog(self._window, doubts)) as dialog:
            if is_accepted := bool(dialog.exec()):
                self._change(with_doubts_seen(self._document.session.rules, reviews))
        return is_accepted

    def _ask_condition(self, facts: list[Fact]) -> None:
        if facts:
            self._ask(ConditionDialog(self._window, self._worker, self._document.session.dataset, facts))
        else:
            self._notice.say(_NO_FACTS, "warning")

    def _ask(self, dialog: RuleDialog) -> None:
        with temporary(dialog):
            if not dialog.exec() or (rule := dialog.rule) is None:
                return
            session = self._document.session.with_rules(self._document.session.rules.adding(rule))
            if dialog.path and isinstance(rule, Exclusion | Vetoes) and rule.origin:
                kind = SideKind.EXCLUSION if isinstance(rule, Exclusion) else SideKind.VETOES
                session = noting(session, kind, dialog.path)
            self._document.edit("the rules", session)

    def _add(self, rule: Rule) -> None:
        self._change(self._document.session.rules.adding(rule))

    def _change(self, rules: Rules) -> None:
        self._document.edit("the rules", self._document.session.with_rules(rules))

    def _follow(self) -> None:
        session = self._document.session
        if list(session.rules):
            self._reviewing.follow(review, session.dataset, session.groups, session.rules, session.settings.lists.top)
        self._show()

    def _take_review(self, reviews: list[Reviewed]) -> None:
        self._reviews = {own.rule: own for own in reviews}
        self._show()
        self.reviewed.emit()

    def _current_reviews(self) -> list[Reviewed]:
        return list(filter(None, map(self.review_of, self._document.session.rules)))

    def _show(self) -> None:
        session = self._document.session
        if doubts := unseen_doubts(self._current_reviews()):
            more = f" There {'is' if len(doubts) == 2 else 'are'} {count_of(len(doubts) - 1, 'more point')} to check."
            self.strip.say(doubts[0] + more * (len(doubts) > 1), "warning", ("Check the rules…", self._check))
        elif session.rules and self._is_beside_lists:
            shown = in_a_line(session.dataset, session.rules, _MOST_NAMED)
            self.strip.say(f"Rules: {shown}.", "note", ("Change them", self._show_list))
        else:
            self.strip.hide()

    def _check(self) -> None:
        self._show()
        if not self.may_hand_over():
            self.list_asked.emit()

    def _show_list(self) -> None:
        self._show()
        self.list_asked.emit()
