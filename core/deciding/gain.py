"""What a test says that the lists will gain, in words. Only a back-test gives a forecast."""

import math
from dataclasses import replace

from core.aggregation import BASELINES
from core.data.period import DAY
from core.data.sendings import SentForecast
from core.evaluation.results import COST_METRICS, PEOPLE_METRIC, Evaluation, Point, View
from core.lists import Entrant
from core.metrics import HIT_RATE
from core.words import count_of, day_in_words, joined, listing

_NEARLY_ALL = 0.9
_MOST_GIVEN_EXACTLY = 200  # people; more are rounded to two digits
_GLOSSES = dict(zip(BASELINES, ("the most popular items", "popular items that are new to them"), strict=True))
# From so many days on, a span is given in this unit, which has so many days.
_UNITS = ((730, "year", 365.25), (70, "month", 30.4), (14, "week", 7), (0, "day", 1))


def gain_of(evaluation: Evaluation, view: View, entrant: Entrant, point: Point | None = None) -> str:
    """A clause on how many the entrant serves with the tested groups, or at a `point`. It is empty if unknown."""
    if evaluation.is_of_choices:
        return _gain_in_choices(evaluation, view, entrant)
    served, baseline = members_served(evaluation, view), evaluation.baseline(view)
    ours = served_at(evaluation, view, point) if point else served.get(entrant.key, math.nan)
    if baseline is None or math.isnan(ours):
        return ""
    theirs, rival = served[baseline.key], _named(baseline)
    is_the_rival = entrant.is_baseline if point else entrant == baseline
    if evaluation.periods:
        finding = evaluation.words.fit(f"should find something that they like in a list of {view.k}")
        forecast = (
            f"over the next {coming_period(evaluation)}, about {head_count(evaluation, view, ours)} "
            f"of the {count_of(evaluation.members, 'member')} {finding}"
        )
        rivals = [] if is_the_rival else [f"{head_count(evaluation, view, theirs)} with {rival}"]
        others = evaluation.for_count(view).alternatives
        if others and (point.count if point else view.count) > 1:
            single = max(served_at(evaluation, view, other) for other in others.points if other.count == 1)
            rivals.append(f"{head_count(evaluation, view, single)} with one list for everyone")
        return joined(forecast, listing(rivals), separator=", against ")
    test = evaluation.words.fit("on hidden ratings")
    if is_the_rival:
        return f"{test}, no method was shown to beat {_named(entrant)}"
    return f"{test}, its lists served {_compared(ours, theirs)} {rival}"


def gain_by_change(evaluation: Evaluation, view: View, present: Entrant, other: Entrant, point: Point | None) -> str:
    """A sentence on how many more the `other` entrant serves than the `present` one. It is empty if that is none."""
    served = {} if evaluation.is_of_choices else members_served(evaluation, view)
    now = served.get(present.key, math.nan)
    then = served_at(evaluation, view, point) if point else served.get(other.key, math.nan)
    if not then > now:
        return ""
    if not evaluation.periods:
        return evaluation.words.fit(f"On hidden ratings, the advised lists served {_compared(then, now)} those below.")
    more, fewer = (head_count(evaluation, view, share) for share in (then, now))
    return (
        f"Over the next {coming_period(evaluation)}, the advised lists should serve about {more} members, "
        f"against {fewer} with those below."
    )


def _named(baseline: Entrant) -> str:
    gloss = _GLOSSES.get(baseline.key)
    return f"{baseline.name.lower()} ({gloss})" if gloss else f"the baseline “{baseline.name}”"


def _compared(ours: float, theirs: float) -> str:
    if not theirs:
        return "more members than" if ours else "nobody, as did"
    if not (percent := round(100 * (ours / theirs - 1))):
        return "as many members as"
    return f"{abs(percent):,}% {'more' if percent > 0 else 'fewer'} members than"


def head_count(evaluation: Evaluation, view: View, share: float) -> str:
    """About how many are served in a period. The `share` is of those who come back, who are few of all."""
    heads = round(share * evaluation.for_count(view).scored)
    return f"{heads if heads < _MOST_GIVEN_EXACTLY else round(heads, 2 - len(str(heads))):,}"


def coming_period(evaluation: Evaluation) -> str:
    """The period of the forecast, as it follows “the next”: the one that was set, or else that of the latest test."""
    if days := evaluation.plan.lists.method_settings.days:
        return count_of(days, "day").removeprefix("1 ")
    days = _coming_days(evaluation)
    unit, length = next((unit, length) for start, unit, length in _UNITS if days >= start)
    return count_of(round(days / length), unit).removeprefix("1 ")


def _coming_days(evaluation: Evaluation) -> int:
    latest = evaluation.periods[0]
    return evaluation.plan.lists.method_settings.days or max(round((latest.end - latest.start) / DAY), 1)


def forecast_of(evaluation: Evaluation, view: View, entrant: Entrant, point: Point | None) -> SentForecast | None:
    """The figures behind `gain_of`, if they are a forecast."""
    if not (evaluation.periods and evaluation.members):
        return None
    served = (
        served_at(evaluation, view, point) if point else members_served(evaluation, view).get(entrant.key, math.nan)
    )
    share = served * evaluation.for_count(view).scored / evaluation.members
    return None if math.isnan(share) else SentForecast(float(share), _coming_days(evaluation))


def tested_periods(evaluation: Evaluation) -> str:
    first, last = evaluation.periods[-1].first_day, evaluation.periods[0].last_day
    return f"{count_of(len(evaluation.periods), 'period')} from {day_in_words(first)} to {day_in_words(last)}"


def standing_of(evaluation: Evaluation) -> str:
    """What kind of claim the gain is, and what it rests on."""
    if evaluation.is_of_choices:
        return ""
    if not evaluation.periods:
        return f"That is a comparison and no forecast, as {evaluation.why_no_forecast}."
    people = count_of(evaluation.scored, "person", "people")
    return (
        f"That forecast rests on {people} who came back in {tested_periods(evaluation)}. "
        "It does not show that a list causes anything."
    )


def _gain_in_choices(evaluation: Evaluation, view: View, entrant: Entrant) -> str:
    """A list so long that popularity alone holds nearly every choice tells nothing, so a shorter one is quoted."""
    baseline = evaluation.baseline(view)
    if baseline is None or entrant not in evaluation.entrants:
        return ""
    rates = {k: evaluation.figures(replace(view, k=k, metric=HIT_RATE.key)) for k in evaluation.tops if k <= view.k}
    k = max((k for k, figures in rates.items() if figures[baseline.key].mean < _NEARLY_ALL), default=min(rates))
    ours, theirs = _share(rates[k][entrant.key].mean), _share(rates[k][baseline.key].mean)
    gain = f"about {ours} groups chose {f'one of the first {k} items' if k > 1 else 'the first item'} of their list"
    return gain if entrant == baseline else f"{gain}, against {theirs} with {baseline.name.lower()}"


def cost_of_rules(evaluation: Evaluation, view: View, entrant: Entrant, with_ndcg: bool = True) -> str:
    free = evaluation.for_count(view).without_rules
    served = members_served(evaluation, view).get(entrant.key, math.nan)
    if free is None or math.isnan(served):
        return ""
    top, place = evaluation.tops.index(view.k), evaluation.keys.index(entrant.key)
    means = dict(zip(COST_METRICS, free[:, top, place], strict=True))
    if evaluation.periods:
        ours, theirs = (head_count(evaluation, view, share) for share in (served, means[PEOPLE_METRIC]))
        sentence = f"With the rules, the lists should serve about {ours} members; without them, {theirs}."
    else:
        sentence = f"With the rules, the lists served {_compared(served, means[PEOPLE_METRIC])} lists without them."
    if with_ndcg and "ndcg" in evaluation.metrics and means["ndcg"] > 0:
        ndcg = evaluation.figures(replace(view, metric="ndcg"))[entrant.key].mean
        change = f"{ndcg / means['ndcg'] - 1:+z.0%}".replace("-", "−")
        sentence += f" The NDCG of {entrant.name} goes from {means['ndcg']:.3f} to {ndcg:.3f} ({change})."
    return sentence


def members_served(evaluation: Evaluation, view: View) -> dict[str, float]:
    """By entrant, the share of the members who could be scored who find something that they like."""
    if PEOPLE_METRIC not in evaluation.metrics:
        return {}
    return {key: figure.mean for key, figure in evaluation.figures(replace(view, metric=PEOPLE_METRIC)).items()}


def served_at(evaluation: Evaluation, view: View, point: Point) -> float:
    others = evaluation.for_count(view).alternatives
    if others is None or point not in others.points:
        return math.nan
    return float(others.served[evaluation.tops.index(view.k), others.points.index(point) - len(others.points)])


def _share(share: float) -> str:
    return f"{round(100 * share)} in 100"
