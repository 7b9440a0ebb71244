"""The settings of an evaluation, the choices that it may judge by, and Run."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from core.evaluation import Protocol, Split
from core.grouping import GroupSource
from core.limits import LONGEST_LIST, MOST_REPEATS, check_sizes
from core.session import ResultKind, Session
from core.session.plans import plan_for
from ui.choice_keeper import ChoiceKeeper
from ui.document import Document
from ui.widgets.controls import Button, Dropdown, Number, Option, WholeNumbers, tick
from ui.widgets.feedback import Notice
from ui.widgets.layout import column, holder, labelled, row
from ui.widgets.text import Text

_SETTINGS_PARTS = {Protocol.HELD_OUT: "held_out", Protocol.CHOICES: "by_choices", Protocol.PUBLISHED: "published"}
_PROTOCOLS = (
    Option(
        Protocol.HELD_OUT, "Held-out", "Hide some ratings, and see which lists would have found what members liked."
    ),
    Option(
        Protocol.CHOICES, "Real choices", "Hide what each group really chose, and see which lists would have held it."
    ),
    Option(
        Protocol.PUBLISHED,
        "Published (a replication)",
        "Replay the experiment of Seo et al. It is a check, not advice.",
    ),
)
_NONE_YET = "No choices yet. Bring a file with a group and an item in each row, or confirm meetings."
_CHOICES_TIP = "What your groups chose: group, item, and optionally a date or a rank."
_TESTS_TIP = "Judge by these, rather than by one choice of each group. No method learns from them."


class EvaluationControls(QWidget):
    def __init__(self, document: Document, notice: Notice) -> None:
        super().__init__()
        self._document, self._notice = document, notice
        self.protocol = Dropdown(_PROTOCOLS)
        self.counts = WholeNumbers(
            "One or more numbers of groups, such as 4, 8, 16.", lambda counts: check_sizes(counts=counts)
        )
        self.tops = WholeNumbers(f"One or more list lengths, each up to {LONGEST_LIST:,}.", check_sizes)
        self.repeats = Number(1, MOST_REPEATS, tip="More repeats take longer and give narrower intervals.")
        self.split = Dropdown()
        self.with_tuned = tick(
            "Add tuned UL",
            lambda on: self._set(with_tuned_ul=on),
            "Also try Upward leveling with its weights searched in each repeat, as Tune on the Compare page does.",
        )
        self.search = tick(
            "Replay its weight search", lambda on: self._set(search_weights=on), "This gives its Figure 3."
        )
        self.run = Button("Run", primary=True)
        self.run.setMinimumWidth(96)
        self._split_box = labelled("Hide", self.split, above=True)
        self._counts_box = labelled("Numbers of groups", self.counts, above=True)
        protocol = labelled("Protocol", self.protocol, above=True)
        sizes = labelled("List lengths", self.tops, above=True), labelled("Repeats", self.repeats, above=True)
        ticks = holder(column(None, self.with_tuned, self.search, gap=0))
        ticks.setContentsMargins(0, 0, 0, 3)
        boxes = protocol, self._counts_box, *sizes, self._split_box
        self.setLayout(row(*boxes, ticks, None, column(None, self.run), gap=14))
        self.protocol.chosen.connect(lambda _: document.changed.emit())
        self.counts.edited.connect(lambda counts: self._set(counts=counts))
        self.tops.edited.connect(lambda tops: self._set(tops=tops or (document.settings.lists.top,)))
        self.repeats.edited.connect(lambda repeats: self._set(repeats=repeats))
        self.split.chosen.connect(lambda split: self._set(split=split))
        for field in (self.counts, self.tops):
            field.setMaximumWidth(170)
            field.refused.connect(notice.say)

    @property
    def kind(self) -> ResultKind:
        return ResultKind.of_protocol(self.protocol.value)

    def commit(self) -> bool:
        """Take what is still being typed. Return whether it could be read."""
        self.repeats.interpretText()
        return self.counts.commit() and self.tops.commit()

    def refresh(self) -> None:
        session = self._document.session
        settings = getattr(session.settings, _SETTINGS_PARTS[self.protocol.value])
        is_published, is_held_out = self.kind is ResultKind.REPLICATION, self.kind is ResultKind.EVALUATION
        plan = plan_for(session, self.kind)
        is_drawn = settings.split is Split.RANDOM and not plan.test_choices
        is_fixed = not is_published and session.settings.grouping.source is GroupSource.LISTED
        has_times = session.dataset.ratings.times is not None
        self.counts.setEnabled(not is_fixed)
        self.counts.show_value(() if is_fixed else settings.counts)
        usual = "As in the paper" if is_published else f"{len(session.groups):,}, as on Groups"
        self.counts.setPlaceholderText(f"Your own {len(session.groups):,}" if is_fixed else usual)
        self.tops.show_value(plan.settings.tops)
        self.repeats.setEnabled(is_drawn)
        self.repeats.show_value(settings.repeats if is_drawn else 1)
        by_time = "One cut-off for everybody." if has_times else "The file gives no time for its ratings."
        self.split.offer(
            [Option(Split.RANDOM, "A random fifth"), Option(Split.TIME, "The latest fifth", by_time, has_times)]
        )
        self.split.show_value(settings.split)
        self.with_tuned.setChecked(settings.with_tuned_ul)
        self.search.setChecked(settings.search_weights)
        self._counts_box.setVisible(is_held_out or is_published)
        self._split_box.setVisible(is_held_out)
        self.with_tuned.setVisible(is_held_out)
        self.search.setVisible(is_published)

    def _set(self, **changes: Any) -> None:
        self._notice.hide()
        self._document.set("the evaluation's settings", _SETTINGS_PARTS[self.protocol.value], **changes)


class ChoiceFiles(QWidget):
    """Which choices there are to judge by, and the ways to bring or remove them."""

    def __init__(self, keeper: ChoiceKeeper) -> None:
        super().__init__()
        self.summary = Text("", "muted")
        self.add = Button("Choices…", keeper.ask, _CHOICES_TIP)
        self.add_tests = Button("Test choices…", partial(keeper.ask, are_tests=True), _TESTS_TIP)
        self.remove = Button("Remove", partial(keeper.remove, are_tests=False), "Remove the choices.")
        self.remove_tests = Button("Remove", partial(keeper.remove, are_tests=True), "Remove the test choices.")
        self.remove_tests.setAccessibleName("Remove the test choices")
        tests = row(self.add_tests, self.remove_tests, gap=2)
        self.setLayout(row((self.summary, 1), row(self.add, self.remove, gap=2), tests, gap=14))

    def show_session(self, session: Session) -> None:
        self.remove.setVisible(bool(session.choices))
        self.remove_tests.setVisible(bool(session.test_choices))

    def show_summary(self, summary: str) -> None:
        self.summary.setText(summary or _NONE_YET)
