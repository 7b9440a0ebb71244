import numpy as np
import pytest

from core.aggregation import UlWeights
from core.deciding.verdict import verdict
from core.evaluation import EvaluationPlan, EvaluationSettings, Protocol, evaluate, paper
from core.evaluation.published import published_ndcg
from core.views.tuning import search_table
from tests.made_up import taste_dataset


def test_published_ndcg_by_hand():
    stars = np.array([[3.0, 0, 4, 5], [0, 0, 0, 0], [5, 4, 3, 2], [0, 0, 2, 0]])
    gapless = (3 + 4 + 5 / np.log2(3)) / (5 + 4 + 3 / np.log2(3))
    assert published_ndcg(stars) == pytest.approx([gapless, 0, 0, 1])


def test_a_short_run_is_near_the_papers_tables(movielens):
    evaluation = evaluate(movielens, EvaluationPlan(EvaluationSettings(Protocol.PUBLISHED, repeats=5)))
    table_9, table_10 = (paper.differences(evaluation, key) for key in paper.TABLES)
    assert (len(table_9), len(table_10)) == (224, 156)
    assert np.abs(table_9).mean() <= 0.05
    assert np.abs(table_10).mean() <= 0.03
    said = verdict(evaluation, evaluation.view())
    assert "not advice" in said.headline
    assert "not an independent confirmation" in said.findings[0]


def test_the_search_holds_the_variants_own_figures():
    settings = EvaluationSettings(Protocol.PUBLISHED, (4,), repeats=2, search_weights=True)
    evaluation = evaluate(taste_dataset(items=100, each=40), EvaluationPlan(settings))
    search = next(own for own in evaluation.search if own.k == 10)
    at_papers_weights = search.values[0, search.weights.index(UlWeights(0.7, 0.1, 0.2))]
    assert at_papers_weights == pytest.approx(evaluation.figures(evaluation.view())["UL_All"].mean)
    assert all(row[3] >= row[5] for row in search_table(search).rows)
    assert paper.differences(evaluation, "ndcg_published") == []
