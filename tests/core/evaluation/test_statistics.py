import numpy as np
import pytest
from scipy import stats

from core.evaluation.statistics import Scatter, holm, over_repeats


def test_the_plain_test_and_interval_agree_with_scipy():
    samples = np.random.default_rng(0).normal([[0.1], [0.11], [0.2]], 0.02, (3, 12))
    result = over_repeats(samples)
    for one, other in ((0, 1), (0, 2), (2, 1)):
        right = stats.ttest_rel(samples[one], samples[other])
        assert result.p[one, other] == pytest.approx(right.pvalue)
        assert result.gap_interval[one, other] == pytest.approx(np.ptp(right.confidence_interval()) / 2)
    assert result.interval[0] == pytest.approx(np.ptp(stats.ttest_1samp(samples[0], 0).confidence_interval()) / 2)


def test_the_corrected_test_by_hand():
    # Differences 1, 2, 3: mean 2, variance 1. The error is sqrt(1/3 + 1/4) = 0.763763, so t = 2.618615.
    # With 2 degrees of freedom p = 1 - t / sqrt(2 + t^2) = 0.120117, and the 97.5% point is 4.302653.
    result = over_repeats(np.array([[11.0, 12, 13], [10, 10, 10]]), overlap=0.25)
    assert result.p[0, 1] == pytest.approx(0.120117, abs=1e-6)
    assert result.interval[0] == result.gap_interval[0, 1] == pytest.approx(4.302653 * 0.763763, abs=1e-5)


def test_holm_by_hand():
    adjusted = holm(np.array([0.04, 0.01, np.nan, 0.03, 0.6]))
    assert adjusted == pytest.approx([0.09, 0.04, np.nan, 0.09, 0.6], nan_ok=True)


def test_the_comparisons_with_one_reference_are_one_family():
    samples = np.array([[1.0, 2, 3, 4], [11, 13, 12, 14], [1, 3, 2, 5], [2, 2, 3, 3]])
    plain, adjusted = over_repeats(samples), over_repeats(samples, adjust=True)
    assert plain.p[0, 1] < min(plain.p[0, 2:])
    assert adjusted.p[0, 1] == pytest.approx(3 * plain.p[0, 1])


def test_identical_results_give_p_of_one_and_undefined_ones_give_none():
    result = over_repeats(np.array([[1.0, 2, 3], [1, 2, 3], [np.nan] * 3, [2, 3, 4]]), adjust=True)
    assert result.p[0, 1] == 1
    assert np.isnan([result.mean[2], result.p[0, 2]]).all()


@pytest.mark.parametrize(("repeats", "p"), [(2, 0.5), (3, 0.25), (10, 1 / 512)])
def test_a_gap_that_never_varies_is_only_as_sure_as_the_sign_test(repeats, p):
    result = over_repeats(np.array([[0.158] * repeats, [0.1] * repeats]))
    assert result.p[0, 1] == pytest.approx(p)
    assert np.isnan(result.gap_interval[0, 1]) == (p > 0.05)


def test_one_repeat_is_a_paired_test_over_its_members():
    members = np.random.default_rng(0).normal([[0.1], [0.15]], 0.2, (2, 40))
    result = over_repeats(members.mean(axis=1, keepdims=True), 0.25, scatter=Scatter.of(members, np.ones((2, 40))))
    right = stats.ttest_rel(*members)
    assert result.p[0, 1] == pytest.approx(right.pvalue)
    assert result.gap_interval[0, 1] == pytest.approx(np.ptp(right.confidence_interval()) / 2)


def test_two_repeats_that_agree_by_chance_are_no_surer_than_their_members_allow():
    # Five members, of whom one has a hit: the mean is 0.2 and its variance 0.04. Two repeats leave 3/4 of that,
    # so the error is 0.173205, and with 4 degrees of freedom the 97.5% point is 2.776445.
    scatter = Scatter.of(np.array([[1.0, 0, 0, 0, 0], [0] * 5]), np.ones((2, 5)))
    result = over_repeats(np.array([[0.2, 0.2], [0, 0]]), 0.25, scatter=scatter)
    assert result.gap_interval[0, 1] == pytest.approx(2.776445 * 0.173205, abs=1e-5)
    assert result.p[0, 1] > 0.3


def test_the_members_scatter_is_pooled_with_a_few_repeats():
    # The repeats' variance is 1, of which the members explain half: 2 + 20 / 2 = 12 degrees of freedom.
    result = over_repeats(np.array([[1.0, 2, 3]]), 0.25, scatter=Scatter(np.array([[0.5]]), 1000))
    assert result.interval[0] == pytest.approx(2.178813 * 0.763763, abs=1e-5)
