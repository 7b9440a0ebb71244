"""What the user has typed or decided, and so relies on. The walk keeps this account itself, from what it did.

A promise is checked after every step in the history, and in every file that is saved. Only a step that is meant to
remove such a thing may break it.
"""

from dataclasses import dataclass, fields, replace

from PySide6.QtWidgets import QAbstractSpinBox
from shiboken6 import isValid

from core.session.meetings import meeting_request
from core.session.reporting import reviewed_rules
from tests.core.session.support import load
from tests.ui.walk.files import CLUB_VETOES, names_of

OVERTYPING = {"the returned sheets", "the rating", "the ratings", "the paste", "taking the file's answer", "removing"}
REGROUPING = {"the groups", "the advice", "the seed", "the scale", "the reset", "keeping the groups", "removing"}


def all_groups(session):
    """The user's own are kept while detected ones are in use."""
    return [groups for groups in (session.groups, session.own_groups) if groups is not None]


def banned(session):
    """Pairs of a user and an item. The user is None where the item is excluded for everyone."""
    rules = session.rules
    excluded = {(None, item) for rule in rules.exclusions if rule.is_on for item in rule.items}
    return excluded | {pair for rule in rules.vetoes if rule.is_on for pair in rule.pairs}


def is_rated_in_a_file(session, item):
    ratings, typed = session.dataset.ratings, {(edit.user, edit.item) for edit in session.edits.ratings}
    place = ratings.items.position(item)
    return place is not None and any(
        (user, item) not in typed for user in ratings.users.take(ratings.user_of[ratings.item_of == place])
    )


class Promise:
    ended_by = frozenset()  # the names of the steps that are meant to end it

    def waits(self, session):
        """Whether the people that it is about have left the ratings. It must hold again when they are back."""
        return False


@dataclass(frozen=True)
class Rating(Promise):
    user: str
    item: str
    value: float
    ended_by = OVERTYPING

    def holds(self, session):
        return any(session.dataset.ratings.value_of(self.user, name) == self.value for name in names_of(self.item))

    def waits(self, session):
        return session.dataset.ratings.users.position(self.user) is None


@dataclass(frozen=True)
class Ban(Promise):
    """A veto or, without a user, an exclusion. It is about the thing, whatever the file calls it."""

    user: str | None
    item: str
    ended_by = OVERTYPING

    def holds(self, session):
        covered = {item for user, item in banned(session) if user == self.user}
        in_the_file = [name for name in names_of(self.item) if is_rated_in_a_file(session, name)]
        return in_the_file[0] in covered if in_the_file else not covered.isdisjoint(names_of(self.item))

    def is_announced(self, session):
        doubts = " ".join(doubt for reviewed in reviewed_rules(session) for doubt in reviewed.doubts)
        return any(f"“{name}”" in doubts for name in (self.user, *names_of(self.item)))


@dataclass(frozen=True)
class GroupName(Promise):
    name: str
    ended_by = REGROUPING | {"the name"}

    def holds(self, session):
        return any(self.name in list(groups.names) for groups in all_groups(session))

    def waits(self, session):
        return any(group.name == self.name for groups in all_groups(session) for group in groups.without_ratings)


@dataclass(frozen=True)
class HandChange(Promise):
    item: str
    is_removal: bool
    ended_by = REGROUPING | {"the move", "the removal", "restoring the list"}

    def holds(self, session):
        edits = [edit for groups in all_groups(session) for edit in groups.provenance.edits]
        changed = {item for edit in edits for item in (edit.removed if self.is_removal else dict(edit.placed))}
        return not changed.isdisjoint(names_of(self.item))


@dataclass(frozen=True)
class Meeting(Promise):
    """It must show in the history of one of the groups, whatever the grouping, while any of its people is in one."""

    date: str
    ended_by = frozenset({"the correction", "removing the meeting"})

    def holds(self, session):
        histories = (meeting_request(session, group).series.meetings for group in session.groups)
        return any(meeting.date == self.date for meetings in histories for meeting in meetings)

    def waits(self, session):
        keys = {group.key for groups in all_groups(session) for group in groups.without_ratings}
        kept = (meeting for series in session.series if series.group in keys for meeting in series.meetings)
        return any(meeting.date == self.date for meeting in kept) or self._has_nobody_in_a_group(session)

    def _has_nobody_in_a_group(self, session):
        members = set(session.dataset.ratings.users.take(session.groups.members))
        held = (meeting for series in session.series for meeting in series.meetings if meeting.date == self.date)
        return any(members.isdisjoint(meeting.people) for meeting in held)


@dataclass(frozen=True)
class Departure(Promise):
    """Someone has been taken out of the members file. This is checked once, at the refresh."""

    user: str

    def holds(self, session):
        return all(self.user not in group.ids(session.dataset.ratings.users) for group in session.groups)


class Promises:
    def __init__(self, window):
        self._window, self._document, self._history = window, window.document, window.document.history
        self.kept, self.notes = frozenset(), ""
        self.made = 0
        self.renaming = None  # the old name and the new, as last typed
        self.was_asked_to_save = False
        self._typing = None  # an open editor, and the promise of what is in it
        self._expected, self._given_up = {}, set()
        self._steps = []  # that are in the history but not yet in the session
        self._at_first = frozenset()
        self._on_disk, self._last_saved = {}, (self.kept, self.notes)
        self._history.indexChanged.connect(self._follow_history)
        self._document.changed.connect(self._judge_steps)
        self._document.opened.connect(self._start_afresh)
        window.files.saved.connect(self._check_saved)

    @property
    def has_unsaved_work(self):
        kept, notes = self._last_saved
        return bool(self._typing or self.kept - kept or self.notes != notes)

    def type(self, editor, promise):
        """It must hold once the editor has closed, however that comes about."""
        assert self._typing is None, f"{self._typing[1]} was typed, and is lost"
        self._typing = editor, promise

    def expect(self, step, promise):
        """It must hold if the present action leads to that step."""
        self._expected[step] = promise

    def give_up(self, kind):
        """The present action may end promises of that kind."""
        self._given_up.add(kind)

    def end_action(self):
        self._expected, self._given_up = {}, set()

    def check(self, session=None):
        session = session or self._document.session
        if self._typing:
            editor, promise = self._typing
            assert isValid(editor) and not editor.isHidden(), f"{promise} was typed, and is lost"
        broken = [promise for promise in self.kept if not (promise.holds(session) or promise.waits(session))]
        assert not broken, f"lost: {broken}"
        assert session.notes == self.notes, "the notes are lost"

    def _follow_history(self, index):
        """Each step carries the promises that held after it, which Undo and Redo bring back."""
        if not (isValid(self._history) and self._history.count()):
            return
        step = self._history.command(index - 1) if index else None
        if step is None or hasattr(step, "promises"):
            self.kept = step.promises if step else self._at_first
        else:
            self._steps.append(step)

    def _judge_steps(self):
        if not (steps := self._steps):
            return
        self._steps, session, names = [], self._document.session, {step.text() for step in steps}
        kept = set(filter(None, (self._after(promise, names, session) for promise in self.kept)))
        new = [self._expected.pop(name) for name in names if name in self._expected]
        assert all(promise.holds(session) for promise in new), f"{new} did not come about"
        if self._typing and self._typing[1].holds(session):
            new.append(self._typing[1])
            self._typing = None
        self.made += len(new)
        self.kept = frozenset(kept | {promise for promise in new if not isinstance(promise, Departure)})
        for step in steps:
            step.promises = self.kept

    def _after(self, promise, steps, session):
        """What is left of the promise."""
        if promise.holds(session):
            return promise
        if "renaming" in steps:
            old, new = self.renaming
            parts = [part.name for part in fields(promise) if getattr(promise, part.name) in names_of(old)]
            for renamed in (replace(promise, **{part: new}) for part in parts):
                if renamed.holds(session) or renamed.waits(session):
                    return renamed
        if steps & promise.ended_by or type(promise) in self._given_up:
            return None
        if isinstance(promise, Ban) and promise.is_announced(session):
            return None
        assert promise.waits(session), f"{steps} lost {promise}"
        return promise

    def _check_saved(self):
        assert self._typing is None, f"{self._typing[1]} was typed, and is not in the saved file"
        field = self._window.focusWidget()
        if isinstance(field, QAbstractSpinBox) and hasattr(field, "cleanText"):
            taken = field.specialValueText(), field.textFromValue(field.value())
            assert field.text() in taken or field.cleanText() in taken, "a typed number is not in the saved file"
        self.check(load(self._document.path))
        self._on_disk[self._document.path] = self._last_saved = self.kept, self.notes

    def _start_afresh(self):
        assert self.was_asked_to_save or not self.has_unsaved_work, "work was closed without a question"
        of_the_file = frozenset(Ban(*pair) for pair in banned(self._document.session) if pair in CLUB_VETOES)
        self.kept, self.notes = self._last_saved = self._on_disk.get(self._document.path, (of_the_file, ""))
        self._at_first, self._typing, self._steps, self.was_asked_to_save = self.kept, None, [], False
        self.check()
