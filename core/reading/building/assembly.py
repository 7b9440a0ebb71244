"""From records to ratings: ids in order, one rating for each user and item, and the groups of a group column."""

from dataclasses import dataclass, replace

import numpy as np

from core import progress
from core.arrays import Indices, Mask, sorted_with_positions, starts_of
from core.data import STARS, Groups, Labels, Ratings, ValueKind
from core.errors import InputError, Setting
from core.reading.building.collecting import Records
from core.reading.building.ids import checked_labels, drop_other_rows, in_id_order, with_blocks_named
from core.reading.cells import is_no_answer, quoted
from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.values import Meaning, interpret
from core.reading.ledger import Ledger, Sieve
from core.reading.options import Choice, DateOrder, Layout, OpenQuestion, ReadOptions, Rows
from core.reading.sources.table import Column
from core.reading.sources.times import UNKNOWN
from core.words import count_of


@dataclass(frozen=True, eq=False)
class Assembly:
    ratings: Ratings
    groups: Groups | None
    duplicates: int
    answers: tuple[str, ...]
    dates: DateOrder | None


def assemble(records: Records, arrangement: Arrangement, ledger: Ledger, options: ReadOptions) -> Assembly:
    progress.report("Checking the ratings", 0)
    tidy = options.rows is not Rows.AS_WRITTEN
    records = with_blocks_named(records, arrangement, ledger) if tidy else records
    sieve = Sieve(records.places, ledger)
    drop_other_rows(records, arrangement, sieve, tidy)
    if not sieve.kept.any():
        causes = "; ".join(f"{part.reason.lower()} ({part.where})" for part in ledger.left_out)
        raise InputError(f"No row holds a rating that can be used: {causes}. Check which columns are read.")
    if records.values:
        meaning = interpret(records.values, arrangement.kind, sieve, options, gapless=records.gapless)
    else:
        meaning = Meaning(np.empty(0), STARS, ValueKind.PRESENCE)
        ledger.warnings.append("No column holds ratings, so every row counts as something liked, with 5 stars.")

    progress.report("Sorting the ratings", 0.3)
    users, user_at = in_id_order(records.users, sieve.kept)
    items, item_at = in_id_order(records.items, sieve.kept)
    keys = (user_at.astype(np.int64) * len(items))[records.users.codes]
    keys += item_at[records.items.codes]
    keys, order = _sorted(keys, sieve.kept)
    repeated = np.append(keys[1:] == keys[:-1], False)
    if repeated.any():
        keys = keys[~repeated]
    starts = np.searchsorted(keys, np.arange(len(users) + 1) * len(items))
    keys %= len(items)
    item_of = keys.astype(np.int32)
    del keys
    # A survey's time is when the form was sent, which only matters if somebody sent two.
    timed = records.times and (arrangement.layout is Layout.LONG or repeated.any())
    times, dates = _times(records, sieve, options) if timed else (None, None)
    if repeated.any() and options.time is None:
        _check_unread_times(records, arrangement, order, repeated, times, options)
    order, duplicates = _latest(order, repeated, times, sieve)
    times = _dated(times[order]) if times is not None and arrangement.layout is Layout.LONG else None

    progress.report("Sorting the ratings", 0.7)
    ratings = Ratings(
        checked_labels(users, records.users, "user", sieve),
        checked_labels(items, records.items, "item", sieve),
        starts,
        item_of,
        meaning.numbers[records.values.codes[order]] if records.values else np.full(len(order), STARS.high, float),
        meaning.scale,
        meaning.kind,
        times,
    )
    groups = _groups(records.groups.take(order), ratings.user_of, users, ledger) if records.groups else None
    return Assembly(ratings, groups, duplicates, meaning.answers, dates)


def _sorted(keys: Indices, kept: Mask) -> tuple[Indices, Indices]:
    """The kept records' keys and positions, in order of both. Overwrites `keys`."""
    keys[~kept] = -1
    dropped = len(keys) - int(kept.sum())
    keys, order = sorted_with_positions(keys)
    return keys[dropped:], order[dropped:]


def _check_unread_times(
    records: Records,
    arrangement: Arrangement,
    order: Indices,
    repeated: Mask,
    times: Indices | None,
    options: ReadOptions,
) -> None:
    """Ask where a time that cannot be read decides between two different ratings."""
    if not (records.times and records.times.unread and records.values and arrangement.time):
        return
    earlier, later = order[repeated], order[np.roll(repeated, 1)]
    doubtful = records.values.codes[earlier] != records.values.codes[later]
    choices = [Choice("The last in the file counts", replace(options, time=""))]
    if times is not None:
        doubtful &= (times[earlier] == UNKNOWN) | (times[later] == UNKNOWN)
        choices.append(Choice("Such times count as the oldest", replace(options, time=arrangement.time.option)))
    if doubtful.any():
        raise OpenQuestion(
            f"Some items were rated twice by one user, and times such as {quoted([records.times.unread])} cannot be "
            "read. Say which rating counts, or write the dates as 2024-01-31.",
            Setting.TIME,
            tuple(choices),
        )


def _latest(order: Indices, repeated: Mask, times: Indices | None, sieve: Sieve) -> tuple[Indices, int]:
    duplicates = int(repeated.sum())
    if not duplicates:
        sieve.ledger.facts.append(("Duplicates", "None"))
        return order, 0
    if times is not None:
        rivals = np.flatnonzero(repeated | np.roll(repeated, 1))
        contest = np.cumsum(~np.roll(repeated, 1)[rivals])
        order[rivals] = order[rivals][np.lexsort((times[order[rivals]], contest))]
    winner = "the last in the file" if times is None else "the latest in time"
    where = sieve.ledger.where(sieve.places[order[repeated]])
    sieve.ledger.facts.append(
        ("Duplicates", f"{count_of(duplicates, 'rating')} gave way to {winner} for the same user and item ({where})")
    )
    return order[~repeated], duplicates


def _times(records: Records, sieve: Sieve, options: ReadOptions) -> tuple[Indices | None, DateOrder | None]:
    assert records.times
    times, dates = records.times.settled(len(records.places), options)
    unknown = (times == UNKNOWN) & sieve.kept
    if unknown.sum() == sieve.kept.sum():
        sieve.ledger.warnings.append("The column of times holds none that can be read, so it was not used.")
        return None, None
    if unknown.any():
        sieve.ledger.warnings.append(
            f"The time of {count_of(int(unknown.sum()), 'rating')} is missing or cannot be read "
            f"({sieve.where(unknown)}). Such ratings are kept, and count as the oldest."
        )
    if dates:
        sieve.ledger.facts.append(("Dates", dates.replace("-", " ").capitalize()))
    return times, dates


def _dated(times: Indices) -> Indices:
    unknown = times == UNKNOWN
    if unknown.any():
        times[unknown] = times[~unknown].min() - 1
    return times


def _groups(column: Column, user_of: Indices, users: list[str], ledger: Ledger) -> Groups:
    stated = ~column.where(lambda text: not text or (is_no_answer(text) and not text.isalpha()))
    if not stated.any():
        raise InputError("The group column is empty. Choose another column.", Setting.GROUP_COLUMN)
    keys, key_at = in_id_order(column, stated)
    group_of, members = np.divmod(
        np.unique(key_at[column.codes[stated]].astype(np.int64) * len(users) + user_of[stated]), len(users)
    )
    if len(alone := np.flatnonzero(np.bincount(members, minlength=len(users)) == 0)):
        ledger.warnings.append(
            f"The group column gives no group for {count_of(len(alone), 'user')}: {quoted(users[at] for at in alone)}."
        )
    names = Labels.of([""] * len(keys))
    return Groups(Labels.of(keys), names, starts_of(np.bincount(group_of)), members, np.ones(len(members)))
