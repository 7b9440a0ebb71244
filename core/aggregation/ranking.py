"""From scores to a top k, with the rule for ties."""

from dataclasses import dataclass

import numpy as np

from core.arrays import DECIMALS, Floats, Indices


@dataclass(frozen=True, eq=False)
class Ranking:
    picks: Indices  # places among the candidates, best first
    scores: Floats | None = None  # of the picks; None where there is only an order
    tied: int = 0  # candidates left off that tie with the last pick
    note: str = ""
    follows: str = ""  # the id of the one member whose ranking it is


def top(scores: Floats, precedence: Indices, k: int) -> Ranking:
    """The k highest scores. A candidate that scores minus infinity is left out."""
    rounded = scores.round(DECIMALS)
    cut = np.partition(rounded, -k)[-k] if len(rounded) > k else -np.inf
    contenders = (rounded >= cut if cut > -np.inf else rounded > cut).nonzero()[0]
    picks = contenders[np.lexsort((precedence[contenders], -rounded[contenders]))[:k]]
    return Ranking(picks, scores[picks], len(contenders) - len(picks))


def winner(contenders: Indices, precedence: Indices) -> int:
    """The one of several tied candidates that goes first."""
    return int(contenders[precedence[contenders].argmin()])
