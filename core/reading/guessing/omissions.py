"""What a ballot says of the items that it leaves out."""

from dataclasses import replace

import numpy as np

from core.data import STARS, Ratings, Scale, ValueKind
from core.reading import limits
from core.reading.cells import quoted
from core.reading.guessing.arrangement import Arrangement
from core.reading.import_log import ImportLog
from core.reading.import_report import Fact
from core.reading.notes import note
from core.reading.options import Blanks, End, Layout, ReadOptions, Values

_MOST_CELLS = 10_000_000


def with_omissions(ratings: Ratings, arrangement: Arrangement, options: ReadOptions, log: ImportLog) -> Ratings:
    """The ratings, with the gaps filled if being left off a ballot is itself an answer."""
    users, items = ratings.shape
    is_ticks = arrangement.layout is Layout.TICKS
    ticks_are_noes = is_ticks and options.best is End.LOWEST
    if arrangement.layout.is_ballots and (ticks_are_noes or options.blanks is Blanks.LOWEST):
        if users * items > _MOST_CELLS:
            raise limits.too_large("ballots", f"{_MOST_CELLS:,} voters times items")
        effect = note("Counts as the highest" if ticks_are_noes else "Counts as the lowest")
        log.facts.append(Fact("Left off a ballot", effect))
        if ticks_are_noes:
            return _filled(replace(ratings, values=np.full(len(ratings), float(STARS.low))), STARS.high, STARS)
        low = STARS.low if is_ticks else ratings.scale.low - 1
        return _filled(ratings, low, Scale(low, ratings.scale.high))
    if arrangement.kind is Values.RANKS and options.blanks is None and users * items <= _MOST_CELLS:
        _check_winner(ratings, options)
    return ratings


def _check_winner(ratings: Ratings, options: ReadOptions) -> None:
    """Raises a question if omissions decide the winner, as when half put an item first and the rest leave it out."""
    points = np.bincount(ratings.item_of, ratings.values - ratings.scale.low + 1)
    means = (points / ratings.popularity).round(9)
    by_mean, by_points = int(np.lexsort((-ratings.popularity, -means))[0]), int(points.argmax())
    if points[by_mean] < points[by_points]:
        labels = {
            Blanks.LOWEST: "It comes below all that the voter ranked",
            Blanks.UNRATED: "It is not rated: the voter may not know it",
        }
        winners = quoted(ratings.items[item] for item in (by_points, by_mean))
        doubt = f"Not every item is ranked by all, and that decides between {winners}."
        raise options.question_on("blanks", f"{doubt} What of an item that is left out?", labels)


def _filled(ratings: Ratings, value: float, scale: Scale) -> Ratings:
    users, items = ratings.shape
    table = np.full(ratings.shape, float(value))
    table[ratings.user_of, ratings.item_of] = ratings.values
    item_of = np.tile(np.arange(items, dtype=np.int32), users)
    return Ratings(
        ratings.users, ratings.items, np.arange(users + 1) * items, item_of, table.ravel(), scale, ValueKind.RATINGS
    )
