"""Running whichever protocol a plan asks for."""

from core.data import Dataset
from core.evaluation.held_out import on_hidden_ratings
from core.evaluation.plan import EvaluationPlan, Protocol
from core.evaluation.published import PUBLISHED_ENTRANTS, replicate
from core.evaluation.real_choices import on_real_choices
from core.evaluation.results import Evaluation
from core.limits import check_length
from core.lists import Entrant


def evaluate(dataset: Dataset, plan: EvaluationPlan, earlier: Evaluation | None = None) -> Evaluation:
    """Run the plan's protocol. Lists that an `earlier` run made under the same settings are not made again."""
    check_length(max(plan.settings.tops))
    if plan.settings.protocol is Protocol.PUBLISHED:
        return replicate(dataset, plan)
    if plan.settings.protocol is Protocol.CHOICES:
        return on_real_choices(dataset, plan, earlier)
    return on_hidden_ratings(dataset, plan, plan.entrants, earlier)


def entrants_of(plan: EvaluationPlan) -> tuple[Entrant, ...]:
    return PUBLISHED_ENTRANTS if plan.settings.protocol is Protocol.PUBLISHED else plan.entrants
