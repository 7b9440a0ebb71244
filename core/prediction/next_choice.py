"""What a group will choose next: six signals, blended by weights that are learnt from the choices themselves."""

from enum import IntEnum

import numpy as np

from core import progress
from core.arrays import Floats, Indices, Sparse
from core.parallel import one_thread
from core.prediction.choice_matrix import ChoiceMatrix, marks, scaled
from core.prediction.ease import links_of

_RIDGE = 1000.0
MOST_LINKED = 3000  # items: the most chosen, and then the most rated
_FOLDS = 5
_MOST_CELLS = 3_000_000  # hidden choices x linked items, that the weights are learnt from
_CELLS_AT_ONCE = 1_000_000
_TEXT = "Learning from what groups chose"


class Signal(IntEnum):
    LIKE_ITS_CHOICES = 0
    LIKE_ITS_MEMBERS_ITEMS = 1
    CHOSEN_BY_KIN = 2
    CHOSEN_BY_MANY = 3
    CHOSEN_BEFORE = 4
    HAD_BY_MEMBERS = 5


# With few choices, chance alone could turn evidence for an item into evidence against it.
_BOUNDS = (0, None), (0, None), (0, None), (0, None), (None, 0), (None, None)


class NextChoice:
    def __init__(self, matrix: ChoiceMatrix) -> None:
        progress.report(_TEXT, 0)
        self._matrix = matrix
        raters = np.bincount(matrix.rated.indices, minlength=len(matrix.items))
        self._linked = np.sort(np.lexsort((-raters, -matrix.counts))[:MOST_LINKED])
        with one_thread():
            of_users = self._together(matrix.rated)
            self.weights = _softmax_weights(*self._examples(of_users))
            self._fitted = self._fit(matrix.table, of_users)

    def signals(self, row: int) -> Floats:
        """Signals x the columns of the `ChoiceMatrix`, for one group."""
        return self._signals(np.array([row]), *self._fitted)[:, 0]

    def scores(self, row: int) -> Floats:
        scores: Floats = (self.weights[:, None] * self.signals(row)).sum(axis=0)
        return scores

    def nearest_choice(self, row: int, column: int) -> int | None:
        """The column of the group's own choice that says most for this one, if any says something."""
        choices = np.intersect1d(self._matrix.by(row), self._linked)
        if column not in self._linked or not len(choices):
            return None
        links = self._fitted[1][self._linked.searchsorted(choices), self._linked.searchsorted(column)]
        return int(choices[links.argmax()]) if links.max() > 0 else None

    def _together(self, table: Sparse) -> Floats:
        """The linked items' inner products, with each row weighing 1 over its length."""
        linked = table[:, self._linked]
        together: Floats = (scaled(linked, 1 / np.diff(table.indptr).clip(1)).T @ linked).toarray()
        return together

    def _fit(self, table: Sparse, of_users: Floats) -> tuple[Sparse, Floats, Floats]:
        rated = self._matrix.rated
        together = self._together(table)
        together += of_users
        together *= (rated.nnz + table.nnz) / (rated.shape[0] + np.count_nonzero(np.diff(table.indptr)))
        return table, links_of(together, _RIDGE), np.log1p(table.sum(axis=0))

    def _signals(self, rows: Indices, table: Sparse, links: Floats, fame: Floats) -> Floats:
        """Signals x rows x columns, where `table` holds the choices that are known."""
        choices, shares = table[rows], self._matrix.shares(rows)
        signals = np.zeros((len(Signal), *choices.shape))
        signals[Signal.LIKE_ITS_CHOICES][:, self._linked] = choices[:, self._linked] @ links
        signals[Signal.LIKE_ITS_MEMBERS_ITEMS][:, self._linked] = shares[:, self._linked] @ links
        signals[Signal.CHOSEN_BY_KIN] = (self._matrix.kinship(rows) @ table).toarray()
        _lift(signals[: Signal.CHOSEN_BY_MANY])
        signals[Signal.CHOSEN_BY_MANY] = fame
        signals[Signal.CHOSEN_BEFORE] = choices.toarray()
        signals[Signal.HAD_BY_MEMBERS] = shares.toarray()
        return signals

    def _examples(self, of_users: Floats) -> tuple[Floats, Indices]:
        """Signals x groups x linked items, each made without one of the group's choices; and that choice's place."""
        table, rng = self._matrix.table, np.random.default_rng(self._matrix.seed)
        lengths = np.diff(table.indptr)
        rows = rng.permutation(np.flatnonzero(lengths))
        hidden = table.indptr[rows] + rng.integers(lengths[rows])
        is_usable = np.isin(table.indices[hidden], self._linked)
        usable = np.flatnonzero(is_usable)[: _MOST_CELLS // len(self._linked)]
        rows, hidden = rows[usable], hidden[usable]
        examples = np.empty((len(Signal), len(rows), len(self._linked)))
        row_of = np.arange(len(lengths)).repeat(lengths)
        for fold in progress.counted(np.array_split(np.arange(len(rows)), _FOLDS)[: len(rows)], _TEXT):
            kept = np.delete(np.arange(table.nnz), hidden[fold])
            fitted = self._fit(marks(row_of[kept], table.indices[kept], table.shape), of_users)
            for batch in np.array_split(fold, min(len(fold) * max(table.shape) // _CELLS_AT_ONCE + 1, len(fold))):
                examples[:, batch] = self._signals(rows[batch], *fitted)[:, :, self._linked]
        return examples, self._linked.searchsorted(table.indices[hidden])


def _lift(values: Floats) -> None:
    """Replace each value by ln(1 + how many times an even share it has of all that is positive in its row)."""
    np.maximum(values, 0, out=values)
    means = values.mean(axis=-1, keepdims=True)
    values /= np.where(means > 1e-15, means, np.inf)
    np.log1p(values, out=values)


def _softmax_weights(examples: Floats, places: Indices) -> Floats:
    """The weights that maximise the hidden choices' log-likelihood, less half the sum of their squares."""
    from scipy.optimize import minimize

    flat = examples.reshape(len(Signal), -1)
    of_choices = examples[:, np.arange(len(places)), places].sum(axis=1)

    def loss(weights: Floats) -> tuple[float, Floats]:
        progress.report(_TEXT, 0.9)
        odds = (weights @ flat).reshape(examples.shape[1:])
        highest = odds.max(axis=1, keepdims=True)
        totals = np.exp(odds - highest, out=odds).sum(axis=1, keepdims=True)
        odds /= totals
        value = (highest + np.log(totals)).sum() - weights @ of_choices + weights @ weights / 2
        return float(value), flat @ odds.ravel() - of_choices + weights

    weights: Floats = minimize(loss, np.zeros(len(Signal)), jac=True, method="L-BFGS-B", bounds=_BOUNDS).x.round(3)
    return weights
