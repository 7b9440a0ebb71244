"""Splitting those present over several items at once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Indices, Mask
from core.errors import InputError, Setting
from core.meetings.pick_rules import PICK_RULES, Total
from core.meetings.planner import MeetingPlanner
from core.meetings.seating import SeatingProblem, best_seats, fairest_seats
from core.meetings.seating.best import MOST_PROVED
from core.meetings.tonight import Tonight

MOST_TABLES = 100
MOST_SEATED = 500
_MOST_PROVED_ASIDE = 600  # people x items
_TIE_BREAK = 1e-6  # the weight of enjoyment beside the rule's score


@dataclass(frozen=True, eq=False)
class Seating:
    """Who sits where. Items are positions in the enjoyment table."""

    item_of: Mapping[str, int]  # for everybody present
    is_best: bool = True  # it is proved that no seating scores more
    is_by_hand: bool = False

    @property
    def picks(self) -> list[int]:
        return sorted(set(self.item_of.values()))

    def people_at(self, item: int) -> list[str]:
        return [user for user, theirs in self.item_of.items() if theirs == item]


def possible_at_tables(planner: MeetingPlanner, tonight: Tonight) -> Mask:
    """The items that a table could have, whether or not they are resting."""
    has_enough = planner.head_counts.least <= len(planner.heads(tonight))
    is_sound = planner.head_counts.least <= planner.head_counts.most
    return planner.on_offer(tonight) & ~planner.unwanted(tonight) & has_enough & is_sound


def check_seatable(people: int) -> None:
    if people > MOST_SEATED:
        raise InputError(f"Tables are for up to {MOST_SEATED:,} people, and {people:,} are here.", Setting.TABLES)


def seated(
    planner: MeetingPlanner, tonight: Tonight, count: int, among: Mask, is_aside: bool = False
) -> Seating | None:
    """The best seating at so many of the items `among`, with as few resting ones as can be. None if there is none.

    One that `is_aside` will not be proposed, so it is proved to be the best only where that is quick.
    """
    table, settings, heads = planner.table, planner.series.settings, planner.heads(tonight)
    check_seatable(len(heads))
    repeats = _repeats(planner)
    items = np.flatnonzero(possible_at_tables(planner, tonight) & among)
    least, most = planner.head_counts.least[items], planner.head_counts.most[items].clip(max=len(heads))
    if len(items) < count or not np.sort(least)[:count].sum() <= len(heads) <= np.sort(most)[-count:].sum():
        return None
    rule, sitting = PICK_RULES[settings.rule], planner.sitting(planner.present(tonight), items, planner.record)
    users = [*table.people.take(sitting.present), *(user for user in table.guests if user not in tonight.away)]
    # Whoever has no ratings takes a chair, and is never the worst-off.
    values, enjoyment = np.ones((2, len(users), len(items)))
    values[: len(sitting.present)], enjoyment[: len(sitting.present)] = rule.values(sitting), sitting.enjoyment
    for row, user in enumerate(users):
        values[row, np.isin(items, table.vetoes.get(user, ()))] = -np.inf
    limits = least.astype(np.int64), most.astype(np.int64), _caps(planner, items), repeats[items], count
    most_proved = _MOST_PROVED_ASIDE if is_aside else MOST_PROVED
    if rule.total is Total.SUM:
        seats = best_seats(SeatingProblem(values + _TIE_BREAK * enjoyment, rule.cost(sitting), *limits), most_proved)
    else:
        problem = SeatingProblem(values, rule.cost(sitting), *limits)
        seats = fairest_seats(problem, enjoyment, goes_on=rule.total is Total.LEXIMIN, most_proved=most_proved)
    if seats is None:
        return None
    item_of = dict(zip(users, items[seats.items].tolist(), strict=True))
    return Seating({user: item_of[user] for user in heads}, seats.is_best)


def _repeats(planner: MeetingPlanner) -> Floats:
    """How much it goes against each item that it is resting: 0 if it is not, and more the later it was picked."""
    last_picked = planner.last_picked()
    if planner.series.settings.rest is None:
        # As with a single pick, a new round starts for all but the picks of the last meeting.
        last_picked = np.where(last_picked < len(planner.series.resting()) - 1, last_picked.clip(max=0), last_picked)
    _, ranks = np.unique(np.append(last_picked, -1), return_inverse=True)
    return ranks[:-1].astype(np.float64)


def _caps(planner: MeetingPlanner, items: Indices) -> list[tuple[Floats, float]]:
    of_items = [planner.table.caps.get(item, ()) for item in items.tolist()]
    sizes = Counter(cap for caps in of_items for cap in caps)
    binding = sorted(cap for cap, size in sizes.items() if size > cap.most)
    return [(np.array([cap in caps for caps in of_items], dtype=np.float64), cap.most) for cap in binding]


def seated_by_hand(planner: MeetingPlanner, tonight: Tonight) -> Seating | None:
    """The organiser's own seating. Whoever has come since takes the free chair that they would enjoy most."""
    table, heads = planner.table, planner.heads(tonight)
    is_on_offer, given = planner.on_offer(tonight), dict(tonight.by_hand)

    def may_sit(user: str, item: int | None) -> bool:
        return item is not None and bool(is_on_offer[item]) and item not in table.vetoes.get(user, ())

    wanted = ((user, table.items.position(given[user])) for user in heads if user in given)
    item_of = {user: item for user, item in wanted if item is not None and may_sit(user, item)}
    sizes = Counter(item_of.values())
    for user in (user for user in heads if user not in item_of):
        if not (open_to_them := [item for item in sizes if may_sit(user, item)]):
            return None
        with_room = [item for item in open_to_them if sizes[item] < planner.head_counts.most[item]] or open_to_them
        row = table.people.position(user)
        item_of[user] = with_room[0 if row is None else int(table.enjoyment[row, with_room].argmax())]
        sizes[item_of[user]] += 1
    return Seating({user: item_of[user] for user in heads}, is_by_hand=True)
