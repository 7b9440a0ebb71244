import numpy as np
import pytest

from core.prediction import stand_ins


def test_a_small_group_stands_for_itself():
    places, weights = stand_ins(np.array([1.0, 3.0]), 2, seed=0)
    assert (list(places), list(weights)) == ([0, 1], [1, 3])


def test_equal_members_share_the_total_equally():
    places, weights = stand_ins(np.ones(100), 10, seed=0)
    assert len(set(places)) == 10
    assert weights == pytest.approx([10] * 10)


@pytest.mark.parametrize("seed", range(5))
def test_a_weighty_member_keeps_their_place_and_about_their_share(seed):
    places, weights = stand_ins(np.array([*[1.0] * 1000, 1000]), 200, seed)
    assert places[-1] == 1000
    assert weights[-1] / weights.sum() == pytest.approx(0.5, abs=0.05)
