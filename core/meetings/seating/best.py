"""The best seating: a quick search, and then an integer program for whatever doubt that leaves."""

import time
from dataclasses import replace

import numpy as np

from core.arrays import Floats, Indices, Mask
from core.meetings.seating.problem import SeatingProblem, Seats
from core.meetings.seating.programs import exact_seats, tables_with_room
from core.meetings.seating.search import Pricing, SeatSearch

MOST_PROVED = 3_000  # people x items
_MOST_SEARCHED = 40_000  # people x items
_SECONDS_TO_PROVE = 5
_WORTH_A_CHANGE = 1e-6
_STEEPNESS = 12  # of the values that stand in for "the lowest counts first"


def best_seats(problem: SeatingProblem, most_proved: int = MOST_PROVED) -> Seats | None:
    """The seats with the highest score, or None if not everybody can be seated.

    With more than `most_proved` people x items, the seats of the quick search stand.
    """
    whole = problem.with_repeats_as_costs()
    if not whole.may_sit.any(axis=1).all():
        return None
    typical = np.nanquantile(np.where(whole.may_sit, whole.values, np.nan), 0.75, axis=1)
    gains = Pricing.at(whole, typical).gains
    if (tables := tables_with_room(whole, gains)) is None:
        return None
    most_items = max(_MOST_SEARCHED // len(whole.values), 2 * whole.count)
    items = np.union1d(tables, np.argsort(-gains, kind="stable")[:most_items])
    problem = whole.among(items)
    search = SeatSearch(problem, items.searchsorted(tables))
    seats, is_best = search.seats, search.is_best
    if not is_best and (seats is None or whole.values.size <= most_proved):
        is_promising = search.pricing.could_beat(problem, search.score)
        deadline = time.monotonic() + _SECONDS_TO_PROVE
        better, is_best = exact_seats(problem.with_values(problem.values, is_promising), deadline, search.score)
        seats = seats if better is None else better
    return None if seats is None else Seats(items[seats], is_best and len(items) == len(gains))


def fairest_seats(
    problem: SeatingProblem, for_ties: Floats, goes_on: bool, most_proved: int = MOST_PROVED
) -> Seats | None:
    """The seats whose lowest value is highest and, if it `goes_on`, then the next lowest, and so on.

    Among seatings that are equal in this, the sum of the values `for_ties` decides.
    """
    values, may_sit, people = problem.values, problem.may_sit, np.arange(len(problem.values))
    steep = -np.exp(-_STEEPNESS * np.where(may_sit, values, 0))
    if (first := best_seats(problem.with_values(steep, may_sit), most_proved)) is None:
        return None
    if values.size > most_proved:
        return Seats(first.items, is_best=False)
    seats, deadline = first.items, time.monotonic() + _SECONDS_TO_PROVE
    problem = replace(problem, caps=[*problem.caps, (problem.repeats, problem.repeats[np.unique(seats)].sum())])
    limits: list[tuple[Mask, int]] = []
    settled = -np.inf
    while (got := values[people, seats]).max() > settled and (goes_on or not limits):
        # Can fewer people than now be at the lowest level that is still open?
        level = got[got > settled].min()
        may_sit = may_sit & ((values <= settled) | (values >= level))
        at_level, now = values == level, int(np.count_nonzero(got == level))
        fewer = now - 1 if goes_on else 0
        stuck = np.count_nonzero(~(may_sit & (values > level)).any(axis=1))
        better: Indices | None = None
        if stuck <= np.count_nonzero(got < level) + fewer:
            raising = problem.with_values(steep, may_sit if fewer else may_sit & ~at_level)
            better, has_ended = exact_seats(raising, deadline, limits=[*limits, (at_level, fewer)], takes_any=True)
            if not has_ended:
                return Seats(seats if better is None else better, is_best=False)
        if better is None:
            limits.append((at_level, now))
            settled = level
        else:
            seats = better
    ties = problem.with_values(for_ties, may_sit & (values <= settled) if goes_on else may_sit)
    better, _ = exact_seats(ties, deadline, ties.score(seats) + _WORTH_A_CHANGE, limits if goes_on else ())
    return Seats(seats if better is None else better, is_best=True)
