"""The columns of a table that has a person a row, or an item a row."""

import math
import re
from collections import Counter
from dataclasses import replace
from statistics import median_low

import numpy as np

from core.arrays import Floats
from core.errors import InputError, Setting
from core.reading.answers import answer_key, is_answer, ladder_for
from core.reading.cells import folded, number, shortened
from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.fields import Field, find, find_span, labels_of, named, span_of
from core.reading.guessing.sides import kind_of, rows_are
from core.reading.guessing.summaries import CELLS_COMPARED, MOST_LINES, is_finer, summary_lines
from core.reading.names import Role, is_total, is_year, name_columns
from core.reading.options import Choice, Layout, OpenQuestion, ReadOptions, Values
from core.words import listing

_LABEL_ROLES = (Role.USER, Role.ITEM, Role.TITLE, Role.NAME, Role.ID)
_ABOUT_THE_ROW = re.compile(
    r"(number of|no\.? of|# of|how many) .*|grade|class|level|score|rank|rating|overall|(imdb|metacritic)( \w+)?"
)


def wide_arrangement(fields: list[Field], group: Field | None, options: ReadOptions) -> Arrangement:
    block = None if options.columns is None else find_span(fields, options.columns)
    taken = {group, *(block or ())}
    free = [field for field in fields if field not in taken]
    time = find(fields, options.time, Setting.TIME)
    if options.time is None:
        time = next((field for field in free if field.is_dates), None)
    free = [field for field in free if field is not time]
    by_item = options.layout is Layout.WIDE_BY_ITEM or (options.layout is None and bool(options.item))
    chosen, setting = (options.item, Setting.ITEM) if by_item else (options.user, Setting.USER)
    labels = row_labels(free) if chosen is None else find(fields, chosen, setting)
    if chosen is None and labels is None:  # people may have answered more than once
        own = (Role.ITEM, Role.TITLE) if by_item else (Role.USER, Role.NAME)
        labels = next((field for field in named(free, *own) if field.is_complete), None)
    warnings: tuple[str, ...] = ()
    if block is None:
        block, warnings = _guessed_block([field for field in free if field is not labels], options)
    if options.layout is None and chosen is None and labels:
        rows = rows_are(labels, block, fields, options, is_form=time is fields[0] or group is not None)
        by_item = rows is Role.ITEM
        if rows is None and labels.role is None:
            warnings += ("Each row was read as a person and each column as an item. If not, change the layout.",)
    if by_item and group:
        raise InputError("With an item a row, no column can say which group a person is in.", Setting.GROUP_COLUMN)
    return Arrangement(
        Layout.WIDE_BY_ITEM if by_item else Layout.WIDE,
        fields,
        block,
        options.values or kind_of(block, options, by_item=by_item),
        user=None if by_item else labels,
        item=labels if by_item else None,
        time=time,
        group=group,
        warnings=warnings,
    )


def row_labels(fields: list[Field]) -> Field | None:
    """The column that says whose row it is."""
    filled = [field for field in fields if not field.is_empty and not field.is_dates]
    for roles in ((Role.USER,), (Role.ITEM, Role.TITLE), (Role.NAME, Role.ID)):
        fitting = [field for field in named(filled, *roles) if field.is_distinct]
        if fitting := [field for field in fitting if field is filled[0] or not field.is_rated or field.is_serial]:
            return max(fitting, key=lambda field: len(field.counts))
    for first, second in _two_part_labels(filled):
        if len(set(zip(first.cells, second.cells, strict=True))) >= 0.9 * len(first.cells):
            return first
    if not filled or not filled[0].is_distinct or filled[0].is_worded or filled[0].role is Role.ASIDE:
        return None
    first, others = filled[0], [field.top for field in filled[1:] if not math.isnan(field.top)]
    if not first.is_numeric or (first.is_serial and (len(first.cells) > 3 or not first.name)):
        return first
    unnamed = not first.name and any(field.name for field in filled)
    whole = not (first.numbers % 1).any() and len(first.counts) == first.counts.total()
    return first if unnamed or (whole and first.top > 2 * max([*others, 5])) else None


def _two_part_labels(fields: list[Field]) -> list[tuple[Field, Field]]:
    """A first and a last name, or a title and its year."""
    if names := name_columns([field.name for field in fields]):
        return [(fields[names[0]], fields[names[1]])]
    titles = [field for field in fields[:1] if field.role in (Role.ITEM, Role.TITLE)]
    return [(title, year) for title in titles for year in fields if is_year(year.name)]


def alike(fields: list[Field], options: ReadOptions) -> list[Field]:
    """The largest set of columns that could be ratings on one scale."""
    return max(_families(fields, options), key=len, default=[])


def column_ids(block: list[Field]) -> list[str]:
    """What the columns are called, without a question that they all repeat. No two are called the same."""
    names = [field.name for field in block]
    for pattern in (r"(.+) \[(.+)\]", r"(.+?[?.:]) - (.+)"):  # as Google Forms and Qualtrics write a grid
        parts = [match for name in names if (match := re.fullmatch(pattern, name, re.DOTALL))]
        if len(parts) == len(names) and len({part[1] for part in parts}) == 1:
            names = [part[2] for part in parts]
    if not any(names):
        return [str(place) for place in range(1, len(block) + 1)]
    repeats = Counter(names)
    return [
        name if name and repeats[name] == 1 else f"{name} (column {field.position + 1})".strip()
        for name, field in zip(names, block, strict=True)
    ]


def _guessed_block(fields: list[Field], options: ReadOptions) -> tuple[list[Field], tuple[str, ...]]:
    """The columns of ratings, and a warning of those that only their names keep out."""
    numeric = [field for field in fields if field.is_numeric and (is_total(field.name) or not _is_aside(field))]
    if len(numeric) <= MOST_LINES:
        summaries = [numeric[at] for at in summary_lines([field.name for field in numeric], _lines(numeric))]
        fields = [field for field in fields if field not in summaries]
    about = [field for field in numeric if _ABOUT_THE_ROW.fullmatch(folded(field.name))]
    about = about if len(about) < len(numeric) / 2 else []
    block = _block([field for field in fields if field not in about], options)
    filled = [field.position for field in block if not field.is_empty]
    amid = [field for field in _passed_over(fields, block) if filled[0] < field.position < filled[-1]]
    block = sorted(block + amid, key=lambda field: field.position)
    for edge, rest in ((block[0], block[1:]), (block[-1], block[:-1])):
        if len(rest) > 2 and len(edge.numbers) > 3 and is_finer(_lines([edge]), _lines(rest)):
            raise OpenQuestion(
                f"Only {edge.label} holds fractions, as an average or an outside score would. Is it ratings too?",
                Setting.COLUMNS,
                tuple(Choice(_described(each), replace(options, columns=span_of(each))) for each in (rest, block)),
            )
    doubtful = _passed_over(fields, block)
    return block, (f"By name, these are no items and were not read: {labels_of(doubtful)}.",) if doubtful else ()


def _lines(fields: list[Field]) -> Floats:
    return np.array([list(map(number, field.cells[:CELLS_COMPARED])) for field in fields])


def _block(fields: list[Field], options: ReadOptions) -> list[Field]:
    families = _families(fields, options)
    if not families:
        raise InputError(
            "No columns of ratings were found. Say which columns hold them, such as 2-101.", Setting.COLUMNS
        )
    grids = [family for family in families if len(family) > 1]
    if len(grids) == 1 and not any(family[0].is_numeric for family in families if family is not grids[0]):
        families = grids  # a lone question in words is about something else
    offers = []
    for family in families:
        under = [[field for field in family if field.question == text] for text in {f.question: 0 for f in family}]
        offers += [*under, family] if sum(len(part) > 1 for part in under) > 1 else [family]
    if len(offers) == 1:
        # What the sample leaves empty may be rated further down.
        chosen = set(offers[0])
        headed = any(field.name for field in fields)
        return [f for f in fields if f in chosen or (f.is_empty and not _is_aside(f) and (f.name or not headed))]
    offers.sort(key=len, reverse=True)
    offers = [offer for offer in offers if len(offer) > 1] or offers
    offers = [_with_gaps_filled(offer, fields) for offer in offers[:7]]
    everything = [field for field in fields if any(field in family for family in families)]
    if all(field.is_numeric for field in everything) and not any(set(everything) <= set(offer) for offer in offers):
        offers.append(_with_gaps_filled(everything, fields))
    raise OpenQuestion(
        "The columns hold answers of more than one kind. Which are the ratings to use? "
        f"They could be columns {listing([span_of(offer) for offer in offers], 5).replace(' and ', ' or ')}.",
        Setting.COLUMNS,
        tuple(Choice(_described(offer), replace(options, columns=span_of(offer))) for offer in offers),
    )


def _families(fields: list[Field], options: ReadOptions) -> list[list[Field]]:
    """The columns that may hold ratings, sorted by the kind of answer that they hold."""
    fields = [field for field in fields if not field.is_empty and not _is_aside(field)]
    if options.answers:
        listed = set(map(answer_key, options.answers))
        return [found] if (found := [f for f in fields if not listed.isdisjoint(map(answer_key, f.counts))]) else []
    numeric = [field for field in fields if field.is_numeric and not field.is_times]
    usual = median_low([field.top for field in numeric if not math.isnan(field.top)] or [0])
    reach = math.inf if options.values is Values.COUNTS else options.scale.high if options.scale else max(2 * usual, 10)
    families = [[field for field in numeric if (field.middle <= reach) == near] for near in (True, False)]
    worded: list[tuple[set[str], list[Field]]] = []
    for field in fields:
        if field.is_numeric or field.is_dates or not (field.is_worded or _repeats_words(field)):
            continue
        words = {text for text in field.counts if is_answer(text) or not field.is_worded}
        for seen, family in worded:
            if ladder_for(seen | words) if field.is_worded and family[0].is_worded else _overlap(seen, words):
                seen |= words
                family.append(field)
                break
        else:
            worded.append((words, [field]))
    # Words that no ladder knows, and yes or no, are the ratings only when nothing else is.
    graded = [family for seen, family in worded if len(ladder_for(seen) or ()) > 2]
    likely = [family for family in families + graded if family]
    if any(len(family) > 1 for family in likely):
        return likely
    return [family for _, family in worded if len(family) > 1] or likely


def _is_aside(field: Field) -> bool:
    """Whether its name says that a column is no item. "Dr. No" only sounds like an id, as its numbers show."""
    if field.role in _LABEL_ROLES:
        return not field.is_rated or field.is_serial or (field.is_distinct and field.top > 10 and len(field.cells) > 20)
    remarks = field.is_empty and re.search(r"comment|remark|notes", folded(field.name))
    return field.role in (Role.ASIDE, Role.GROUP) or is_total(field.name) or bool(remarks)


def _passed_over(fields: list[Field], block: list[Field]) -> list[Field]:
    """The columns that only their names keep out of the block."""
    top = max((field.top for field in block if not math.isnan(field.top)), default=0)
    chosen = set(block)
    return [f for f in fields if f not in chosen and f.is_numeric and f.top <= max(top, 5) and not is_total(f.name)]


def _repeats_words(field: Field) -> bool:
    return len(field.counts) <= 11


def _overlap(seen: set[str], words: set[str]) -> bool:
    return len(seen & words) >= min(len(seen), len(words)) / 2


def _with_gaps_filled(block: list[Field], fields: list[Field]) -> list[Field]:
    chosen, span = set(block), range(block[0].position, block[-1].position)
    return [field for field in fields if field in chosen or (field.is_empty and field.position in span)]


def _described(block: list[Field]) -> str:
    questions = {field.question for field in block}
    about = shortened(questions.pop(), 70) if len(questions) == 1 else ""
    about = about or (labels_of(block, 2) if block[0].name else "")
    return f"Column{'s' * (len(block) > 1)} {shortened(span_of(block))}{f': {about}' if about else ''}"
