"""What the Decide page asks a worker for."""

from dataclasses import dataclass

import numpy as np

from core import progress
from core.aggregation import METHODS, Input
from core.data import Attributes, Group, Groups, ListEdits, is_liked
from core.deciding.advice import Advice
from core.deciding.decision import Decision, DecisionRequest, decision_of
from core.grouping.contrast import like_counts
from core.grouping.people import Census
from core.lists import Entrant
from core.lists.final_list import FinalList
from core.views.choices import why_chosen
from core.views.people import who_they_are
from core.views.tables import Cell, Column, Table
from core.words import count_of

MOST_SHOWN = 1000  # groups; the search finds the others
_COLUMNS = Column("Group"), Column("Members", 0), Column("List")


@dataclass(frozen=True, eq=False)
class ListsOverview:
    action: str
    explanation: str
    entrant: Entrant
    advice: Advice | None
    is_untested: bool
    positions: list[int]  # of the table's groups
    table: Table


@dataclass(frozen=True)
class ListEntry:
    item: str  # its id
    title: str
    why: str
    is_pinned: bool


@dataclass(frozen=True, eq=False)
class Detail:
    group: Group
    who: str
    entries: tuple[ListEntry, ...]
    edits: ListEdits
    notes: str

    def neighbour(self, place: int, step: int) -> int | None:
        """The nearest place that way which no pin holds. None if the entry cannot move there."""
        places = range(place + step, len(self.entries) if step > 0 else -1, step)
        return (
            None
            if self.entries[place].is_pinned
            else next((at for at in places if not self.entries[at].is_pinned), None)
        )


def advised(request: DecisionRequest) -> str:
    """The key of the advised entrant, if there is one."""
    advice = decision_of(request).advice
    return advice.entrant.key if advice else ""


def overview(request: DecisionRequest, query: str) -> ListsOverview:
    decision, groups = decision_of(request), request.groups
    found = groups.matching(query).tolist() if query else range(len(groups))
    with progress.stage(0, 0.1):
        entrant = decision.entrant
    rows: list[tuple[Cell, ...]] = []
    positions = list(found[:MOST_SHOWN])
    for done, position in enumerate(positions):
        with progress.stage(0.1, 1), progress.stage_of_group(done, len(positions)):
            group = groups[position]
            final = decision.final(group)
        titles = "  ·  ".join(map(request.dataset.name_of, final.items)) or " ".join(final.notes)
        rows.append((f"{group.title}{_mark(groups.edits_of(group.key), final, entrant)}", group.headcount, titles))
    note = f"These are the first {MOST_SHOWN:,} of {len(found):,} groups. Search for the others." * (
        len(found) > MOST_SHOWN
    )
    explanation = " ".join(filter(None, (decision.gain, decision.cost, decision.ground, decision.outsiders)))
    table = Table("Final lists", _COLUMNS, rows, note)
    return ListsOverview(decision.action, explanation, entrant, decision.advice, decision.is_untested, positions, table)


def _mark(edits: ListEdits, final: FinalList, usual: Entrant) -> str:
    marks = [final.entrant.name] * (final.entrant != usual) + ["edited"] * bool(edits.placed or edits.removed)
    return f" ({', '.join(marks)})" if marks else ""


def detail(request: DecisionRequest, position: int, people: Attributes) -> Detail:
    dataset, groups, group = request.dataset, request.groups, request.groups[position]
    decision = decision_of(request)
    final, edits = decision.final(group), groups.edits_of(group.key)
    entries = tuple(
        ListEntry(dataset.item_ids[item], dataset.name_of(item), why, item in final.pinned)
        for item, why in zip(final.items, reasons(decision, group), strict=True)
    )
    removed = f"{count_of(len(edits.removed), 'entry was', 'entries were')} removed by hand." * bool(edits.removed)
    traits = Census(people, dataset.ratings.users, groups).traits(group)
    contrast = decision.recommender.grouper.contrast(dataset, groups, request.settings.method_settings.approval)
    who = who_they_are(dataset, group, traits, contrast, names_people=True)
    notes = " ".join(filter(None, (decision.resting_note(group), *final.notes, removed)))
    return Detail(group, who, entries, edits, notes)


def reasons(decision: Decision, group: Group) -> list[str]:
    """A line for each entry."""
    dataset, settings, final = decision.request.dataset, decision.request.settings, decision.final(group)
    by_choices = decision.lists(group) if final.entrant.needs_choices else None
    ratings, approval = dataset.ratings, settings.method_settings.approval
    positions, _ = ratings.of_users(group.members)
    positions = positions[np.isin(ratings.item_of[positions], final.items)]
    is_for_novelty = METHODS[final.entrant.method].input is Input.EVERY_ITEM
    lines = []
    for item in final.items:
        own = positions[ratings.item_of[positions] == item]
        liked = int(is_liked(ratings.stars[own], approval).sum())
        if by_choices:
            line = why_chosen(by_choices, final.entrant, item)
        elif item >= len(ratings.items):
            line = "Nobody has rated it yet."
        elif not len(own):
            fans, raters = dataset.once(like_counts, approval)[item], ratings.popularity[item]
            others = count_of(int(raters), "other person", "others")
            line = f"New to every member; liked by {fans:,} of the {others} who rated it."
        elif is_for_novelty and len(own) < len(group):
            new_to = f"{len(group) - len(own):,} of {len(group):,} members"
            line = f"New to {new_to}; liked by {liked:,} of the {len(own):,} who rated it."
        else:
            given = ratings.on_scale[own]
            spread = f"mean {given.mean():.1f}, lowest {round(float(given.min()), 2):g}"
            line = f"Liked by {liked:,} of the {len(own):,} who rated it; {spread}."
        lines.append("Pinned by a rule. " * (item in final.pinned) + "Placed by hand. " * (item in final.placed) + line)
    return lines


def edits_notice(before: Groups, after: Groups | None) -> str:
    """For when other groups take the place of `before`: `after`, or some that have edits of their own."""
    lost = len(before.provenance.edits) - len(after.provenance.edits if after else ())
    return f"The changes by hand to {count_of(lost, 'final list')} did not carry over to these groups." * (lost > 0)
