"""Fair lists. Each chooses its list as a whole: the next item is the one that does most for those not yet served.

The plain functions take members x candidates scores of 0 or more, and give a tie to the earlier column.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.aggregation.ballots import Ballots
from core.aggregation.method import Input, ScoreKind, method
from core.aggregation.ranking import Ranking, top
from core.aggregation.settings import MethodSettings
from core.arrays import DECIMALS, Floats, Indices, places_among

GFAR_FAVOURITES = 20
SP_SHARE = 0.1
_FEW = 8  # members, for whom no short cut pays
_SLACK = 2 * 10.0**-DECIMALS  # values this close may round to a tie
_CLEARLY = 1e-3


@method(
    "GFAR",
    "A favourite for everyone",
    "Adds the item that most raises the chance that every member finds one of their favourites on the list.",
    ScoreKind.ORDER,
    input=Input.COMPLETE,
)
def a_favourite_for_everyone(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    return _on_scaled_scores(ballots, lambda scores: gfar(scores, k))


@method(
    "EP-FuzzDA",
    "Proportional shares",
    "Shares the list out like seats in an election, so that each member's enjoyment keeps in step with their weight.",
    ScoreKind.ORDER,
    input=Input.COMPLETE,
)
def proportional_shares(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    return _on_scaled_scores(ballots, lambda scores: ep_fuzz_da(scores, k, ballots.weights), k)


@method(
    "GreedyLM",
    "Lift the least satisfied",
    "Adds the item that does most for the average member and for the least satisfied one, in equal parts.",
    ScoreKind.ORDER,
    input=Input.COMPLETE,
    plans_for_length=True,
)
def lift_the_least_satisfied(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    return _on_scaled_scores(ballots, lambda scores: greedy_lm(scores, k), k)


@method(
    "SPGreedy",
    "Nobody left out",
    "Adds the item that is in the best tenth for the most members who have nothing of theirs on the list yet.",
    ScoreKind.ORDER,
    input=Input.COMPLETE,
)
def nobody_left_out(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    return _on_scaled_scores(ballots, lambda scores: sp_greedy(scores, k))


def gfar(scores: Floats, k: int, favourites: int = GFAR_FAVOURITES) -> Ranking:
    """The GFAR list (Kaya, Bridge and Tintarev 2020)."""
    columns, values = _best(scores, favourites)
    points = (values[:, None, :] <= values[:, :, None]).sum(axis=2) - 1
    chances = points / np.maximum(points.sum(axis=1, keepdims=True), 1)
    unserved = np.ones(len(scores))
    # Besides the favourites, only the first k columns can be picked: when nothing gains, the earliest does.
    items = np.union1d(columns, np.arange(min(k, scores.shape[1])))
    columns = items.searchsorted(columns)
    chosen = _GrowingList(len(items), k)
    while chosen.has_room:
        gains = np.bincount(columns.ravel(), (chances * unserved[:, None]).ravel(), len(items))
        rows, places = (columns == chosen.add(gains.astype(np.float64, copy=False))).nonzero()
        unserved[rows] *= 1 - chances[rows, places]
    ranking = chosen.ranking
    tied_outside = scores.shape[1] - len(items) if chosen.last_value == 0 else 0
    return Ranking(items[ranking.picks], tied=ranking.tied + tied_outside)


def ep_fuzz_da(scores: Floats, k: int, weights: Floats | None = None) -> Ranking:
    """The EP-FuzzDA list (Malecek and Peska 2021)."""
    shares = np.full(len(scores), 1 / len(scores)) if weights is None else weights / weights.sum()
    totals = scores.sum(axis=0)
    # A member's claim on an item is share x its total + their arrears, and min(score, max(0, claim)) is
    # claim + min(score - claim, 0) + max(-claim, 0). For many members, only the middle term then needs the whole table.
    fair_parts = shares[:, None] * totals
    surplus = scores - fair_parts
    capped = np.empty_like(surplus)
    everyone = np.ones(len(scores))
    received = np.zeros(len(scores))
    chosen = _GrowingList(scores.shape[1], k)
    while chosen.has_room:
        arrears = shares * received.sum() - received
        if len(scores) <= _FEW:
            values = everyone @ np.minimum(scores, np.maximum(fair_parts + arrears[:, None], 0))
        else:
            np.minimum(surplus, arrears[:, None], out=capped)
            values = totals + everyone @ capped + _overpaid(totals, shares, arrears)
        received += scores[:, chosen.add(values)]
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
    """The GreedyLM list (Xiao et al. 2017)."""
    cut = max(scores.shape[1] - k, 0)
    ideal = np.partition(scores, cut, axis=1)[:, cut:].sum(axis=1, keepdims=True)
    gains = scores / np.where(ideal > 0, ideal, 1)
    mean_gains = gains.mean(axis=0)
    satisfaction = np.zeros((len(scores), 1))
    chosen = _GrowingList(scores.shape[1], k)
    while chosen.has_room:
        means = satisfaction.sum() / len(scores) + mean_gains
        if len(scores) <= _FEW:
            values = means + np.minimum.reduce(satisfaction + gains)
        else:
            values = _of_contenders(means + chosen.barred, satisfaction, gains)
        satisfaction[:, 0] += gains[:, chosen.add(values / 2)]
    return chosen.ranking


def _of_contenders(means: Floats, satisfaction: Floats, gains: Floats) -> Floats:
    """GreedyLM's values, for the items that could win. The minimum over a few members rules out the others."""
    few = np.argsort(satisfaction[:, 0])[:_FEW]
    ceilings = means + (satisfaction[few] + gains[few]).min(axis=0)
    likely = ceilings.argmax()
    known = means[likely] + (satisfaction[:, 0] + gains[:, likely]).min()
    contenders = np.flatnonzero(ceilings >= known - 2 * _SLACK)
    values = np.full(len(means), -np.inf)
    values[contenders] = means[contenders] + (satisfaction + gains.take(contenders, axis=1)).min(axis=0)
    return values


def sp_greedy(scores: Floats, k: int, share: float = SP_SHARE) -> Ranking:
    """The SPGreedy list (Serbos et al. 2017)."""
    waiting, _ = _best(scores, max(round(share * scores.shape[1]), 1))
    means = scores.mean(axis=0).round(DECIMALS)
    step = np.ptp(means) + 1  # so that one more member outweighs any difference in the mean
    chosen = _GrowingList(scores.shape[1], k)
    while chosen.has_room and len(waiting):
        pick = chosen.add(step * np.bincount(waiting.ravel(), minlength=len(means)) + means)
        waiting = waiting[(waiting != pick).all(axis=1)]
    return chosen.completed_by(means)


class _GrowingList:
    """A list that grows by the free candidate of the highest value."""

    def __init__(self, candidates: int, k: int) -> None:
        self.barred = np.zeros(candidates)  # minus infinity for those on the list
        self.last_value = np.nan
        self._length = min(k, candidates)
        self._picks: list[int] = []
        self._tied = 0

    @property
    def has_room(self) -> bool:
        return len(self._picks) < self._length

    @property
    def ranking(self) -> Ranking:
        return Ranking(np.array(self._picks), tied=self._tied)

    def add(self, values: Floats) -> int:
        values = np.rint(values * 10**DECIMALS)
        values += self.barred
        pick = int(values.argmax())
        self._picks.append(pick)
        self.barred[pick] = -np.inf
        if not self.has_room:
            self.last_value, self._tied = float(values[pick]), int(np.count_nonzero(values == values[pick])) - 1
        return pick

    def completed_by(self, values: Floats) -> Ranking:
        """The list, filled up in the order of values that no pick changes any more."""
        if not self.has_room:
            return self.ranking
        rest = top(values + self.barred, np.arange(len(values)), self._length - len(self._picks))
        return Ranking(np.array([*self._picks, *rest.picks]), tied=rest.tied)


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


def _on_scaled_scores(ballots: Ballots, choose: Callable[[Floats], Ranking], contenders_for: int = 0) -> Ranking:
    """Rank by `choose`. A method that prefers whatever every member prefers gives k as `contenders_for`."""
    order, scores = ballots.once(_scaled_scores)
    if 0 < contenders_for < len(order) / 2:
        best = np.argpartition(ballots.once(_lowest_scores), -contenders_for)[-contenders_for:]
        floors = scores.take(best, axis=1).min(axis=1, keepdims=True) - _CLEARLY
        # For every member, each of those is clearly better than any item that is left out here.
        kept = np.flatnonzero((scores >= floors).any(axis=0))
        order, scores = order[kept], scores.take(kept, axis=1)
    ranking = choose(scores)
    return replace(ranking, picks=order[ranking.picks])


def _scaled_scores(ballots: Ballots) -> tuple[Indices, Floats]:
    """The candidates in tie order, and each member's stars for them from 0 to 1, or all 1 if they are equal."""
    order = places_among(ballots.precedence, len(ballots.items))
    exact = ballots.exact.reshape(ballots.shape).take(order, axis=1)
    exact -= exact.min(axis=1, keepdims=True)
    spread = exact.max(axis=1, keepdims=True)
    return order, np.divide(exact, spread, out=np.ones(exact.shape), where=spread > 0)


def _lowest_scores(ballots: Ballots) -> Floats:
    lowest: Floats = ballots.once(_scaled_scores)[1].min(axis=0)
    return lowest
