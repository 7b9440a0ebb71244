"""Methods that fill the list round by round."""

from collections import deque

import numpy as np

from core.aggregation.ballots import Ballots
from core.aggregation.method import ScoreKind, method
from core.aggregation.ranking import Ranking, winner
from core.aggregation.settings import MethodSettings
from core.arrays import Indices, runs, starts_of


@method(
    "PV",
    "Plurality voting",
    "In each round the members vote for their best-rated remaining items, and the one with most votes is taken.",
    ScoreKind.ORDER,
)
def plurality_voting(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    remaining = ballots.exact.copy()
    is_vote = np.zeros(len(remaining), dtype=bool)
    votes = np.zeros(len(ballots.items), dtype=np.int64)
    votes_held = np.zeros(len(ballots.members), dtype=np.int64)
    # Only a member whose every vote has won needs to vote again.
    voters: Indices = np.flatnonzero(np.diff(ballots.starts))
    picks: list[int] = []
    for _ in range(min(k, len(ballots.items))):
        if len(voters):
            cast = _favourites(ballots, remaining, voters)
            is_vote[cast] = True
            np.add.at(votes, ballots.column[cast], 1)
            np.add.at(votes_held, ballots.row[cast], 1)
        leaders = (votes == votes[votes.argmax()]).nonzero()[0]
        picks.append(winner(leaders, ballots.precedence))
        votes[picks[-1]] = -1
        taken = (ballots.column == picks[-1]).nonzero()[0]
        remaining[taken] = 0
        served = ballots.row[taken[is_vote[taken]]]
        votes_held[served] -= 1
        voters = served[votes_held[served] == 0]
    return Ranking(np.array(picks), tied=len(leaders) - 1)


def _favourites(ballots: Ballots, remaining: Indices, voters: Indices) -> Indices:
    """The positions of each voter's best remaining values."""
    positions, lengths = runs(ballots.starts, voters)
    values = remaining[positions]
    best = np.repeat(np.maximum.reduceat(values, starts_of(lengths)[:-1]), lengths)
    favourites: Indices = positions[(values == best) & (values > 0)]
    return favourites


@method(
    "Fa",
    "Fairness (taking turns)",
    "The members take turns, and each adds their best-rated item that is not on the list yet.",
    ScoreKind.ORDER,
)
def taking_turns(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    waiting = deque(np.flatnonzero(np.diff(ballots.starts)).tolist())
    is_free = np.ones(len(ballots.items), dtype=bool)
    picks: list[int] = []
    while waiting and len(picks) < min(k, len(ballots.items)):
        row = waiting.popleft()
        span = slice(ballots.starts[row], ballots.starts[row + 1])
        values = ballots.exact[span] * is_free[ballots.column[span]]
        if values.any():
            favourites = ballots.column[span][values == values.max()]
            picks.append(winner(favourites, ballots.precedence))
            is_free[picks[-1]] = False
            waiting.append(row)
    return Ranking(np.array(picks), tied=len(favourites) - 1)
