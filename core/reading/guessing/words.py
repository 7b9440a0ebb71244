"""Words in the cells of ratings: answers on a ladder, ticks, and the odd word among numbers."""

import re
from dataclasses import replace
from itertools import permutations

import numpy as np

from core.arrays import Mask
from core.errors import InputError
from core.reading.answers import answer_key, is_answer, ladder_for, standing, synonyms
from core.reading.cells import number, quoted
from core.reading.guessing.texts import Texts
from core.reading.options import Answer, Blanks, OpenQuestion, ReadOptions

MOST_ANSWERS = 15
_MOST_ODD_WORDS = 200
_STRAY_NOES = 0.15  # of the written answers


class UnknownAnswers(OpenQuestion):
    """The ratings are words, and their order is not known."""

    found: tuple[str, ...] = ()


def answers_of(texts: Texts, worded: Mask, options: ReadOptions, *, has_gaps: bool) -> tuple[str, ...]:
    """The ladder of answers, or nothing if the ratings are numbers. `has_gaps` means a wide table with blanks."""
    words = texts.among(worded)
    if not words:
        return ()
    known = np.array(list(map(is_answer, texts.all)), dtype=bool) & worded
    if texts.share(worded) < 0.5 and (texts.share(known) <= 0.02 or texts.counts[known].sum() == 1):
        # A slip such as 3-4, or a formula's error, says nothing that could change a result. "Never" does.
        meant = worded & np.array([not re.search(r"\d|^#", text) for text in texts.all])
        if 0 < len(texts.among(meant)) <= _MOST_ODD_WORDS:
            raise question_about(texts, meant, "numbers", options)
        if texts.share(worded) <= 0.2 or texts.counts[worded].sum() <= 2:
            return ()
    ladder = ladder_for(texts.among(known))
    if has_gaps and options.blanks is None and texts.share(worded) == 1:
        _check_blanks(texts, words, options)
    if ladder and texts.share(known) == 1:
        return ladder
    are_few_unknown = texts.share(~known) <= 0.15 and len(texts.among(~known)) <= _MOST_ODD_WORDS
    if ladder and texts.share(worded) == 1 and are_few_unknown:
        raise question_about(texts, worded & ~known, "known answers", options)
    raise _which_order(texts, worded, options)


def question_about(texts: Texts, odd: Mask, others: str, options: ReadOptions) -> OpenQuestion:
    words = texts.among(odd)
    word = quoted(words[:1])
    choices = [
        Answer(f"{word} is the lowest rating", options.adding("as_lowest", words[0])),
        Answer(f"{word} means “not rated”", options.adding("missing", words[0])),
        Answer(f"{word} is the highest rating", options.adding("as_highest", words[0])),
    ]
    if len(words) > 1:
        choices += [
            Answer(f"All {len(words)} words mean “not rated”", options.adding("missing", *words)),
            Answer(f"All {len(words)} words are the lowest rating", options.adding("as_lowest", *words)),
        ]
    if not re.search("veto|awful|terrible|never|no way|hate|nope|refuse|allerg|^no\\b", words[0], re.IGNORECASE):
        choices.insert(0, choices.pop(1))
    doubt = f"Other words stand among the {others} ({texts.where(odd)}): {quoted(words)}."
    asked = f"What does {word} mean? An objection that is left out lifts the item."
    return OpenQuestion(f"{doubt} {asked}", ("missing", "as_lowest"), tuple(choices))


def _check_blanks(texts: Texts, words: list[str], options: ReadOptions) -> None:
    """Raises a question if hardly anybody says no, as an empty cell may be how the others say it."""
    distinct = list({answer_key(word): word for word in words}.values())
    rungs = synonyms(("No", "Maybe", "Yes"))
    if len(distinct) > 1 and not all(answer_key(word) in rungs for word in distinct):
        return
    noes = [word for word in distinct if rungs.get(answer_key(word)) == 1]
    if texts.share(texts.listed(noes)) > _STRAY_NOES:
        return
    rising = tuple(sorted(distinct, key=lambda word: rungs.get(answer_key(word), 0)))
    with_no = rising if noes else ("No", *rising)
    choices = (
        Answer("No: the lowest rating", replace(options, answers=with_no, blanks=Blanks.LOWEST)),
        Answer("Not rated: only what is marked counts", replace(options, answers=rising, blanks=Blanks.UNRATED)),
    )
    doubt = f"The cells are empty or hold only {quoted(distinct)}."
    raise OpenQuestion(f"{doubt} What does an empty cell mean?", "blanks", choices)


def _which_order(texts: Texts, worded: Mask, options: ReadOptions) -> InputError:
    words = texts.among(worded)
    answers = tuple({answer_key(text): text for text in reversed(texts.among(texts.counts > 0))}.values())
    cause = f"The ratings hold text where numbers are expected: {quoted(words)} ({texts.where(worded)})."
    if len(answers) > MOST_ANSWERS and len(words) > MOST_ANSWERS:
        return InputError(f"{cause} Choose the column that holds the ratings.", "rating")
    choices = [
        Answer(f"From worst to best: {', '.join(order)}", replace(options, answers=order)) for order in _orders(answers)
    ]
    if is_mixed := texts.share(worded) < 1:
        choices.insert(1, Answer("The words mean “not rated”", options.adding("missing", *words)))
    question = UnknownAnswers(
        f"{cause} If these are answers, put them in order from worst to best; if not, choose another column.",
        ("answers", "missing") if is_mixed else "answers",
        tuple(choices),
    )
    question.found = answers
    return question


def _orders(answers: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The orders to offer: all for a few answers, and for more those that their words, numbers or grades suggest."""
    numbers = sorted(value for value in map(number, answers) if not np.isnan(value))
    middle = (numbers[0] + numbers[-1]) / 2 if numbers else 0

    def worth(text: str) -> float:
        return middle + standing(text) * (middle + 1) * 2 if np.isnan(value := number(text)) else value

    def grade(text: str) -> tuple[str, int]:
        return text.rstrip("+-−").casefold(), {"+": -1, "-": 1, "−": 1}.get(text[-1], 0)

    suggested, graded = tuple(sorted(answers, key=worth)), tuple(sorted(answers, key=grade, reverse=True))
    if len(answers) <= 3:
        return list(permutations(suggested))
    orders = [suggested, suggested[::-1], graded, graded[::-1]]
    return list(dict.fromkeys(orders[2:] + orders[:2] if max(map(len, answers)) < 3 else orders))
