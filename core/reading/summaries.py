"""The rows and columns at the edge of a wide table that sum up the others."""

import re
import warnings
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.reading.cells import folded
from core.reading.names import is_total

MOST_LINES = 5000  # of a longer table, only names are looked at
CELLS_COMPARED = 40
_MOST_SUMMARIES = 7
_HINTS = re.compile(
    r"all|overall|min(imum)?|max(imum)?|sd|std|n|score|rating|rank|media|.*\b(average|avg|mean|total)\b.*"
)


def summary_lines(names: Sequence[str], lines: Floats) -> list[int]:
    """Which of the rows of `lines`, NaN where empty, are the sum, mean or the like of the others."""
    last = _closing(list(map(folded, names)), lines)
    rest = len(names) - last
    first = _closing(list(map(folded, names[:rest]))[::-1], lines[:rest][::-1])
    return [*range(first), *range(rest, len(names))]


def is_finer(line: Floats, others: Floats) -> bool:
    """Whether a line is full of fractions such as 3.2, where the others keep to wholes and halves."""
    own, theirs = (numbers[~np.isnan(numbers)] % 0.5 != 0 for numbers in (line, others))
    return bool(own.sum() >= max(2, len(own) / 3) and theirs.sum() < len(theirs) / 5)


def _closing(names: list[str], lines: Floats) -> int:
    """How many of the last lines are summaries: the first of them beyond doubt, and those after it by any sign."""
    for count in range(min(_MOST_SUMMARIES, len(names) - 2), 0, -1):
        others, own = lines[:-count], names[-count:]
        hinted = [is_total(name) or bool(_HINTS.fullmatch(name)) for name in own]
        results = _results(others)
        evidence = [_evidence(line, others, results) for line in lines[-count:]]
        # Max and Min are people too, and a keen one does give the highest rating of everything.
        named = hinted[0] and (own[0] not in ("min", "max") or {"min", "max"} <= set(own))
        sure = is_total(own[0]) or evidence[0] >= (2 if named else 8) or (named and is_finer(lines[-count], others))
        if sure and all(hint or found for hint, found in zip(hinted, evidence, strict=True)):
            return count
    return 0


def _results(others: Floats) -> list[Floats]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of columns that are empty
        return [
            *(result(others, axis=0) for result in (np.nanmean, np.nansum, np.nanmin, np.nanmax, np.nanstd)),
            np.nanstd(others, axis=0, ddof=1),
            (~np.isnan(others)).sum(axis=0).astype(np.float64),
        ]


def _evidence(line: Floats, others: Floats, results: list[Floats]) -> int:
    """How unlikely a person is to match one of the results by chance: a point for each ordinary rating that does."""
    compared = (~np.isnan(others)).sum(axis=0) > 1
    if not compared.any() or (others[:, compared] == line[compared]).all(axis=1).any():
        return 0
    cells = line[compared]
    odd = (cells % 0.5 != 0) | (cells > max(np.nanmax(others), 5))
    is_odd = odd.any() and (is_finer(line, others) or len(cells) > 5 or (cells > np.nanmax(others)).any())
    tenths = cells[~np.isnan(cells)] * 10
    rounding = 0.051 if np.allclose(tenths, tenths.round()) else 0.0051
    equal = max((np.abs(cells - result[compared]) < rounding for result in results), key=np.count_nonzero)
    if is_odd and equal.mean() >= 0.75:  # the corner, where two summaries meet, may hold anything
        return int(equal.sum() + 3 * (equal & odd).sum())
    if not equal.all():
        return 0
    # Among many people, the highest rating of nearly everything is the top of the scale.
    beyond = cells.min() > np.nanmax(others)
    return len(cells) * 2 if beyond else 1 + 2 * int(len(cells) - np.unique(cells, return_counts=True)[1].max())
