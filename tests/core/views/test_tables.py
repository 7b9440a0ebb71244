import numpy as np
import pytest

from core.data import Scale
from core.views.data import ratings_chart
from core.views.tables import Column, Estimate, Table, sorted_places
from tests.made_up import ratings_from


@pytest.mark.parametrize(("approval", "liked"), [(4, 51), (4.2, 41), (5, 1)])
def test_the_bars_marked_liked_hold_just_the_liked_ratings(approval, liked):
    ratings = ratings_from([("a", str(at), at / 10 - 10) for at in range(201)], Scale(-10, 10))
    chart = ratings_chart(ratings, approval)
    assert np.dot(chart.series[0].values, chart.emphasised) == liked


def test_rows_sort_as_numbers_or_natural_text_with_the_undefined_last():
    rows = [("u10", Estimate(np.nan, np.nan)), ("U2", Estimate(10, 1)), ("", Estimate(9, 1))]
    table = Table("", (Column("Who"), Column("Mean", 1)), rows)
    assert sorted_places(table, range(3), 0, descending=False) == [1, 0, 2]
    assert sorted_places(table, range(3), 1, descending=False) == [2, 1, 0]
    assert sorted_places(table, range(3), 1, descending=True) == [1, 2, 0]
