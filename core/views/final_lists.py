"""What the Decide page asks a worker for."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from core import progress
from core.aggregation import AHEAD, METHODS, Input
from core.data import Attributes, Group, Groups, ListEdits, Ratings, is_liked
from core.deciding.advice import Advice
from core.deciding.decision import Decision
from core.deciding.request import DecisionRequest
from core.grouping.contrast import like_counts
from core.lists import Entrant
from core.lists.final_list import FinalList
from core.lists.purpose import Purpose
from core.rules.review import in_a_line
from core.text import shortened
from core.views.ahead_reason import ahead_reasons
from core.views.choices import why_chosen
from core.views.list_cards import ListCard
from core.views.people import census_of, who_they_are
from core.words import count_of, joined, listing

MOST_SHOWN = 1000  # groups; the search finds the others
_MOST_NAMED = 4
_LONGEST_KEY = 30
_UNDER_WAY = "A test of what this would gain is under way."
_FILLED_UP = "Each member's list leaves out what they have already had, and is filled up from further down the ranking."


@dataclass(frozen=True, eq=False)
class ListsOverview:
    action: str
    explanation: str
    while_testing: str  # the explanation, for as long as a test is under way
    in_force: str
    entrant: Entrant
    other_advice: Advice | None
    is_untested: bool
    cards: list[ListCard]
    note: str  # on the groups that have no card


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
        if self.entries[place].is_pinned:
            return None
        places = range(place + step, len(self.entries) if step > 0 else -1, step)
        return next((other for other in places if not self.entries[other].is_pinned), None)


def by_member(request: DecisionRequest) -> str:
    """A sentence on how a member's list differs from their group's, if it does."""
    if request.personal:
        return "Each person gets their own ranking."
    sent = "Nobody gets what they were sent last time." if request.sendings else ""
    return joined(_FILLED_UP if request.purpose is Purpose.NEW else "", sent)


def advised(request: DecisionRequest) -> str:
    """The key of the advised entrant, if there is one."""
    advice = Decision(request).advice
    return advice.entrant.key if advice else ""


def overview(request: DecisionRequest, query: str, enough: int | None = None) -> ListsOverview:
    """`enough` is a smaller number of groups that would do, if one has been found."""
    decision, groups = Decision(request), request.groups
    matching = groups.matching(query).tolist() if query else range(len(groups))
    with progress.stage(0, 0.1):
        entrant = decision.entrant
    name_of = cache(request.dataset.name_of)  # so that a title on many lists is sent to the window once
    positions, cards = matching[:MOST_SHOWN], []
    for done, position in enumerate(positions):
        with progress.stage(0.1, 1), progress.stage_of_group(done, len(positions)):
            group = groups[position]
            final = decision.final(group)
        titles, marks = tuple(map(name_of, final.items)), _marks(groups.edits_of(group.key), final, entrant)
        cards.append(ListCard(position, group.caption, group.headcount, titles, marks, " ".join(final.notes)))
    gain, action = decision.gain, decision.action
    if enough and request.tonight is None and decision.is_untested and decision.final(groups[0]).items:
        action = f"{action.removesuffix('.')}, though {enough} groups would be enough."
    return ListsOverview(
        action=action,
        explanation=_explanation(decision, gain),
        while_testing=_explanation(decision, _UNDER_WAY if decision.is_untested else gain),
        in_force=_in_force(request),
        entrant=entrant,
        other_advice=decision.other_advice,
        is_untested=decision.is_untested,
        cards=cards,
        note=_note_on_search(len(matching)),
    )


def _explanation(decision: Decision, gain: str) -> str:
    """Advice that is on offer takes the place of the figures for the present lists."""
    if decision.other_advice:
        return joined(*decision.offer, decision.outsiders)
    return joined(decision.ground, gain, decision.novelty, decision.cost, decision.outsiders)


def _in_force(request: DecisionRequest) -> str:
    """Sentences on the changes by hand and the rules, which shape the lists even while their controls are folded."""
    keys = [shortened(edits.group, _LONGEST_KEY) for edits in request.groups.provenance.edits]
    whose = "list of group" if len(keys) == 1 else "lists of groups"
    lists = f"{whose} {listing(keys, _MOST_NAMED)}" if len(request.groups) > 1 else "list"
    rules = in_a_line(request.dataset, request.settings.rules, _MOST_NAMED)
    return joined(f"You changed the {lists} by hand." if keys else "", f"Rules: {rules}." if rules else "")


def _note_on_search(found: int) -> str:
    if found > MOST_SHOWN:
        return f"These are the first {MOST_SHOWN:,} of {found:,} groups. Search for the others."
    return "" if found else "No group has that in its name."


def _marks(edits: ListEdits, final: FinalList, usual: Entrant) -> tuple[str, ...]:
    method = "" if final.entrant == usual else f"by {final.entrant.name}"
    return tuple(filter(None, (method, "changed by hand" if edits.placed or edits.removed else "")))


def detail(request: DecisionRequest, position: int, people: Attributes) -> Detail:
    dataset, groups, group = request.dataset, request.groups, request.groups[position]
    decision = Decision(request)
    final, edits = decision.final(group), groups.edits_of(group.key)
    entries = tuple(
        ListEntry(dataset.item_ids[item], dataset.name_of(item), why, item in final.pinned)
        for item, why in zip(final.items, reasons(decision, group), strict=True)
    )
    removed = f"{count_of(len(edits.removed), 'item was', 'items were')} removed by hand." if edits.removed else ""
    traits = census_of(dataset, people, groups).traits(group)
    contrast = decision.recommender.grouper.contrast(dataset, groups, request.settings.method_settings.approval)
    who = who_they_are(dataset, group, traits, contrast, names_people=True)
    notes = joined(decision.resting_note(group), *final.notes, removed)
    return Detail(group, who, entries, edits, notes)


def reasons(decision: Decision, group: Group) -> list[str]:
    """For each entry of the group's final list, a line on why it is there."""
    dataset, settings, final = decision.request.dataset, decision.request.settings, decision.final(group)
    by_choices = decision.lists(group) if final.entrant.needs_choices else None
    by_ahead = ahead_reasons(decision.lists(group), final.items) if final.entrant.method == AHEAD else {}
    ratings, approval = dataset.ratings, settings.method_settings.approval
    positions, _ = ratings.of_users(group.members)
    positions = positions[np.isin(ratings.item_of[positions], final.items)]
    is_for_novelty = METHODS[final.entrant.method].input is Input.EVERY_ITEM
    lines = []
    for item in final.items:
        of_item = positions[ratings.item_of[positions] == item]
        liked = int(is_liked(ratings.stars[of_item], approval).sum())
        if by_choices:
            line = why_chosen(by_choices, final.entrant, item)
        elif item in by_ahead and item not in final.pinned and item not in final.placed:
            line = by_ahead[item]
        elif item >= len(ratings.items):
            line = f"Nobody has {ratings.words.rated} it yet."
        elif ratings.is_log:
            line = _bought_by(ratings, item, len(of_item), len(group), is_for_novelty)
        elif not len(of_item):
            fans, raters = dataset.once(like_counts, approval)[item], ratings.popularity[item]
            others = count_of(int(raters), "other person", "others")
            line = f"New to every member; liked by {fans:,} of the {others} who rated it."
        elif is_for_novelty and len(of_item) < len(group):
            new_to = count_of(len(group) - len(of_item), "member")
            line = f"New to {new_to}; {_liked_by(liked, len(of_item))}."
        else:
            given = ratings.on_scale[of_item]
            spread = f"average {given.mean():.1f}, lowest {round(float(given.min()), 2):g}"
            line = f"{_liked_by(liked, len(of_item)).capitalize()}; {spread}."
        how = "Pinned by a rule." if item in final.pinned else "Placed by hand." if item in final.placed else ""
        is_the_pick = dataset.item_ids[item] in decision.picks(group)
        lines.append(joined("Picked for the next meeting." if is_the_pick else how, line))
    return lines


def _bought_by(ratings: Ratings, item: int, buyers: int, members: int, is_for_novelty: bool) -> str:
    if not buyers:
        others = count_of(int(ratings.popularity[item]), "other person", "others")
        return f"New to every member; {ratings.act} by {others}."
    if is_for_novelty and buyers < members:
        return f"New to {count_of(members - buyers, 'member')}; {ratings.act} by {buyers:,}."
    return f"{ratings.act.capitalize()} by {buyers:,} of {count_of(members, 'member')}."


def _liked_by(liked: int, raters: int) -> str:
    if raters == 1:
        return f"{'liked' if liked else 'not liked'} by the one who rated it"
    return f"liked by {liked:,} of the {raters:,} who rated it"


def edits_notice(before: Groups, after: Groups | None) -> str:
    """A sentence on the changes by hand that other groups lose. `after` is None if those bring their own changes."""
    lost = len(before.provenance.edits) - len(after.provenance.edits if after else ())
    lists = count_of(lost, "final list")
    return f"The changes by hand to {lists} did not carry over to these groups." if lost > 0 else ""
