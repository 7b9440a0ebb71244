"""From the texts of the value cells to numbers on a scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Mask
from core.data import STARS, Scale, ValueKind, guess_scale
from core.data.scale import TOLERANCE
from core.errors import InputError, Setting
from core.reading.answers import answer_key, is_answer, ladder_for
from core.reading.cells import folded, is_grouped, is_no_answer, number, out_of, quoted
from core.reading.guessing.labelled import labelled_as_unrated, lowest_is_best
from core.reading.guessing.scales import Tally, last_rank, scale_of
from core.reading.ledger import Sieve
from core.reading.options import Choice, DecimalMark, OpenQuestion, ReadOptions, Values
from core.reading.sources.table import Column

_MOST_ANSWERS = 15


@dataclass(frozen=True, eq=False)
class Meaning:
    numbers: Floats  # for each of the column's texts
    scale: Scale
    kind: ValueKind = ValueKind.RATINGS
    answers: tuple[str, ...] = ()  # worst first, if the ratings are words


class UnknownAnswers(OpenQuestion):
    """The ratings are words, and their order is not known."""

    found: tuple[str, ...] = ()


class _Texts:
    """The distinct texts of the value cells, and how many records that are still in hold each."""

    def __init__(self, column: Column, sieve: Sieve) -> None:
        self.all, self._codes, self.ledger, self._sieve = column.texts, column.codes, sieve.ledger, sieve
        self.counts = np.bincount(column.codes[sieve.kept], minlength=len(column.texts))

    def among(self, texts: Mask) -> list[str]:
        """Those in use, the commonest first."""
        chosen = np.flatnonzero(texts & (self.counts > 0))
        return [self.all[at] for at in chosen[np.argsort(-self.counts[chosen], kind="stable")]]

    def share(self, texts: Mask) -> float:
        return float(self.counts[texts].sum() / max(1, self.counts.sum()))

    def tally(self, numbers: Floats) -> Tally:
        used = self.counts > 0
        levels, level_of = np.unique(numbers[used], return_inverse=True)
        return Tally(levels, np.bincount(level_of, self.counts[used]).astype(np.int64))

    def where(self, texts: Mask) -> str:
        return self._sieve.where(texts[self._codes])

    def drop(self, reason: str, texts: Mask) -> None:
        if found := self.among(texts):
            self._sieve.drop(f"{reason} ({quoted(found)})" if any(found) else reason, texts[self._codes])
            self.counts[texts] = 0


def interpret(column: Column, kind: Values, sieve: Sieve, options: ReadOptions, *, gapless: bool) -> Meaning:
    texts = _Texts(column, sieve)
    decimal = options.decimal or _decimal_mark(texts.among(texts.counts > 0), kind, options)
    numbers = np.array([number(text, decimal) for text in texts.all], dtype=np.float64)
    listed, missing = set(map(answer_key, options.answers or ())), set(map(folded, options.missing or ()))
    unrated = np.isin(numbers, [number(text) for text in missing]) | np.array(
        [folded(text) in missing or (is_no_answer(text) and answer_key(text) not in listed) for text in texts.all], bool
    )
    for at in np.flatnonzero(labelled_as_unrated(texts.all, numbers)):
        unrated[at] |= answer_key(texts.all[at]) not in listed
    gapless = gapless and not texts.among(unrated)
    texts.drop("No rating", np.array([not text for text in texts.all], dtype=bool))
    texts.drop("Marked as not rated", unrated)
    if not texts.counts.any():
        raise InputError("No ratings were found: every cell for them is empty or marked as not rated.", Setting.RATING)

    if answers := options.answers or _guessed_answers(texts, np.isnan(numbers), options):
        return _from_answers(texts, answers)
    texts.drop("Not a number", np.isnan(numbers))
    if kind is Values.RATINGS:
        return _from_ratings(texts, numbers, options, gapless)
    texts.drop(f"Not a {kind.value.removesuffix('s')} above 0", ~(numbers > 0))
    if not texts.counts.any():
        raise InputError(f"None of the numbers is above 0, so they are not {kind.value}.", Setting.VALUES)
    return _from_counts(texts, numbers, options) if kind is Values.COUNTS else _from_ranks(texts, numbers, options)


def _decimal_mark(texts: Sequence[str], kind: Values, options: ReadOptions) -> DecimalMark | None:
    """Which mark is the decimal one, where numbers such as 1,234 make it matter."""
    for mark, its_own, other in (
        (",", DecimalMark.COMMA, DecimalMark.POINT),
        (".", DecimalMark.POINT, DecimalMark.COMMA),
    ):
        marked = [text for text in texts if mark in text and not np.isnan(number(text))]
        if not marked or not all(is_grouped(text, mark) for text in marked):
            continue
        if kind is Values.COUNTS:
            return other
        if mark == "," and any(text.count(mark) == 1 for text in marked):
            raise OpenQuestion(
                f"Is the comma in “{marked[0]}” a decimal mark, or does it set thousands apart?",
                Setting.DECIMAL,
                (
                    Choice("A decimal mark", replace(options, decimal=its_own)),
                    Choice("It sets thousands apart", replace(options, decimal=other)),
                ),
            )
    return None


def _guessed_answers(texts: _Texts, worded: Mask, options: ReadOptions) -> tuple[str, ...]:
    """The ladder of answers, or nothing if the ratings are numbers but for the odd slip."""
    words = texts.among(worded)
    known = np.array(list(map(is_answer, texts.all)), dtype=bool) if words else worded
    few = texts.counts[worded].sum() <= (1 if texts.share(known) else 2) and texts.share(worded) < 0.5
    if few or (texts.share(worded) <= 0.2 and texts.share(known) <= 0.02):
        return ()
    if (texts.share(~known) <= 0.02 or texts.counts[~known].sum() == 1) and (ladder := ladder_for(texts.among(known))):
        return ladder
    found = tuple({answer_key(text): text for text in reversed(texts.among(texts.counts > 0))}.values())
    cause = f"The ratings hold text where numbers are expected: {quoted(words)} ({texts.where(worded)})."
    if len(found) > _MOST_ANSWERS and len(words) > _MOST_ANSWERS:
        raise InputError(f"{cause} Choose the column that holds the ratings.", Setting.RATING)
    choices: tuple[Choice, ...] = ()
    if texts.share(worded) < 1:
        missing = (*(options.missing or ()), *words)
        choices = (Choice("They mean “not rated”", replace(options, missing=missing)),)
    question = UnknownAnswers(
        f"{cause} If these are answers, put them in order from worst to best; if not, choose another column.",
        (Setting.ANSWERS, Setting.MISSING) if choices else Setting.ANSWERS,
        choices,
    )
    question.found = found
    raise question


def _from_answers(texts: _Texts, answers: tuple[str, ...]) -> Meaning:
    rungs = {answer_key(answer): rung for rung, answer in enumerate(answers, 1)}
    if len(rungs) < len(answers):
        raise InputError("List each answer once, from worst to best.", Setting.ANSWERS)
    numbers = np.array([rungs.get(answer_key(text), np.nan) for text in texts.all], dtype=np.float64)
    if texts.share(np.isnan(numbers)) == 1:
        found = quoted(texts.among(np.isnan(numbers)), 6)
        raise InputError(f"None of the listed answers is in the file, which has {found}.", Setting.ANSWERS)
    texts.drop("Not one of the answers", np.isnan(numbers))
    if len(answers) == 1:  # a tick for what is liked
        texts.ledger.facts.append(("Answers", f"“{answers[0]}” counts as something liked, with 5 stars"))
        return Meaning(numbers * STARS.high, STARS, ValueKind.PRESENCE, answers)
    texts.ledger.facts.append(("Answers", ", ".join(f"{rung} = {text}" for rung, text in enumerate(answers, 1))))
    return Meaning(numbers, Scale(1, len(answers)), answers=answers)


def _from_ratings(texts: _Texts, numbers: Floats, options: ReadOptions, gapless: bool) -> Meaning:
    numbers, stated = _on_stated_scale(texts, numbers)
    options = replace(options, scale=options.scale or stated)
    tally = texts.tally(numbers)
    levels = tally.levels
    scale = scale_of(tally, options, lambda odd: texts.where(np.isin(numbers, odd)), gapless=gapless)
    off = (numbers < scale.low - TOLERANCE) | (numbers > scale.high + TOLERANCE)
    if texts.share(off) == 1:
        raise InputError(f"The ratings run from {levels[0]:g} to {levels[-1]:g}, outside {scale}.", Setting.SCALE)
    texts.drop(f"Off the scale of {scale}", off)
    if options.scale is None and not scale.is_usual:
        texts.ledger.warnings.append(
            f"The ratings fit no usual scale, so {scale} was taken from their own range. "
            "Set the scale if other ratings were possible."
        )
    elif options.scale is None and options.missing is None and scale.low == 0 in levels and scale.high > 1:
        texts.ledger.warnings.append("0 was read as the lowest rating. If it means “not rated”, change how it is read.")
    # Labelled numbers such as "1 - Excellent" are offered as answers, so that their order can be turned round.
    labelled = sorted(texts.among(~off), key=number)
    worded = len(labelled) == len(levels) <= _MOST_ANSWERS and any(text[-1].isalpha() for text in labelled)
    if lowest_is_best(labelled, options):
        texts.ledger.facts.append(
            ("Values", f"Reversed, as their labels say: {scale.low:g} is the best and becomes {scale.high:g}")
        )
        numbers, labelled = scale.low + scale.high - numbers, labelled[::-1]
    return Meaning(numbers, scale, answers=tuple(labelled) if worded else ())


def _on_stated_scale(texts: _Texts, numbers: Floats) -> tuple[Floats, Scale | None]:
    """Ratings such as 2/10 name the top of their scale. Of several tops, all are brought to the highest."""
    tops = np.array(list(map(out_of, texts.all)))
    stated = ~np.isnan(tops) & (texts.counts > 0)
    if texts.share(stated) < 0.5:
        return numbers, None
    top = float(tops[stated].max())
    if tops[stated].min() < top:
        texts.drop("Not said out of how many", ~stated)
        texts.ledger.facts.append(("Values", f"Out of different numbers, all converted to out of {top:g}"))
        numbers = numbers * top / tops
    lowest = min(float(numbers[(texts.counts > 0) & (stated | (numbers >= 0))].min()), 1 if top > 1 else 0)
    scale = guess_scale(lowest, top)
    return numbers, scale if scale.high == top else Scale(lowest, top)


def _from_counts(texts: _Texts, numbers: Floats, options: ReadOptions) -> Meaning:
    if options.scale not in (None, STARS):
        raise InputError("Counts have no scale of their own: they become 3 to 5 stars.", Setting.SCALE)
    texts.ledger.facts.append(("Values", "Counts, turned into 3 to 5 stars by their rank within each user"))
    return Meaning(numbers, STARS, ValueKind.COUNTS)


def _from_ranks(texts: _Texts, numbers: Floats, options: ReadOptions) -> Meaning:
    last = max(2.0, last_rank(texts.tally(numbers), options))
    texts.drop(f"Not a rank from 1 to {last:g}", (numbers < 1) | (numbers > last))
    scale = options.scale or Scale(1, last)
    texts.ledger.facts.append(
        ("Values", f"Ranks, reversed: 1 becomes {scale.high:g} and {last:g} becomes {scale.low:g}")
    )
    return Meaning(scale.high - (numbers - 1) * (scale.high - scale.low) / (last - 1), scale)
