"""What the Evaluate page opens with: what to do, and how sure that is."""

from dataclasses import replace
from typing import NamedTuple

from core.data import Wording
from core.deciding.advice import Advice
from core.deciding.gain import cost_of_rules, gain_of, members_served, standing_of
from core.deciding.verdict import MOST_RIVALS, how_sure, optimism, verdict
from core.evaluation import Evaluation, EvaluationPlan, Protocol, View
from core.lists import Entrant
from core.words import as_sentence, joined, listing

_ONLY_IN_THE_TEST = "its weights were searched only within the test"


class EvaluationAnswer(NamedTuple):
    headline: str
    more: str

    def worded(self, words: Wording) -> "EvaluationAnswer":
        """One of the fixed answers, in the data's words."""
        return EvaluationAnswer(*map(words.fit, self))


QUESTIONS = {
    Protocol.HELD_OUT: EvaluationAnswer(
        "Which method should you use?",
        "Run the test to find out. It hides some ratings, lets every method make its lists without them, and checks "
        "which lists hold what people really liked.",
    ),
    Protocol.CHOICES: EvaluationAnswer(
        "Which method would have listed what your groups really chose?",
        "Run the test to find out. It hides a choice of each group, lets every method make its lists without it, and "
        "checks how near the top that choice stands.",
    ),
    Protocol.PUBLISHED: EvaluationAnswer(
        "Do the methods here give the figures of the published study?",
        "Run the test to replay the experiment of Seo et al. (2018), whose tables are for MovieLens 100K. It is not "
        "advice on which method to use.",
    ),
}
BACK_TEST = EvaluationAnswer(
    "Which method should you use, and with how many lists?",
    "Run the test to find out. It goes back to earlier dates, lets every method make its lists from what was known "
    "then, and checks which lists hold what people liked next.",
)
NO_CHOICES = EvaluationAnswer(
    "There are no real choices to test on yet.",
    "Once there are some, the test shows which method would have listed them.",
)
BEING_TESTED = EvaluationAnswer(
    "The methods are being tested.", "You can go on working. The answer will stand here when the test is done."
)
BEING_WEIGHED = EvaluationAnswer(
    "Which method should you use?", "The advice will come from the ratings as they were given."
)
NO_GIVEN_ADVICE = EvaluationAnswer(
    "The ratings do not single out a method.",
    "Too few members have rated any method's first pick. The lists side by side on Compare are the best guide.",
)


def question(plan: EvaluationPlan) -> EvaluationAnswer:
    return BACK_TEST if plan.settings.is_back_test else QUESTIONS[plan.settings.protocol]


def outdated_answer(reason: str, is_being_tested: bool) -> EvaluationAnswer:
    if is_being_tested:
        return EvaluationAnswer("The methods are being tested again.", f"{reason} {BEING_TESTED.more}")
    return EvaluationAnswer(
        "The last test no longer holds.", f"{reason} Run the test again to see which method to use now."
    )


def answer_from_given(advice: Advice, test: str, words: Wording) -> EvaluationAnswer:
    """The answer from the ratings as given. `test` is a sentence on the optional test, if one was asked for."""
    use = f"Use {advice.entrant.name}"
    reason = as_sentence(advice.sentence.removeprefix(f"{use}: "))
    ground = words.fit("This goes by the ratings as they were given, so it needs no test.")
    return EvaluationAnswer(
        f"{use}.", joined(reason, ground, test and f"The test is about finding new favourites. {test}")
    )


def answer_from_test(evaluation: Evaluation, view: View) -> EvaluationAnswer:
    said = verdict(evaluation, view)
    names = [entrant.name for entrant in evaluation.missing]
    cautions = joined(f"Not tested yet: {listing(names, MOST_RIVALS + 1)}." if names else "", *optimism(evaluation))
    if evaluation.plan.settings.protocol is Protocol.PUBLISHED:
        return EvaluationAnswer(said.headline, joined(*said.findings))
    # Real choices are always judged by list quality, whatever the chart shows.
    view = replace(view, metric="ndcg") if evaluation.is_of_choices and said.advice else view
    if said.advice is None or (baseline := evaluation.baseline(view)) is None:
        instead = (
            evaluation.words.fit("A test on hidden ratings is the better guide.") if evaluation.is_of_choices else ""
        )
        first = next((finding for finding in said.findings[:1] if finding not in cautions), "")
        return EvaluationAnswer(
            "The test cannot say which method to use.", joined(said.headline, first, instead, cautions)
        )
    advised, tested = said.advice.entrant, evaluation.plan.tested_as(said.advice.entrant)
    gain = as_sentence(gain_of(evaluation, view, tested, said.advice.point))
    if said.advice.point is not None:
        why_not = (
            _why_no_method(evaluation, view, baseline) if advised.is_baseline and not evaluation.winners(view) else ""
        )
        more = joined(gain, why_not, said.advice.rule, standing_of(evaluation), cautions)
        return EvaluationAnswer(f"{said.advice.action}.", more)
    if advised == baseline:
        headline = f"Use {advised.name}: no method is shown to do better."
        gain, sureness = gain if evaluation.periods else "", _why_no_method(evaluation, view, baseline)
    elif tested in evaluation.winners(view):
        # A back-test's answer goes on in head counts, whose gap may be smaller than that in the measure.
        measure = f" on {evaluation.metric(view.metric).plain_name.lower()}" if evaluation.periods else ""
        headline = f"Use {advised.name}: it really does better than {baseline.name.lower()}{measure}."
        sureness = _why_this_method(evaluation, view, tested)
    else:
        headline, sureness = f"Use {advised.name} with these groups.", said.advice.rule
    cost = cost_of_rules(evaluation, view, tested, with_ndcg=False)
    return EvaluationAnswer(headline, joined(gain, sureness, standing_of(evaluation), cautions, cost))


def _why_no_method(evaluation: Evaluation, view: View, baseline: Entrant) -> str:
    best = evaluation.ranked_methods(view)[0]
    if not evaluation.figures(replace(view, reference=baseline.key))[best.key].is_better:
        return f"The best group method is {best.name}. {how_sure(evaluation, view, best, baseline)}"
    why_not = _ONLY_IN_THE_TEST if best in evaluation.winners(view) else "its lead could be chance"
    return f"{best.name} scores higher, but {why_not}."


def _why_this_method(evaluation: Evaluation, view: View, advised: Entrant) -> str:
    """How sure the advised method's lead is, or why the method that scores highest is not advised."""
    best, measure = evaluation.ranked_methods(view)[0], evaluation.metric(view.metric).plain_name.lower()
    if advised == best:
        return joined(f"Its lead in {measure} is too large to be chance.", _rivals(evaluation, view, advised))
    served, higher = members_served(evaluation, view), f"{best.name} scores higher on {measure}"
    if best.is_tuned and not evaluation.plan.replace_ul:
        return f"{higher}, but {_ONLY_IN_THE_TEST}."
    if best not in evaluation.winners(view):
        return f"{higher}, but it varies too much to be sure of a gain."
    more = f", and {advised.name} serves more members" if served.get(advised.key, 0) > served.get(best.key, 0) else ""
    return f"{higher}, but that could be chance{more}."


def _rivals(evaluation: Evaluation, view: View, advised: Entrant) -> str:
    """A sentence on the other leaders, which the chart shows in colour."""
    if names := [leader.name for leader in evaluation.leaders(view) if leader != advised]:
        return f"{listing(names, MOST_RIVALS)} may be just as good."
    return "It also beats every other method." if len(evaluation.ranked_methods(view)) > 1 else ""
