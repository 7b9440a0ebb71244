"""What a cell says beside its number: the label of `4 - Good` and the top of `4/5`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Floats, Mask
from core.reading.answers import standing
from core.reading.cells import is_no_answer, label_of, number, quoted
from core.reading.guessing.guess import Evidence
from core.reading.options import Answer, End, OpenQuestion, ReadOptions, Values

_LOWEST_AMOUNTS = ("", "none", "nil", "unfamiliar")  # with a number, these start a scale


def labelled_as_unrated(texts: Sequence[str], numbers: Floats) -> Mask:
    """Which texts mean “not rated”: `6 - Don't know` does, but `3 - Not sure` in the middle of a scale does not."""
    marked = np.array([label not in _LOWEST_AMOUNTS and is_no_answer(label) for label in map(label_of, texts)], bool)
    others = numbers[~marked & ~np.isnan(numbers)]
    outer: Mask = marked & ~((numbers > others.min(initial=np.inf)) & (numbers < others.max(initial=-np.inf)))
    return outer


def best_end(rising: Sequence[str], options: ReadOptions, evidence: Evidence) -> End:
    """The end of the scale that the labels call the best. The texts are in order of their numbers."""
    labelled = [text for text in rising if any(map(str.isalpha, label_of(text)))]
    if not labelled:
        return End.HIGHEST
    lowest = number(rising[0])
    middle = (lowest + number(rising[-1])) / 2
    slope = sum(standing(label_of(text)) * (number(text) - middle) for text in labelled)
    is_unit = len({label_of(text)[:4] for text in labelled}) == 1  # "1 star", "2 stars"
    examples = f"The ratings have labels: {quoted([labelled[0], labelled[-1]])}."
    if slope or is_unit or lowest < 1 or options.values:
        evidence.add(examples)
        return End.LOWEST if slope < 0 else End.HIGHEST
    choices = (
        Answer("Ratings: higher is better", replace(options, values=Values.RATINGS)),
        Answer("Ranks: 1 is the best", replace(options, values=Values.RANKS)),
    )
    raise OpenQuestion(f"{examples} Which end is the best?", "values", choices)
