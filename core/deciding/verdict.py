"""What an evaluation shows, in plain words that its statistics support."""

import math
from dataclasses import dataclass, replace
from statistics import fmean

from core.data.choices import UNDATED
from core.deciding.advice import Advice, cost_of_rules, from_evaluation
from core.evaluation import paper
from core.evaluation.plan import Protocol, Split
from core.evaluation.results import Evaluation, View
from core.lists import Entrant
from core.metrics import metric_for
from core.words import count_of, joined, listing

_SMALL_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), start=2))


@dataclass(frozen=True)
class Verdict:
    headline: str
    findings: tuple[str, ...]
    basis: str = ""  # what was done, and to how many
    advice: Advice | None = None
    cost: str = ""  # of the rules


def verdict(evaluation: Evaluation, view: View) -> Verdict:
    if evaluation.plan.settings.protocol is Protocol.PUBLISHED:
        return _of_replication(evaluation)
    metric = metric_for(view.metric)
    figures = evaluation.figures(view)
    ranked = [entrant for entrant in evaluation.ranked(view) if not math.isnan(figures[entrant.key].mean)]
    methods = evaluation.ranked_methods(view)
    label = f"{metric.label(evaluation.has_genres)} at {view.k}"
    notes, basis = evaluation.for_count(view).notes, _basis(evaluation, view)
    if not ranked:
        return Verdict(f"{label} is undefined for every method with these settings.", notes, basis)
    top_figure = metric.text(figures[ranked[0].key].mean)
    if not methods:
        return Verdict(f"Only popularity has a figure for {label}: {top_figure}.", notes, basis)
    if len(ranked) > 1 and len({figures[entrant.key].mean for entrant in ranked}) == 1:
        return Verdict(f"{label} is {top_figure} for every method, so it cannot tell them apart.", notes, basis)
    best = methods[0]
    leaders, advice = evaluation.leaders(view), from_evaluation(evaluation, view)
    subject = advice.entrant if advice and advice.entrant in methods else best
    lead = f"{best.name} has the best {label} ({metric.text(figures[best.key].mean)})"
    if math.isnan(figures[best.key].interval):
        headline, findings = f"{lead}.", ["There is too little here to test whether any difference is real."]
    else:
        headline, findings = _among_methods(evaluation, view, lead, leaders, len(methods)), []
        if baseline := evaluation.baseline(view):
            if not evaluation.winners(view):
                findings = [f"Of the group methods, {headline}"]
                headline = f"No method is shown to beat {baseline.name.lower()}."
            findings.append(_gap_to_baseline(evaluation, view, subject, baseline))
    findings.append(_held_out_ratings(evaluation, view, subject, methods))
    if evaluation.plan.optimistic:
        picked = listing(evaluation.plan.optimistic)
        findings.append(f"These figures are optimistic: you picked {picked} after seeing results on the same ratings.")
    if evaluation.plan.has_groups_from_hidden_ratings:
        findings.append(
            "These figures are optimistic: the groups that you kept were found from ratings that include the hidden "
            "ones. For a fair test, switch to groups that are found in the ratings."
        )
    priced = advice.entrant if advice and advice.entrant in evaluation.entrants else best
    return Verdict(headline, (*filter(None, findings), *notes), basis, advice, cost_of_rules(evaluation, view, priced))


def _among_methods(evaluation: Evaluation, view: View, lead: str, leaders: list[Entrant], methods: int) -> str:
    if len(leaders) == 1:
        return f"{lead}, and beats every other method." if methods > 1 else f"{lead}."
    if len({evaluation.figures(view)[entrant.key].mean for entrant in leaders}) == 1 and len(leaders) == methods:
        return f"{lead}, but the others have just the same."
    if len(leaders) == methods:
        return f"{lead}, but no other method is shown to be worse."
    names = [entrant.name for entrant in leaders]
    against = [evaluation.figures(replace(view, reference=entrant.key)) for entrant in leaders]
    if any(figures[entrant.key].differs for figures in against for entrant in leaders):
        return f"{lead}, but {_number(len(names) - 1)} others are not shown to be worse: {listing(names[1:])}."
    return f"{lead}, but these {_number(len(names))} leaders cannot be told apart: {listing(names)}."


def _number(count: int) -> str:
    return _SMALL_NUMBERS.get(count, str(count))


def _gap_to_baseline(evaluation: Evaluation, view: View, best: Entrant, baseline: Entrant) -> str:
    figures = evaluation.figures(replace(view, reference=baseline.key))
    figure, text = figures[best.key], metric_for(view.metric).text
    size, name = abs(figure.gap), baseline.name.lower()
    if not size:
        return f"{best.name} is level with {name}."
    side = "better" if figure.is_better else "worse"
    whose = f"{name}'" if name.endswith("s") else f"{name}'s"
    sentence = f"{best.name} is {text(size)} {side} than {whose} {text(figures[baseline.key].mean)}"
    if math.isnan(figure.gap_interval):
        return f"{sentence}, on too little to test."
    low, high = size - figure.gap_interval, size + figure.gap_interval
    other_side = "worse" if figure.is_better else "better"
    ends = f"{text(low)} to {text(high)}" if low >= 0 else f"{text(-low)} {other_side} to {text(high)} {side}"
    sentence += f" (95% interval {ends})"
    if figure.differs:
        return f"{sentence}."
    if size > figure.gap_interval:
        return f"{sentence}; with so many methods compared, that could still be chance."
    return f"{sentence}, which could be chance."


def _held_out_ratings(evaluation: Evaluation, view: View, best: Entrant, methods: list[Entrant]) -> str:
    """A sentence on how much members liked what they got, as NDCG favours well-known items."""
    if "held_out_rating" not in evaluation.metrics or view.metric == "held_out_rating":
        return ""
    baseline, view = evaluation.baseline(view), replace(view, metric="held_out_rating")
    means = {key: figure.mean for key, figure in evaluation.figures(view).items()}
    if math.isnan(means[best.key]):
        return ""
    sentence = f"Members rated its picks {means[best.key]:.2f} on average"
    if baseline is not None and not math.isnan(means[baseline.key]):
        sentence += f", and those of {baseline.name.lower()} {means[baseline.key]:.2f}"
    highest = next(entrant for entrant in evaluation.ranked(view) if entrant in methods)
    if highest == best:
        return f"{sentence}."
    return f"{sentence}. The method with the best rated picks is {highest.name} ({means[highest.key]:.2f})."


def _basis(evaluation: Evaluation, view: View) -> str:
    done = what_was_hidden(evaluation) if evaluation.is_of_choices else _of_hidden_ratings(evaluation, view)
    if not (missing := [entrant.name for entrant in evaluation.missing]):
        return done
    return f"{done} Not yet run with the present settings: {listing(missing, 5)}."


def what_was_hidden(evaluation: Evaluation) -> str:
    """Two sentences on which of the groups' real choices a test hid."""
    plan, groups = evaluation.plan, count_of(evaluation.counts[0], "group")
    if plan.test_choices:
        hidden = f"The test choices of {groups} were hidden"
    elif plan.lists.past and (plan.lists.past.choices.times != UNDATED).any():
        hidden = f"The latest choice of each of {groups} was hidden"
    else:
        hidden = f"One choice of each of {groups} was hidden"
    drawn = f", drawn by lot among equals in {evaluation.repeats:,} repeats" if evaluation.repeats > 1 else ""
    return f"{hidden}{drawn}. What a group had chosen before was taken off its lists."


def _of_hidden_ratings(evaluation: Evaluation, view: View) -> str:
    counted = evaluation.for_count(view)
    if evaluation.plan.settings.split is Split.TIME:
        done = "The latest fifth of the ratings was hidden."
    else:
        done = f"A random fifth of each user's ratings was hidden, in {count_of(evaluation.repeats, 'repeat')}."
    about = "About " if counted.scored % 1 else ""
    scored = f"{about}{round(counted.scored):,} of {count_of(round(counted.members), 'member')}"
    rest = "; the rest had no liked rating hidden" if round(counted.scored) < counted.members else ""
    dropped = f"{count_of(evaluation.dropped_users, 'user')} had no earlier rating and joined no group."
    scoring = f"{scored} in {count_of(view.count, 'group')} could be scored{rest}."
    return joined(done, scoring, dropped if evaluation.dropped_users else "")


def _of_replication(evaluation: Evaluation) -> Verdict:
    gaps = [
        f"{fmean(map(abs, differences)):.3f} from the {len(differences)} legible ones of its {table}"
        for metric, table in paper.TABLES.items()
        if (differences := paper.differences(evaluation, metric))
    ]
    fit = (
        f"On average our figures are {listing(gaps)}. Rules that the paper leaves open were chosen to fit those "
        "same tables, so agreement shows a fit, not an independent confirmation."
    )
    return Verdict(
        "This is a replication of Seo et al. (2018), not advice on which method to use.",
        (
            fit if gaps else "The paper's own figures are shown only for MovieLens 100K and its numbers of groups.",
            "It scores lists on the ratings that made them, and punishes lists that everyone knows. "
            "To choose a method, use the held-out protocol.",
        ),
        f"A random fifth of the items was ranked, in {count_of(evaluation.repeats, 'repeat')}.",
    )
