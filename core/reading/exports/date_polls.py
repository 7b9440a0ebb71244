"""Date polls, as Doodle, Framadate and Nextcloud Polls write them: dates across the top, and Yes, Maybe or No below."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain

from core.reading.answers import answer_key, synonyms
from core.reading.cells import folded, is_date, is_no_answer, quoted
from core.reading.exports.export import Export, FormProgram
from core.reading.names import Role, is_total, role_of
from core.reading.notes import note
from core.reading.options import Answer, Blanks, Layout, OpenQuestion, OtherAnswers, ReadOptions
from core.reading.sources.table import Rewritten, Row, SourceTable
from core.words import joined

_ANSWERS = ("No", "Maybe", "Yes")
_WHEN = re.compile(
    r"\b((mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)\b|\d:\d\d|\d ?[ap]m\b|[a-z] 20\d\d$|\d\.\d\d?\."
    r"|^\d\d?/\d\d?$|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?\b"
)
_ENDS = ("to", "bis", "end")
_MOST_ROWS_ABOVE = 12
_MOST_UNKNOWN_WORDS = 5


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    top = table.sample[:_MOST_ROWS_ABOVE]
    first = next((place for place, row in enumerate(top) if _is_dates(row.cells[1:])), None)
    if first is None:
        return None
    width = max(len(row.cells) for row in top)
    sample = [Row(line, (cells + [""] * width)[:width]) for line, cells in table.sample]
    above = sample[first].cells
    # A month or a day is written once, above the first of its times.
    slots = [place for place, cell in enumerate(_carried(above)) if _is_dates([cell])]
    others = [place for place in range(width) if place not in slots]
    person = min(others, key=lambda place: role_of(above[place]) not in (Role.USER, Role.NAME), default=None)
    if person is None:
        return None
    rungs = synonyms(_ANSWERS)

    def words(row: Row) -> list[str]:
        return [row.cells[place] for place in slots if not is_no_answer(row.cells[place])]

    def votes(row: Row) -> list[int]:
        return [rungs.get(answer_key(word), 0) for word in words(row)]

    def is_voter(row: Row) -> bool:
        """A row of counts or a comment is no voter, whereas one with a word that we do not know is."""
        is_worded = row.cells[person] and not any(re.search(r"\d", word) or word.count(" ") > 4 for word in words(row))
        return not is_total(row.cells[person]) and bool(all(votes(row)) or any(votes(row)) or is_worded)

    def is_heading(row: Row) -> bool:
        return _is_dates([row.cells[place] for place in slots]) or not (row.cells[person] or any(votes(row)))

    end = next((place for place in range(first, len(top)) if not is_heading(sample[place])), len(top))
    body = sample[end:]
    last = next((place for place, row in enumerate(body) if not is_voter(row)), len(body))
    given = dict.fromkeys(word for row in body[:last] for word in words(row))
    known = {word: rungs[answer_key(word)] for word in given if answer_key(word) in rungs}
    if len(given) - len(known) > _MOST_UNKNOWN_WORDS or not known:
        return None
    if last < len(body) / 2 - 2 or any(sum(map(bool, votes(row))) > 1 for row in body[last:]):
        return None
    headers = [row.cells for row in sample[first:end] if folded(row.cells[person]) not in _ENDS]
    if not (slots := [place for place in slots if any(cells[place] for cells in headers)]):
        return None
    slot_names = _slot_names([[cells[place] for place in slots] for cells in headers])
    names = dict(enumerate(above)) | dict(zip(slots, slot_names, strict=True))
    names[person] = names[person] if role_of(names[person]) else "Name"
    below = {row.line for row in body[last:]}

    def rows() -> Iterator[Row]:
        voters = (row for row in table.rows() if row.line >= body[0].line and row.line not in below)
        return chain(top[:first], [Row(top[first].line, list(names.values()))], voters)

    poll = Rewritten(table, rows)
    poll.unread = {note("A count or a comment below the poll"): sorted(below)}
    # Where voters write out No, an empty cell is no answer. One voter's No does not change what the others meant.
    writing_no = sum(1 in votes(row) for row in body[:last])
    blanks = Blanks.UNRATED if 2 * writing_no >= last else Blanks.LOWEST
    columns = ",".join(str(place + 1) for place in slots)
    defaults = ReadOptions(
        layout=Layout.WIDE, skip_rows=first, header_rows=1, columns=columns, answers=_ANSWERS, blanks=blanks
    )
    if unknown := [word for word in given if word not in known]:
        _check_maybe(unknown[0], known, options)
    return Export(FormProgram.DATE_POLL, poll, replace(defaults, other_answers=OtherAnswers.ASK))


def _check_maybe(word: str, known: dict[str, int], options: ReadOptions) -> None:
    """Raises a question if an unknown word may be the poll's Maybe. Any other is asked about with the values."""
    wordings = {rung: wording for wording, rung in known.items()}
    if 2 in wordings or options.answers or options.missing or options.as_lowest or options.as_highest:
        return
    choices = (
        Answer("Maybe", replace(options, answers=(wordings.get(1, "No"), word, wordings.get(3, "Yes")))),
        Answer("Yes", options.adding("as_highest", word)),
        Answer("No", options.adding("as_lowest", word)),
        Answer("No answer", options.adding("missing", word)),
    )
    raise OpenQuestion(f"Some voters answered {quoted([word])}. What does it mean?", "answers", choices)


def _is_dates(cells: list[str]) -> bool:
    dated = [is_date(cell) or bool(_WHEN.search(folded(cell))) for cell in cells if cell]
    return sum(dated) > len(dated) / 2


def _carried(cells: list[str]) -> list[str]:
    carried: Iterator[str] = accumulate(cells, lambda before, cell: cell or before)
    return list(carried)


def _slot_names(headers: list[list[str]]) -> list[str]:
    filled = [*map(_carried, headers[:-1]), headers[-1]]
    return [joined(*parts) for parts in zip(*filled, strict=True)]
