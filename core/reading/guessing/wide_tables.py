"""The columns of a table that has a person a row, or an item a row."""

import math
import re
from statistics import median_low

from core.errors import InputError
from core.reading.answers import answer_key, is_answer, ladder_for
from core.reading.cells import excerpt, folded
from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.columns import Columns
from core.reading.guessing.direction import direction_of
from core.reading.guessing.fields import Field, find_span, labels_of, named, span_of
from core.reading.guessing.guess import Guess, Sureness
from core.reading.guessing.labels import labels_and_time, rows_are
from core.reading.guessing.strays import lines_of, without_strays
from core.reading.guessing.summaries import MOST_LINES, summary_lines
from core.reading.names import Role, is_about, is_total
from core.reading.notes import note
from core.reading.options import Answer, Layout, OpenQuestion, ReadOptions, Values

_NO_RATINGS = "No columns of ratings were found. Say which columns hold them, such as 2-101."
_NUDGE = Sureness.FAINT / 5  # it puts several columns before one, and more before fewer
_MOST_WORDS = 11  # in a column of answers that no ladder knows
_LABEL_ROLES = (Role.USER, Role.ITEM, Role.TITLE, Role.NAME, Role.ID)
_ABOUT_THE_ROW = re.compile(
    r"(number of|no\.? of|# of|how many) .*|grade|class|level|score|rank|rating|overall|(imdb|metacritic)( \w+)?"
)


def wide_arrangement(columns: Columns, options: ReadOptions) -> Arrangement:
    block = None
    if options.columns is not None:
        spanned = {*find_span(columns.all, options.columns), *columns.included}
        block = [field for field in columns.free if field in spanned]
    taken = set(block or columns.included)
    labels, time = labels_and_time([field for field in columns.free if field not in taken], columns, options)
    if block is None:
        spoken_for = labels, time, *columns.written_by_program
        block = _guessed_block([field for field in columns.free if field not in spoken_for], columns, options)
    if not block:
        raise InputError(_NO_RATINGS, "columns")
    by_item = options.layout is Layout.WIDE_BY_ITEM or (options.layout is None and bool(options.item))
    if options.layout is None and options.user is None and not by_item and labels:
        by_item = rows_are(labels, block, columns, options) is Role.ITEM
    if by_item and columns.group:
        raise InputError("With an item a row, no column can say which group a person is in.", "group_column")
    cells = [field.cells for field in block]
    kind, best = direction_of(block, cells if by_item else list(zip(*cells, strict=True)), columns, options)
    if not by_item:
        return Arrangement(Layout.WIDE, columns.all, block, kind, best, user=labels, time=time)
    used = {labels, *block}
    texts = [field for field in columns.free if field not in used and field.is_text]
    title = next(iter(named(texts, Role.TITLE, Role.ITEM, Role.NAME)), None) if labels and labels.holds_codes else None
    genres = next(iter(named(texts + columns.about_item, Role.GENRES)), None) if labels else None
    return Arrangement(
        Layout.WIDE_BY_ITEM, columns.all, block, kind, best, item=labels, time=time, title=title, genres=genres
    )


def alike(fields: list[Field], options: ReadOptions) -> list[Field]:
    """The largest set of columns that could be ratings on one scale."""
    families = _families(fields, options)
    return max(families, key=lambda family: (len(family) > 1, _points(family, families, options)), default=[])


def _guessed_block(fields: list[Field], columns: Columns, options: ReadOptions) -> list[Field]:
    included = set(columns.included)
    fields = [field for field in fields if field not in included]
    numeric = [field for field in fields if field.is_numeric and (is_total(field.name) or not _is_aside(field))]
    summed = sorted([*numeric, *included], key=lambda field: field.position)
    if len(summed) <= MOST_LINES:
        summaries = [summed[line] for line in summary_lines([field.name for field in summed], lines_of(summed))]
        fields = [field for field in fields if field not in summaries]
        if summaries:
            columns.evidence.add(f"What is worked out from the other columns is no rating: {labels_of(summaries)}.")
    about = [field for field in numeric if _ABOUT_THE_ROW.fullmatch(folded(field.name)) and not field.question]
    about = about if len(about) < len(numeric) / 2 else []
    block = _block([field for field in fields if field not in about], columns, options)
    filled = [field.position for field in block if not field.is_empty] or [0]
    amid = [field for field in _passed_over(fields, block) if filled[0] < field.position < filled[-1]]
    # A column that is mostly "Veto", or some such word, still shares its cells with the others.
    seen = {text for field in block for text in field.counts}
    worded = [field for field in fields if field.is_text and not _is_aside(field) and len(field.counts) <= _MOST_WORDS]
    akin = [field for field in worded if field.holds_only_vetoes or (seen and _overlap(seen, set(field.counts)))]
    block = sorted({*block, *amid, *akin, *_unanimous(fields, block), *included}, key=lambda field: field.position)
    if by_name := _passed_over(fields, block):
        columns.warnings.append(note("By name, these are no items and were not read[: {}].", labels_of(by_name)))
    return without_strays(block, columns, options)


def _unanimous(fields: list[Field], block: list[Field]) -> list[Field]:
    """The columns of one or two words beside answers in unknown words. Everyone may agree on these items."""
    if not block or not all(field.is_text for field in block):
        return []
    near = range(block[0].position - 1, block[-1].position + 2)
    beside = [field for field in fields if field.position in near and field.is_text and len(field.counts) < 3]
    return [field for field in beside if not (field.role or is_about(field.name))]


def _block(fields: list[Field], columns: Columns, options: ReadOptions) -> list[Field]:
    families = _families(fields, options)
    if columns.included:  # other numbers may join numbers, and like words may join words
        together = _families([*columns.included, *fields], options)
        kin = [family for family in together if set(family) & set(columns.included)]
        has_numbers = any(field.is_numeric for field in columns.included)
        words = [field for family in kin for field in family if not field.is_numeric]
        numeric = [family for family in families if has_numbers and family[0].is_numeric]
        families = numeric or ([words] if words else [])
        if not families:
            return []
    if not families:
        raise _which_columns(fields, options)
    main, *rest = families
    if len(rest) == 1 and len(rest[0]) < 3 <= len(main) and rest[0][0].is_numeric and columns.is_headed:
        families = [main + rest[0]]  # so few are asked about with any other strays
    offers = []
    for family in families:
        under = [[field for field in family if field.question == text] for text in {f.question: 0 for f in family}]
        is_parted = sum(len(part) > 1 and bool(part[0].question) for part in under) > 1 and not columns.included
        offers += [*under, family] if is_parted else [family]
    everything = sorted({field for family in families for field in family}, key=lambda field: field.position)
    clues = [Guess(tuple(offer), "", _points(offer, offers, options)) for offer in offers]
    if all(field.is_numeric for field in everything) and not any(set(everything) <= set(offer) for offer in offers):
        clues.append(Guess(tuple(everything), "", 0))
    answers = {clue.value: _choosing(clue.value, offers, everything, options) for clue in clues}
    question = "The columns hold answers of more than one kind. Which are the ratings to use?"
    chosen = offers[0] if len(offers) == 1 else columns.evidence.choose(clues, answers, question, ("columns", "ignore"))
    # What the sample leaves empty may be rated further down.
    taken, questions = set(chosen), {field.question for field in chosen}
    waiting = {f for f in fields if f.is_empty and not _is_aside(f) and f.question in questions}
    return [f for f in fields if f in taken or (f in waiting and (f.name or not columns.is_headed))]


def _points(offer: list[Field], offers: list[list[Field]], options: ReadOptions) -> float:
    """How much some columns look like the ratings. Two grids come out close, and so are asked about."""
    most_of_others = max((len(other) for other in offers if other is not offer), default=0)
    share = len(offer) / (len(offer) + most_of_others)
    if not (options.answers or offer[0].is_numeric or _is_graded({text for field in offer for text in field.counts})):
        # Words that no ladder knows, and yes or no, are the ratings only where they fill most of the table.
        if len(offer) >= 2 * most_of_others:
            return Sureness.STRONG + Sureness.DOUBTFUL
        return Sureness.LIKELY + (_NUDGE if len(offer) > 1 else 0)
    if len(offer) == 1:
        return Sureness.FIRM if offer[0].is_numeric else Sureness.DOUBTFUL
    is_mixed = len({field.question for field in offer}) > 1
    return Sureness.STRONG + _NUDGE + (0 if is_mixed else Sureness.FAINT - _NUDGE) + _NUDGE * share


def _is_graded(words: set[str]) -> bool:
    """Whether most of the words are answers on a ladder of more than yes and no."""
    known = set(filter(is_answer, words))
    return len(known) > len(words) / 2 and len(ladder_for(known) or ()) > 2


def _choosing(
    offer: tuple[Field, ...], offers: list[list[Field]], everything: list[Field], options: ReadOptions
) -> Answer:
    """An answer that names what to leave out, so that it holds when the file gains columns of ratings."""
    offered = set(offer)
    others = [field.option for field in everything if field not in offered]
    chosen = options.adding("ignore", *others) if others else options
    if len(offer) == 1:
        chosen = chosen.adding("include", offer[0].option)
    elif parts := [other for other in map(set, offers) if other < offered]:
        chosen = chosen.adding("include", *(field.option for field in offer if field not in parts[0]))
    return Answer(_described(list(offer)), chosen)


def _which_columns(fields: list[Field], options: ReadOptions) -> InputError:
    if not (filled := [field for field in fields if not field.is_empty]):
        return InputError(_NO_RATINGS, "columns")
    runs = [filled[start:] for start in range(min(3, len(filled)))]
    choices = [Answer(_described(run), options.adding("include", *(field.option for field in run))) for run in runs]
    return OpenQuestion("No column looks like ratings. Which columns hold them?", "columns", tuple(choices))


def _families(fields: list[Field], options: ReadOptions) -> list[list[Field]]:
    """The columns that may hold ratings, sorted by the kind of answer that they hold."""
    fields = [field for field in fields if not field.is_empty and not _is_aside(field)]
    if options.answers:
        listed = set(map(answer_key, options.answers))
        answered = [field for field in fields if not listed.isdisjoint(map(answer_key, field.counts))]
        return [answered] if answered else []
    numeric = [field for field in fields if field.is_numeric and not field.is_times]
    if options.values is not Values.COUNTS:
        numeric = [field for field in numeric if not field.is_years] or numeric
    plain = [field for field in numeric if not is_about(field.name)] or numeric
    usual = median_low([field.top for field in plain if not math.isnan(field.top)] or [0])
    reach = math.inf if options.values is Values.COUNTS else options.scale.high if options.scale else max(2 * usual, 10)
    families = [[field for field in numeric if (field.middle <= reach) == near] for near in (True, False)]
    if len(families[0]) > 1:  # a length or a price is known by its name and its size together
        families[1] = [field for field in families[1] if not is_about(field.name)]
    return [family for family in families if family] + _families_in_words(fields)


def _families_in_words(fields: list[Field]) -> list[list[Field]]:
    worded: list[tuple[set[str], list[Field]]] = []
    for field in fields:
        if field.is_numeric or field.is_dates or not (field.is_worded or len(field.counts) <= _MOST_WORDS):
            continue
        words = {text for text in field.counts if is_answer(text) or not field.is_worded}
        for seen, family in worded:
            if ladder_for(seen | words) if field.is_worded and family[0].is_worded else _overlap(seen, words):
                seen |= words
                family.append(field)
                break
        else:
            worded.append((words, [field]))
    return [family for seen, family in worded if len(family) > 1 or _is_graded(seen)]


def _is_aside(field: Field) -> bool:
    """Whether its name says that a column is no item. "Dr. No" only sounds like an id, as its numbers show."""
    if field.short != field.name:
        return is_total(field.short)
    if field.role in _LABEL_ROLES:
        return not field.is_rated or field.is_serial or (field.is_distinct and field.top > 10 and len(field.cells) > 20)
    remarks = field.is_empty and re.search(r"comment|remark|notes", folded(field.name))
    return field.role in (Role.ASIDE, Role.GROUP, Role.CREATOR) or is_total(field.name) or bool(remarks)


def _passed_over(fields: list[Field], block: list[Field]) -> list[Field]:
    """The columns that only their names keep out of the block."""
    top = max((field.top for field in block if not math.isnan(field.top)), default=0)
    chosen = set(block)
    return [f for f in fields if f not in chosen and f.is_numeric and f.top <= max(top, 5) and not is_total(f.name)]


def _overlap(seen: set[str], words: set[str]) -> bool:
    return len(seen & words) >= min(len(seen), len(words)) / 2


def _described(block: list[Field]) -> str:
    questions = {field.question for field in block}
    about = excerpt(questions.pop(), 70) if len(questions) == 1 else ""
    about = f"“{about}”" if about else labels_of(block, 2) if block[0].name else ""
    span = f"{'Columns' if len(block) > 1 else 'Column'} {excerpt(span_of(block))}"
    return f"{span}: {about}" if about else span
