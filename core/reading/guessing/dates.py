"""The order of day and month, and times that cannot be read where they decide between two ratings."""

import re
from dataclasses import replace

import numpy as np

from core.arrays import Indices
from core.data.period import Period
from core.errors import InputError
from core.reading.cells import quoted
from core.reading.guessing.identity import ids_with_several
from core.reading.import_log import ImportLog
from core.reading.import_report import Fact
from core.reading.notes import counted, note
from core.reading.options import DateOrder, ReadOptions, Values
from core.reading.records import Records
from core.reading.sources.times import UNKNOWN


def times_of(records: Records) -> Indices | None:
    log, layout = records.log, records.arrangement.layout
    down = records.users if layout.has_a_person_a_row else records.items
    # A survey's time is when the form was sent, which only matters if somebody sent two.
    if not records.times or not (layout.has_a_rating_a_row or ids_with_several(down, records.places, records.kept)):
        return None
    times = in_date_order(records.times.whole(len(records.places)), records.times.example, records.options, log)
    unknown = (times == UNKNOWN) & records.kept
    is_read = unknown.sum() < records.kept.sum()
    if records.times.unread and records.options.time is None and records.arrangement.kind is not Values.COUNTS:
        _check_unread(records, times, records.times.unread, is_read)
    if not is_read:
        log.warnings.append(note("The column of times holds none that can be read, so it was not used."))
        return None
    if unknown.any():
        count, where = counted(int(unknown.sum()), "row"), records.where(unknown)
        cause = note("The time of {} is missing or cannot be read ({}).", count, where)
        log.warnings.append(note("{} Such rows are kept, and count as the oldest.", cause))
    if records.times.example:
        is_month_first = log.found.dates is DateOrder.MONTH_FIRST
        log.facts.append(Fact("Dates", note("Month first" if is_month_first else "Day first")))
    return times


def keep_period(records: Records, times: Indices | None) -> None:
    since, until = records.options.since, records.options.until
    if not (since or until):
        return
    if times is None:
        raise InputError("The rows have no dates that can be read, so no period can be chosen.", ("since", "until"))
    records.drop(note("Outside the chosen period"), ~Period.of(since, until).holds(times))
    if not records.kept.any():
        raise InputError("No row is in the chosen period.", ("since", "until"))


def in_date_order(times: Indices, example: str, options: ReadOptions, log: ImportLog) -> Indices:
    """The row of `times` that has the right order of day and month. The log learns the order, if it matters."""
    unknown = (times == UNKNOWN).sum(axis=1) if example else np.zeros(1)
    order = options.dates or list(DateOrder)[unknown.argmin()]
    if example and not options.dates:
        if unknown[0] != unknown[1]:
            log.evidence.add(f"Some dates can only be read {order.words.lower()}.")
        elif re.match(r"\s*\d+\.", example):
            log.evidence.add("Dates with points between their parts have the day first.")
        elif np.array_equal(*np.argsort(times, kind="stable")):
            example = ""
        else:
            doubt = f"Dates such as “{example}” can be read day first or month first."
            raise options.question_on("dates", f"{doubt} Which is right?", DateOrder)
    log.found = replace(log.found, dates=order if example else None)
    chosen: Indices = times[0 if order is DateOrder.DAY_FIRST else -1]
    return chosen


def _check_unread(records: Records, times: Indices, example: str, is_any_read: bool) -> None:
    if not (records.values and records.arrangement.time):
        return
    earlier, later = records.repeats()
    differ = records.values.codes[earlier] != records.values.codes[later]
    if (differ & ((times[earlier] == UNKNOWN) | (times[later] == UNKNOWN))).any():
        labels = {"": "The last in the file counts"}
        if is_any_read:
            labels[records.arrangement.time.option] = "Such times count as the oldest"
        doubt = f"Some items were rated twice by one person, and times such as {quoted([example])} cannot be read."
        question = f"{doubt} Say which rating counts, or write the dates as 2024-01-31."
        raise records.options.question_on("time", question, labels)
