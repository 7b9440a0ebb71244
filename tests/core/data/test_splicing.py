"""Typed cells and their undoing, against a plain dictionary of cells."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from core.data import cut_offs, difference
from core.data.editing import edited
from core.data.edits import Edits, IdEdits, RatingEdit
from tests.made_up import dated, ratings_from, taste_rows, untitled


def cells_of(dataset):
    ratings = dataset.ratings
    cells = list(zip(ratings.users.take(ratings.user_of), ratings.items.take(ratings.item_of), strict=True))
    assert (np.diff(ratings.user_of.astype(int) * len(ratings.items) + ratings.item_of) > 0).all()
    assert ratings.activity.all() and ratings.popularity.all()
    return dict(zip(cells, zip(ratings.values.tolist(), ratings.times.tolist(), strict=True), strict=True))


@pytest.mark.parametrize("seed", range(40))
def test_edits_give_the_cells_that_were_typed_and_can_be_taken_back(seed, monkeypatch):
    monkeypatch.setattr(difference, "_COMPARED_AT_ONCE", 4)
    rng = np.random.default_rng(seed)
    rows = [(f"u{user}", f"i{item}", stars) for user, item, stars in rng.integers(1, 6, (25, 3))]
    before = dated(untitled(ratings_from(rows)))
    drawn = rng.integers(1, (7, 7, 9), (rng.integers(1, 9), 3))
    typed = [RatingEdit(f"u{user}", f"i{item}", stars if stars <= 5 else None, None) for user, item, stars in drawn]
    removed = ("u2",) if seed % 4 == 0 else ()
    after = edited(before, Edits(people=IdEdits(removed=removed), ratings=tuple(typed)))
    expected = {cell: rating for cell, rating in cells_of(before).items() if cell[0] not in removed}
    latest = max(time for _, time in expected.values())
    expected |= {(edit.user, edit.item): (edit.value, latest) for edit in typed}
    assert cells_of(after) == {cell: rating for cell, rating in expected.items() if rating[0] is not None}
    old, new = (replace(part, whole=lambda: None) for part in difference.remainders(before, after))
    assert len(new.places) <= len(typed)
    assert old.completed(after, new).fingerprint == before.fingerprint
    assert new.completed(before, old).fingerprint == after.fingerprint


def test_a_changed_rating_copies_only_the_values():
    before = untitled(ratings_from([("a", "x", 1), ("b", "x", 2)]))
    after = edited(before, Edits(ratings=(RatingEdit("b", "x", 5, 2),)))
    assert after.ratings.values.tolist() == [1, 5] and after.ratings.item_of is before.ratings.item_of


def test_the_later_periods_travel_with_the_data(monkeypatch):
    dataset = dated(untitled(ratings_from(row[:3] for row in taste_rows())))
    periods = cut_offs.later_periods(dataset)
    monkeypatch.delattr(cut_offs, "_counted")
    assert periods and cut_offs.later_periods(pickle.loads(pickle.dumps(dataset))) == periods
