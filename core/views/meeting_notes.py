"""What a meeting's answer leaves out, and what is worth asking before it is confirmed."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Mask
from core.meetings import EnjoymentTable, MeetingPlanner, Tonight
from core.meetings.history import NEVER
from core.meetings.planner import Proposal
from core.meetings.schedule import Outcome, gaps_that_matter, mean_enjoyment, with_one_more_table
from core.meetings.tables import Seating, possible_at_tables
from core.views.meeting_options import MOST_NAMED, labels_of, who, without_ratings
from core.words import count_of, joined, listing

_FEW = 3
_WORTH_A_TABLE = 0.005  # of enjoyment


def _names(table: EnjoymentTable, are_meant: Mask, most: int = MOST_NAMED) -> str:
    items = np.flatnonzero(are_meant)
    return listing(table.names.take(items[:most]), total=len(items))


def too_few(table: EnjoymentTable, picks: int) -> str:
    limit = f" within the limit of {listing(table.limits)}" if table.limits else ""
    items = count_of(picks, "item is", "items are")
    return f"Only {items} allowed and wanted{limit}, so the group needs new items."


def unwanted_notice(planner: MeetingPlanner, tonight: Tonight) -> str:
    names = _names(planner.table, planner.unwanted(tonight) & ~planner.vetoed(tonight))
    return names and f"Left out, as wanted by nobody present: {names}."


def missing_facts(planner: MeetingPlanner) -> Iterator[str]:
    table, head_counts = planner.table, planner.head_counts
    for fact, is_barred in table.lacking.items():
        if names := _names(table, is_barred):
            yield f"Left out only for having no value for “{fact}”: {names}."
    if names := _names(table, head_counts.is_unknown & table.is_allowed):
        yield f"It is not known how many people can take part in {names}, so any number is taken to suit."


def questions(planner: MeetingPlanner, tonight: Tonight, outcome: Outcome) -> str:
    table, present = planner.table, planner.present(tonight)
    asked = [
        f"{'everyone' if len(rows) == len(present) else who(table, rows)} about {table.names[item]}"
        for item, rows in gaps_that_matter(planner, tonight, outcome)
    ]
    return f"Ask {', and '.join(asked)}. That could change the pick." if asked else ""


def left_out(planner: MeetingPlanner, tonight: Tonight, outcome: Outcome) -> Iterator[str]:
    table, heads, is_resting = planner.table, len(planner.heads(tonight)), planner.last_picked() >= 0
    if isinstance(outcome, Proposal):
        possible = planner.allowed(tonight) & ~planner.unwanted(tonight)
        if names := _names(table, planner.vetoed(tonight)):
            yield f"Vetoed by someone here: {names}."
        if names := _names(table, planner.on_offer(tonight) & ~planner.head_counts.suit(heads), _FEW):
            yield f"Not for {count_of(heads, 'person', 'people')}: {names}."
    else:
        possible = possible_at_tables(planner, tonight)
    yield unwanted_notice(planner, tonight)
    if is_resting[outcome.picks].any():
        yield "Too few other items are left, so earlier picks are back."
    elif names := _names(table, possible & is_resting, _FEW):
        is_for_good = planner.series.settings.rest == NEVER
        yield f"Left out{', as picked before' if is_for_good else ' this time, as picked recently'}: {names}."


def one_more_table(planner: MeetingPlanner, tonight: Tonight, outcome: Outcome) -> str:
    """A sentence on what one more table would gain, if there can be one."""
    if (more := with_one_more_table(planner, tonight, outcome)) is None:
        return ""
    now, then = (mean_enjoyment(planner, tonight, one) for one in (outcome, more))
    if then < now + _WORTH_A_TABLE:
        return "One more table would not raise the average enjoyment."
    figure = f"{then:.0%}" if more.is_best else f"about {then:.0%}"
    return f"With {len(more.picks):,} tables, the average enjoyment would be {figure} rather than {now:.0%}."


def why_they_split(planner: MeetingPlanner, tonight: Tonight) -> str:
    people = count_of(len(planner.heads(tonight)), "person", "people")
    suits_all = planner.allowed(tonight) & ~planner.unwanted(tonight)
    is_untried = suits_all & planner.little_known(tonight) & (planner.last_picked() < 0)
    if names := _names(planner.table, is_untried, _FEW):
        return f"Too little is known about {names} to keep all {people} together, so they split up."
    if suits_all.any():
        return f"Whatever suits all {people} has been picked already, so they split up."
    return f"No item that can be picked suits all {people}, so they split up."


def seated_without_ratings(table: EnjoymentTable, seating: Seating) -> str:
    if not (users := without_ratings(table, seating.item_of)):
        return ""
    has, was, is_not = ("has", "was", "is not") if len(users) == 1 else ("have", "were", "are not")
    placed = "" if seating.is_by_hand else f" {was} simply placed where there is room, and"
    lacking = table.words.fit("no ratings yet")
    return f"{labels_of(table, users)} {has} {lacking}, and so{placed} {is_not} counted in the enjoyment."


def about_the_seating(planner: MeetingPlanner, seating: Seating) -> str:
    """Sentences on any table that a move by hand has left too large or too small, and on an unproved seating."""
    sizes = {item: len(seating.people_at(item)) for item in seating.picks}
    misfits = [
        f"{planner.table.names[item]} suits {planner.head_counts.in_words(item)}, and has {size:,}."
        for item, size in sizes.items()
        if not planner.head_counts.suit(size)[item]
    ]
    return joined(*misfits, "" if seating.is_best else "This is a good seating, but it is not proved to be the best.")
