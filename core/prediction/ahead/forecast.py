"""The fitted model: who will come back, how much they will take, and what."""

from collections.abc import Sequence

import numpy as np

from core import progress
from core.arrays import Floats, Indices, places_among
from core.data import Ratings
from core.memo import Remembering
from core.prediction.ahead.blend import TIMELESS_WEIGHTS, TIMELY_WEIGHTS, SignalSource
from core.prediction.ahead.learning import learnt_weights
from core.prediction.ahead.regression import Regression
from core.prediction.ahead.repeats import RepeatSignals
from core.prediction.ahead.replay import Examples, Replay
from core.prediction.ahead.snapshot import Snapshot
from core.prediction.chances import columns_of, for_all_items, with_what_they_had
from core.prediction.predictor import Models
from core.prediction.timeline import Timeline, timeline_of, worth_of_a_hit

TEXT = "Learning from earlier periods"
_REPLAYS = 3
_FADING = 0.7  # what a replay counts for beside the next one
_FEWEST_EXAMPLES = 20  # people. With fewer, the dates teach nothing
_CURIOSITY = 1e-4  # the chance of the most trending item if it were not linked, which orders those that are not
_STANDING_IN = 100  # items
_CELLS_AT_ONCE = 200_000  # people x items
_MOST_KEPT = 20_000_000  # people x items
_RATINGS_AT_ONCE = 100_000


class Forecast(Remembering):
    """The `Chances` of Ahead. A person counts by their chance to come back, and less if any list would serve them."""

    def __init__(self, ratings: Ratings, timeline: Timeline, again: bool, days: int | None, seed: int) -> None:
        self._ratings, self.timeline, self.period = ratings, timeline, timeline.period(days)
        with progress.stage(0, 0.7):
            replays = _replays(timeline, self.period, again, np.random.default_rng(seed))
        progress.report(TEXT, 0.7)
        now = Snapshot(timeline, len(timeline), self.period)
        self.items, self._place_of = now.items, places_among(now.items, len(ratings.items))
        trend = now.by_item(now.faded(1))
        self.ceilings: Floats = _CURIOSITY * trend / trend.max()
        self._importance, self._amounts = _activity(replays, now)
        self.repeats = ratings.matrix(_repeats(replays, now) * self._importance[ratings.user_of]) if again else None
        self.stakes: Floats | None = self._importance * self._amounts
        if self.repeats is not None:
            self.stakes = self.stakes + self.repeats.sum(axis=1)
        # The links take the most memory, so they come after all else that needs some.
        examples = [part for replay in replays for part in replay.examples]
        del replays
        with progress.stage(0.75, 0.9, TEXT):
            self.signals = SignalSource(now)
        del now
        self.weights = _weights(examples, self.signals)
        # Each grouping and each test asks for everyone's chances again, so they are kept if they fit.
        self._kept: Floats | None = None
        if len(ratings.users) * len(self.items) <= _MOST_KEPT:
            progress.report(TEXT, 0.9)
            self._kept = self._of_new_items(np.arange(len(ratings.users)), np.arange(len(self.items)), False)

    def appeal(self, users: Indices, items: Indices, only_these: bool = False) -> Floats:
        places = self._place_of[items]
        is_linked = places >= 0
        of_linked = self._of_new_items(users, places[is_linked], only_these)
        appeal = for_all_items(of_linked, is_linked, self.ceilings[items[~is_linked]])
        appeal *= self._importance[users, None]
        return with_what_they_had(appeal, self._ratings, users, items, self.repeats)

    def _of_new_items(self, users: Indices, places: Indices, only_these: bool) -> Floats:
        """People x linked items: the chance of taking each for the first time, if they come back."""
        if not len(places):
            return np.empty((len(users), 0), dtype=np.float32)
        if self._kept is not None:
            return columns_of(self._kept[users], places)
        source, stands_for, count = self.signals, None, len(places)
        if only_these and len(others := np.delete(np.arange(len(self.items)), places)) > _STANDING_IN:
            # A few of the other items tell how much of a person's attention all of those draw.
            some = others[np.linspace(0, len(others) - 1, _STANDING_IN, dtype=int)]
            stands_for = np.repeat(np.array([1, len(others) / len(some)], dtype=np.float32), (count, len(some)))
            source, places = source.among(np.append(places, some)), np.arange(count)
        batches = np.array_split(users, len(users) * source.of_items.shape[1] // _CELLS_AT_ONCE + 1)
        chances = []
        for batch in batches:
            shares = columns_of(source.of(batch).shares(self.weights, stands_for), places)
            chances.append(_at_least_once(shares, self._amounts[batch]))
        return np.concatenate(chances)


def forecast_of(models: Models, approval: float, again: bool, days: int | None) -> Forecast:
    return models.once(Forecast, timeline_of(models, approval), again, days, models.seed)


def _at_least_once(shares: Floats, amounts: Floats) -> Floats:
    """People x items: 1 - exp(-share x amount), by way of tanh, which is far quicker than `expm1`. It overwrites."""
    shares *= amounts[:, None] / 2
    np.tanh(shares, out=shares)
    shares /= shares + 1
    shares *= 2
    return shares


def _replays(timeline: Timeline, period: float, again: bool, rng: np.random.Generator) -> list[Replay]:
    """The latest periods that have something before them, and in which somebody came back."""
    replays = []
    for back in range(_REPLAYS):
        if (cut := len(timeline) - (back + 1) * period) > timeline.ticks.min():
            with progress.stage_of_step(back, _REPLAYS, TEXT):
                replays.append(Replay(Snapshot(timeline, cut, period), again, _FADING**back, rng))
    return [replay for replay in replays if replay.wanted.any()]


def _weights(examples: list[Examples], signals: SignalSource) -> Floats:
    timeless = signals.same_for_all(TIMELESS_WEIGHTS)
    if sum(len(part.voices) for part in examples) < _FEWEST_EXAMPLES:
        return timeless
    return learnt_weights(Examples.joined(examples), timeless, signals.same_for_all(TIMELY_WEIGHTS))


def _repeats(replays: Sequence[Replay], now: Snapshot) -> Floats:
    """For each rating, the chance that the person takes the item again, if they come back."""
    if not replays:
        likes = now.faded(2, now.timeline.is_liked.astype(np.float32))
        return likes / (likes + 1)
    signals = np.concatenate([replay.repeat_signals for replay in replays])
    regression = Regression(signals, np.concatenate([replay.repeated for replay in replays]), are_chances=True)
    at_present, chances = RepeatSignals(now), np.empty(len(now.ratings), dtype=np.float32)
    for start in range(0, len(chances), _RATINGS_AT_ONCE):
        rows = np.arange(start, min(start + _RATINGS_AT_ONCE, len(chances)))
        chances[rows] = regression.predict(at_present.of(rows))
    return chances


def _activity(replays: Sequence[Replay], now: Snapshot) -> tuple[Floats, Floats]:
    """For each person, how much they count, up to 1, and how many new items they will take if they come back."""
    if not replays:
        return np.ones_like(now.activity), np.ones_like(now.activity)
    signals = np.concatenate([replay.person_signals for replay in replays])
    wanted = np.concatenate([replay.wanted for replay in replays])
    new_counts, came_back = np.concatenate([replay.new_counts for replay in replays]), wanted > 0
    weights = Regression(signals, came_back * worth_of_a_hit(wanted), are_chances=True)
    amounts = Regression(signals[came_back], new_counts[came_back])
    return weights.predict(now.person_signals), amounts.predict(now.person_signals)
