import pytest

from core.evaluation import EvaluationPlan, EvaluationSettings, evaluate
from core.lists import ListSettings


@pytest.mark.parametrize(("count", "plain_recipe"), [(8, 0.128), (32, 0.114)])
def test_lists_for_taste_groups_are_no_worse_than_with_plain_singular_vectors(movielens, count, plain_recipe):
    plan = EvaluationPlan(EvaluationSettings(counts=(count,), metrics=("ndcg",)), lists=ListSettings(methods=("AV",)))
    result = evaluate(movielens, plan)
    assert result.figures(result.view(k=10, metric="ndcg"))["AV"].mean >= plain_recipe
