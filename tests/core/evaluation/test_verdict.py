from dataclasses import replace

import numpy as np
import pytest

from core.deciding.verdict import verdict
from core.evaluation import Evaluation, EvaluationPlan
from core.evaluation.results import CountResults
from core.evaluation.statistics import over_repeats
from core.lists import Entrant


def said(means, metric="ndcg", noise=None, plan=None):
    """The verdict on made-up results, whose repeats scatter by `noise` round the given means."""
    scatter = np.random.default_rng(1).normal(size=(len(means), 10))
    scatter -= scatter.mean(axis=1, keepdims=True)
    spread = np.array([(noise or {}).get(key, 0.002) for key in means])[:, None]
    samples = np.array(list(means.values()))[:, None] + spread * scatter
    block = CountResults.of(8, [[over_repeats(samples, 0.25, adjust=True)]], members=100, scored=90, items=50)
    evaluation = Evaluation(
        plan or EvaluationPlan(), tuple(Entrant(key, key) for key in means), (metric,), (10,), 10, (block,), True
    )
    return verdict(evaluation, evaluation.view())


def test_a_clear_winner():
    result = said({"UL": 0.2, "AV": 0.1, "Popular": 0.05})
    assert result.headline == "Upward leveling has the best NDCG at 10 (0.200), and beats every other method."
    assert result.findings[0].startswith("Upward leveling is 0.150 better than plain popularity's 0.050 (95% interval")
    assert "90 of 100 members in 8 groups could be scored" in result.basis


def test_methods_that_cannot_be_told_apart():
    result = said({"UL": 0.2003, "AV": 0.2002, "PV": 0.2001, "BC": 0.2, "LM": 0.1, "Popular": 0.05})
    names = "Upward leveling, Approval voting, Plurality voting and Borda count"
    assert result.headline.endswith(f"these four leaders cannot be told apart: {names}.")


def test_leaders_that_differ_among_themselves_are_not_called_alike():
    result = said({"UL": 0.21, "AV": 0.2, "PV": 0.18, "LM": -1.0, "Popular": -1.0}, noise={"UL": 0.1})
    assert result.headline.endswith("two others are not shown to be worse: Approval voting and Plurality voting.")


def test_no_method_beats_plain_popularity():
    behind = said({"UL": 0.05, "AV": 0.03, "Popular": 0.1})
    assert behind.headline == "No method is shown to beat plain popularity."
    assert "0.050 worse than plain popularity" in behind.findings[1]
    level = said({"UL": 0.1001, "AV": 0.03, "Popular": 0.1})
    assert level.headline == behind.headline
    assert level.findings[1].endswith("which could be chance.")


def test_results_that_decide_nothing_say_so():
    still = dict.fromkeys(("UL", "AV", "Popular"), 0)
    assert said(still, noise=still).headline == "NDCG at 10 is 0.000 for every method, so it cannot tell them apart."
    assert said({"Popular": 0.08}).headline == "Only popularity has a figure for NDCG at 10: 0.080."
    assert said({"UL": np.nan, "Popular": np.nan}).headline.startswith("NDCG at 10 is undefined for every method")
    assert said(still | {"Popular": 0.1}, noise=still).findings[0].endswith("but the others have just the same.")


def test_lower_is_better_for_some_metrics():
    assert said({"UL": 0.9, "AV": 0.8, "Popular": 0.99}, "gini").headline.startswith("Approval voting has the best")


def test_settings_picked_from_results_are_called_optimistic():
    result = said({"UL": 0.2, "Popular": 0.1}, plan=replace(EvaluationPlan(), optimistic=("the variety",)))
    assert result.findings[-1].startswith("These figures are optimistic: you picked the variety")


def test_the_verdict_measures_against_the_stronger_baseline():
    result = said({"UL": 0.12, "Popular": 0.1, "Popular-new": 0.15})
    assert result.headline == "No method is shown to beat unseen popularity."
    assert "0.030 worse than unseen popularity's 0.150" in result.findings[1]
    assert result.advice.entrant.key == "Popular-new"


def advised(ndcg, served):
    scatter = np.random.default_rng(1).normal(0, 0.004, size=(len(ndcg), 10))
    scatter -= scatter.mean(axis=1, keepdims=True)
    tests = [
        [over_repeats(np.array(list(means))[:, None] + scatter, 0.25, adjust=True)] for means in (ndcg.values(), served)
    ]
    counted = CountResults.of(8, tests, members=100, scored=90, items=50)
    evaluation = Evaluation(
        EvaluationPlan(), tuple(map(Entrant.of, ndcg)), ("ndcg", "served"), (10,), 10, (counted,), True
    )
    return verdict(evaluation, evaluation.view()).advice


def test_of_leaders_that_cannot_be_told_apart_the_advice_takes_the_one_that_serves_most():
    advice = advised({"UL": 0.201, "AV": 0.2, "LM": 0.15, "Popular": 0.1}, [0.58, 0.61, 0.9, 0.5])
    assert advice.sentence == (
        "Use Approval voting: about 6 in 10 members would find something that they like in a list of 10, "
        "against 5 in 10 with the most popular list."
    )
    assert "serves the most members" in advice.rule


@pytest.mark.parametrize(
    ("served", "words"), [([0.56, 0.54], "56 in 100"), ([0.62, 0.58], "62 in 100"), ([0.97, 0.8], "97 in 100")]
)
def test_tenths_are_not_used_where_they_would_mislead(served, words):
    assert words in advised({"UL": 0.2, "Popular": 0.1}, served).sentence
