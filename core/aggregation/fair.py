"""Fair lists. Each chooses its list as a whole: the next item is the one that does most for those not yet served.

The plain functions take members x candidates scores of 0 or more, and give a tie to the earlier column.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.aggregation.ballots import DECIMALS, Ballots
from core.aggregation.method import Input, ScoreKind, method
from core.aggregation.ranking import Ranking
from core.aggregation.settings import MethodSettings
from core.arrays import Floats, Indices

GFAR_FAVOURITES = 20
SP_SHARE = 0.1
_WORST_OFF = 8  # members whose satisfaction bounds GreedyLM's minimum
_SLACK = 2 * 10.0**-DECIMALS  # values this close may round to a tie


@method(
    "GFAR",
    "A favourite for everyone",
    "Adds the item that most raises the chance that every member finds one of their favourites on the list.",
    ScoreKind.ORDER,
    Input.COMPLETE,
)
def a_favourite_for_everyone(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    return _on_scaled_scores(ballots, lambda scores: gfar(scores, k))


@method(
    "EP-FuzzDA",
    "Proportional shares",
    "Shares the list out like seats in an election, so that each member's enjoyment keeps in step with their weight.",
    ScoreKind.ORDER,
    Input.COMPLETE,
)
def proportional_shares(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    return _on_scaled_scores(ballots, lambda scores: ep_fuzz_da(scores, k, ballots.weights))


@method(
    "GreedyLM",
    "Lift the least satisfied",
    "Adds the item that does most for the average member and for the least satisfied one, in equal parts.",
    ScoreKind.ORDER,
    Input.COMPLETE,
    plans_for_length=True,
)
def lift_the_least_satisfied(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    return _on_scaled_scores(ballots, lambda scores: greedy_lm(scores, k))


@method(
    "SPGreedy",
    "Nobody left out",
    "Adds the item that is in the best tenth for the most members who have nothing of theirs on the list yet.",
    ScoreKind.ORDER,
    Input.COMPLETE,
)
def nobody_left_out(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    return _on_scaled_scores(ballots, lambda scores: sp_greedy(scores, k))


def gfar(scores: Floats, k: int, favourites: int = GFAR_FAVOURITES) -> Ranking:
    """Kaya, Bridge and Tintarev 2020."""
    columns, values = _best(scores, favourites)
    points = (values[:, None, :] <= values[:, :, None]).sum(axis=2) - 1
    chances = points / np.maximum(points.sum(axis=1, keepdims=True), 1)
    unserved = np.ones(len(scores))
    chosen = _Chosen(scores, k)
    while chosen.has_room:
        gains = np.bincount(columns.ravel(), (chances * unserved[:, None]).ravel(), scores.shape[1])
        pick = chosen.add(gains.astype(np.float64, copy=False))
        rows, places = np.nonzero(columns == pick)
        unserved[rows] *= 1 - chances[rows, places]
    return chosen.ranking


def ep_fuzz_da(scores: Floats, k: int, weights: Floats | None = None) -> Ranking:
    """Malecek and Peska 2021."""
    shares = np.full(len(scores), 1 / len(scores)) if weights is None else weights / weights.sum()
    totals = scores.sum(axis=0)
    # A member's claim on an item is share x its total + their arrears, and min(score, max(0, claim)) is
    # claim + min(score - claim, 0) + max(-claim, 0). Summed in that form, only the middle term needs the whole table.
    surplus = scores - shares[:, None] * totals
    capped, everyone = np.empty_like(surplus), np.ones(len(scores))
    received = np.zeros(len(scores))
    chosen = _Chosen(scores, k)
    while chosen.has_room:
        arrears = shares * received.sum() - received
        values = totals + everyone @ np.minimum(surplus, arrears[:, None], out=capped)
        received += scores[:, chosen.add(values + _overpaid(totals, shares, arrears))]
    return chosen.ranking


def _overpaid(totals: Floats, shares: Floats, arrears: Floats) -> Floats:
    """For each total, the sum over members of max(0, -(share x total + arrears))."""
    ahead = np.flatnonzero(arrears < 0)
    with np.errstate(divide="ignore"):  # a member of no weight never breaks even
        break_even = -arrears[ahead] / shares[ahead]
    order = np.argsort(-break_even)
    count = np.searchsorted(-break_even[order], -totals)
    lead, share = (np.append(0, np.cumsum(values[ahead[order]])) for values in (-arrears, shares))
    overpaid: Floats = lead[count] - share[count] * totals
    return overpaid


def greedy_lm(scores: Floats, k: int) -> Ranking:
    """Xiao et al. 2017."""
    cut = max(scores.shape[1] - k, 0)
    ideal = np.partition(scores, cut, axis=1)[:, cut:].sum(axis=1, keepdims=True)
    gains = scores / np.where(ideal > 0, ideal, 1)
    mean_gains = gains.mean(axis=0)
    satisfaction = np.zeros((len(scores), 1))
    chosen = _Chosen(scores, k)
    while chosen.has_room:
        # The minimum over a few members is a ceiling. Only items whose ceiling reaches a known value need everyone.
        means = satisfaction.mean() + mean_gains + chosen.barred
        few = np.argsort(satisfaction[:, 0])[:_WORST_OFF]
        ceilings = means + (satisfaction[few] + gains[few]).min(axis=0)
        likely = ceilings.argmax()
        known = means[likely] + (satisfaction[:, 0] + gains[:, likely]).min()
        contenders = np.flatnonzero(ceilings >= known - 2 * _SLACK)
        values = np.full(len(means), -np.inf)
        values[contenders] = (means[contenders] + (satisfaction + gains.take(contenders, axis=1)).min(axis=0)) / 2
        satisfaction[:, 0] += gains[:, chosen.add(values)]
    return chosen.ranking


def sp_greedy(scores: Floats, k: int, share: float = SP_SHARE) -> Ranking:
    """Serbos et al. 2017."""
    waiting, _ = _best(scores, max(round(share * scores.shape[1]), 1))
    means = scores.mean(axis=0).round(DECIMALS)
    step = np.ptp(means) + 1  # so that one more member outweighs any difference in the mean
    chosen = _Chosen(scores, k)
    while chosen.has_room:
        pick = chosen.add(step * np.bincount(waiting.ravel(), minlength=len(means)) + means)
        waiting = waiting[(waiting != pick).all(axis=1)]
    return chosen.ranking


class _Chosen:
    """A list that grows by the free candidate of the highest value."""

    def __init__(self, scores: Floats, k: int) -> None:
        self.barred = np.zeros(scores.shape[1])  # minus infinity for those on the list
        self._length = min(k, scores.shape[1])
        self._picks: list[int] = []
        self._tied = 0

    @property
    def has_room(self) -> bool:
        return len(self._picks) < self._length

    @property
    def ranking(self) -> Ranking:
        return Ranking(np.array(self._picks), tied=self._tied)

    def add(self, values: Floats) -> int:
        values = values.round(DECIMALS) + self.barred
        pick = int(values.argmax())
        self._picks.append(pick)
        self._tied = int(np.count_nonzero(values == values[pick])) - 1
        self.barred[pick] = -np.inf
        return pick


def _best(scores: Floats, count: int) -> tuple[Indices, Floats]:
    """The columns of each member's best `count` scores, and those scores, rounded."""
    count = min(count, scores.shape[1])
    cut = np.partition(scores, -count, axis=1)[:, -count]
    rows, columns = np.divmod(np.flatnonzero(scores >= cut[:, None] - _SLACK), scores.shape[1])
    values = scores[rows, columns].round(DECIMALS)
    if len(rows) > len(scores) * count:
        order = np.lexsort((-values, rows))
        kept = order[np.searchsorted(rows, np.arange(len(scores)))[:, None] + np.arange(count)]
        columns, values = columns[kept], values[kept]
    return columns.reshape(-1, count), values.reshape(-1, count)


def _on_scaled_scores(ballots: Ballots, choose: Callable[[Floats], Ranking]) -> Ranking:
    """Each member's stars are stretched to run from 0 to 1. One who cannot tell the candidates apart scores all 1."""
    order = np.argsort(ballots.precedence)
    exact = ballots.exact.reshape(ballots.shape).take(order, axis=1)
    exact -= exact.min(axis=1, keepdims=True)
    spread = exact.max(axis=1, keepdims=True)
    ranking = choose(np.divide(exact, spread, out=np.ones(exact.shape), where=spread > 0))
    return replace(ranking, picks=order[ranking.picks])
