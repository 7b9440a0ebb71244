"""From records to ratings: ids in order, one rating for each user and item, and the groups of a group column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import digits
from unicodedata import normalize

import numpy as np

from core import progress
from core.arrays import Indices, Mask, sorted_with_positions, starts_of
from core.data import Groups, Labels, Ratings, ValueKind, natural_order
from core.data.events import Events
from core.errors import InputError
from core.gathering import gathered
from core.reading.building.logs import events_of, no_likes_of
from core.reading.cells import is_no_answer, quoted
from core.reading.guessing.values import Meaning
from core.reading.import_report import Fact
from core.reading.names import Role, role_of
from core.reading.notes import Note, counted, note
from core.reading.options import Duplicates
from core.reading.records import Records
from core.reading.sources.table import CellColumn
from core.reading.sources.times import UNKNOWN

_DAMAGED = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d\d?-[A-Z][a-z]{2}|#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!)")


@dataclass(frozen=True, eq=False)
class Assembly:
    ratings: Ratings
    groups: Groups | None
    vetoes: tuple[tuple[str, str], ...] = ()  # each a user and an item
    events: Events | None = None
    no_likes: Events | None = None


def assemble(records: Records, meaning: Meaning, times: Indices | None, filtered: Mask) -> Assembly:
    """`filtered` holds the records that filters have left out."""
    progress.report("Sorting the rows", 0.3)
    layout, is_log = records.arrangement.layout, meaning.kind is ValueKind.EVENTS
    if layout.is_ballots:
        records.drop(note("An earlier ballot of the same person"), _earlier_ballots(records, times), whole_rows=True)
    users, user_at = _in_id_order(records.users, records.kept)
    items, item_at = _in_id_order(records.items, records.kept)
    keys = gathered(user_at.astype(np.int64) * len(items), records.users.codes)
    keys += gathered(item_at, records.items.codes)
    keys[~records.kept] = -1
    dropped = len(keys) - np.count_nonzero(records.kept)
    keys, order = (column[dropped:] for column in sorted_with_positions(keys))
    _check_ids(users, records.users, note("user"), records)
    _check_ids(items, records.items, note("item"), records)
    progress.report("Sorting the rows", 0.7)
    no_likes = no_likes_of(records, filtered, times) if is_log else None
    if not is_log or records.options.duplicates is Duplicates.LATEST:
        keys, order = _latest(keys, order, times, records)
    values = records.values.looked_up(meaning.numbers, order) if records.values else meaning.numbers.repeat(len(order))
    times = gathered(times, order) if times is not None and layout.has_a_rating_a_row else None
    if times is not None and (unknown := times == UNKNOWN).any():
        times[unknown] = times[~unknown].min() - 1
    vetoed = keys[meaning.vetoes[records.values.codes[order]] if meaning.vetoes is not None and records.values else []]
    vetoes = tuple(dict.fromkeys((users[key // len(items)], items[key % len(items)]) for key in vetoed))
    starts = np.searchsorted(keys, np.arange(len(users) + 1) * len(items))
    keys %= len(items)
    ids, events = (Labels.of(users), Labels.of(items)), None
    ratings = Ratings(*ids, starts, keys.astype(np.int32), values, meaning.scale, meaning.kind, times)
    if is_log:
        events, ratings = events_of(ratings, records, order, no_likes)
    groups = _groups(records, ratings.users) if records.groups else None
    return Assembly(ratings, groups, vetoes + meaning.unrated_vetoes, events, no_likes)


def _in_id_order(column: CellColumn, kept: Mask) -> tuple[list[str], Indices]:
    """The ids that are in use, in id order, and the position there of each of the column's texts."""
    codes = np.flatnonzero(column.counts(kept))
    texts = [column.texts[code] for code in codes.tolist()]
    # Plain numbers sort far faster than u1, u2 and so on, and in the same order.
    prefix = texts[0].rstrip(digits)
    if prefix and all(text.startswith(prefix) for text in texts):
        texts = [text.removeprefix(prefix) for text in texts]
    codes = codes[natural_order(texts)]
    positions = np.full(len(column.texts), -1, dtype=np.int32)
    positions[codes] = np.arange(len(codes))
    return [column.texts[code] for code in codes.tolist()], positions


def _check_ids(ids: Sequence[str], column: CellColumn, noun: Note, records: Records) -> None:
    """Warn of ids that look harmed or mistyped. They stay as they are written."""
    worded = [text for text in ids if not text.isdigit()]
    if damaged := list(filter(_DAMAGED.fullmatch, worded)):
        subject = note("{} {} id seems" if len(damaged) == 1 else "{:,} {} ids seem", len(damaged), noun)
        where = records.where(column.where(set(damaged).__contains__))
        cause = note("{} to have been damaged by a spreadsheet[: {}] ({}).", subject, quoted(damaged), where)
        advice = note("Different {}s may now share an id. Export the file again with this column as text.", noun)
        records.log.warnings.append(note("{} {}", cause, advice))
    loosely = [normalize("NFKC", text).casefold().removesuffix(".0").removesuffix(".") for text in worded]
    seen = {text: text for text in ids if text.isdigit()} if loosely != worded else {}
    spelled = zip(loosely, worded, strict=True)
    if twins := [(seen[key], text) for key, text in spelled if seen.setdefault(key, text) != text]:
        pairs, example = counted(len(twins), "pair"), quoted(twins[0]) + (", for one" if len(twins) > 1 else "")
        warning = note("The two ids in {} are nearly the same, but were read as two {}s[: {}].", pairs, noun, example)
        records.log.warnings.append(warning)


def _earlier_ballots(records: Records, times: Indices | None) -> Mask:
    """The records of ballots that a later one replaces. It replaces them whole, as their places cannot be mixed."""
    order = np.lexsort((records.places,) if times is None else (records.places, times))
    order = order[records.kept[order]]
    last = np.zeros(len(records.users.texts), dtype=np.int64)
    last[records.users.codes[order]] = records.places[order]
    earlier: Mask = records.places != last[records.users.codes]
    return earlier


def _latest(keys: Indices, order: Indices, times: Indices | None, records: Records) -> tuple[Indices, Indices]:
    """The sorted keys and their records, with only the latest record of each key."""
    repeated = np.append(keys[1:] == keys[:-1], False)
    records.log.duplicates = duplicates = int(repeated.sum())
    if not duplicates:
        records.log.facts.append(Fact("Duplicates", note("None")))
        return keys, order
    if times is not None:
        rivals = np.flatnonzero(repeated | np.roll(repeated, 1))
        contest = np.cumsum(~np.roll(repeated, 1)[rivals])
        order[rivals] = order[rivals][np.lexsort((times[order[rivals]], contest))]
    winner = note("the last in the file" if times is None else "the latest in time")
    fate = note("{} gave way to {}", counted(duplicates, "rating"), winner)
    where = records.log.where(records.places[order[repeated]])
    outcome = note("{} for the same person and item ({})", fate, where)
    records.log.facts.append(Fact("Duplicates", outcome, is_notable=True))
    return keys[~repeated], order[~repeated]


def _groups(records: Records, users: Labels) -> Groups:
    """The groups of the group column. Every row counts, so somebody who is listed under two groups is in both."""
    assert records.groups and records.arrangement.group
    column, name = records.groups, records.arrangement.group.name
    user_of = users.positions(records.users.texts)[records.users.codes]
    is_blank = column.where(lambda text: not text or (is_no_answer(text) and not text.isalpha()))
    stated = records.kept & (user_of >= 0) & ~is_blank
    if not stated.any():
        raise InputError("The group column is empty. Choose another column.", "group_column")
    keys, key_at = _in_id_order(column, stated)
    memberships = np.unique(key_at[column.codes[stated]].astype(np.int64) * len(users) + user_of[stated])
    group_of, members = np.divmod(memberships, len(users))
    if len(alone := np.flatnonzero(np.bincount(members, minlength=len(users)) == 0)):
        examples = quoted(users[user] for user in alone)
        people = counted(len(alone), "person", "people")
        records.log.warnings.append(note("The group column gives no group for {}[: {}].", people, examples))
    names = Labels.of([""] * len(keys))
    groups = Groups(Labels.of(keys), names, starts_of(np.bincount(group_of)), members, np.ones(len(members)))
    return groups.noting(attribute=name, are_categories=bool(name) and role_of(name) is not Role.GROUP)
