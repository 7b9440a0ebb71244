"""Which method to use, in one sentence for someone who has never heard of a metric."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean

import numpy as np

from core import progress
from core.aggregation import AHEAD
from core.arrays import Mask
from core.data import Dataset, Group, Groups, ValueKind
from core.deciding.gain import gain_of, head_count, members_served, served_at
from core.deciding.how_many import ListsContest, personal_point
from core.evaluation.results import Evaluation, Point, View
from core.lists import ADJUSTABLE, Entrant, GroupLists, ListSettings, Recommender
from core.lists.cache import cache_for
from core.lists.purpose import Purpose
from core.rules import NO_RULES
from core.words import count_of, joined

_MOST_GROUPS = 200
_SLIGHT_LEAD = 0.05
_FOR_ONE_LIST = "Lists for groups are not shown to do better than one list."
_FOR_MORE_LISTS = "That many lists beat one by more than chance, and more of them would add little."


@dataclass(frozen=True)
class FirstPicks:
    """How one method's well-known first picks were rated, on the data's own scale."""

    entrant: Entrant
    mean: float
    lowest: float
    raters: int


@dataclass(frozen=True)
class Advice:
    entrant: Entrant  # as it stands among the columns
    sentence: str
    rule: str  # by which it was picked, where there was a choice
    first_picks: tuple[FirstPicks, ...] = ()  # best first, where it comes from the ratings as given
    point: Point | None = None  # the grouping to change to

    @property
    def action(self) -> str:
        name = self.entrant.name
        if self.point is None:
            return f"Use {name}"
        if self.point.count == 1:
            return f"Send everyone one list, by {name}"
        return f"Use {name} with {self.point.count:,} groups that are made for their lists"

    @property
    def offer(self) -> str:
        """A sentence on a test's advice, for a page whose lists do not follow it."""
        if self.point is None:
            return f"The test advises {self.entrant.name}."
        count = self.point.count
        lists = "one list for everyone" if count == 1 else f"{count:,} groups that are made for their lists"
        return f"The test advises {lists}, by {self.entrant.name}."


def _from_real_choices(evaluation: Evaluation, view: View) -> Advice | None:
    """The best method, if it is shown to beat the baselines. Otherwise the ratings are the better guide."""
    view = replace(view, metric="ndcg")
    if not (winners := evaluation.winners(view)):
        return None
    rule = "Some other methods cannot be told apart from it." if len(evaluation.leaders(view)) > 1 else ""
    return Advice(winners[0], f"Use {winners[0].name}: {gain_of(evaluation, view, winners[0])}.", rule)


def from_evaluation(evaluation: Evaluation, view: View) -> Advice | None:
    """The method and, where the test speaks against the present groups, another number of lists."""
    if evaluation.is_of_choices:
        return _from_real_choices(evaluation, view)
    baseline = evaluation.baseline(view)
    if baseline is None or math.isnan(evaluation.figures(view)[baseline.key].interval):
        return None
    pick, rule = _best_method(evaluation, view) or _level_with(evaluation, view, baseline) or (baseline, "")
    contest = ListsContest.of(evaluation, view, pick)
    if point := contest.better_point() if contest else None:
        pick, rule = point.entrant, _FOR_ONE_LIST if point.count == 1 else _FOR_MORE_LISTS
        point = None if _is_in_use(evaluation, view, point) else point
    advice = Advice(
        ADJUSTABLE if pick.is_tuned else pick, "", joined(rule, _personal_gain(evaluation, view)), point=point
    )
    gain = gain_of(evaluation, view, pick, point) or "it does best in the test"
    return replace(advice, sentence=f"{advice.action}: {gain}.")


def is_worth_taking(advice: Advice, evaluation: Evaluation, view: View, key: str) -> bool:
    """Whether lists by the entrant with this key should give way to the advice. A slight lead is no reason."""
    advised = evaluation.plan.tested_as(advice.entrant).key
    if advice.point or not {key, advised} <= set(evaluation.keys):
        return advice.point is not None or key != advice.entrant.key
    figures = evaluation.figures(replace(view, reference=key))
    lead, present = figures[advised], figures[key].mean
    return math.isnan(present) or (lead.is_better and abs(lead.gap) > _SLIGHT_LEAD * abs(present))


def _best_method(evaluation: Evaluation, view: View) -> tuple[Entrant, str] | None:
    """The leader that beats the baselines and serves most members, with the rule by which it was picked."""
    # Weights that were searched only inside the evaluation are not there to be used.
    usable = [winner for winner in evaluation.winners(view) if not winner.is_tuned or evaluation.plan.replace_ul]
    if not usable:
        return None
    served = members_served(evaluation, view)
    leaders = [leader for leader in evaluation.leaders(view) if leader in usable] or usable[:1]
    rule = "Of the methods that cannot be told apart, it serves the most members." if leaders[1:] and served else ""
    return max(leaders, key=lambda leader: round(served.get(leader.key, 0), 9)), rule


def _level_with(evaluation: Evaluation, view: View, baseline: Entrant) -> tuple[Entrant, str] | None:
    """Ahead, if its lists beat every single list and no baseline beats them. A baseline does well on Ahead's groups."""
    ahead = Entrant.of(AHEAD)
    contest = ListsContest.of(evaluation, view, ahead) if evaluation.periods and ahead in evaluation.entrants else None
    if contest is None or not contest.do_groups_gain:
        return None
    if evaluation.figures(replace(view, reference=AHEAD))[baseline.key].is_win:
        return None
    return ahead, f"Its lists beat any single list by more than chance, but {baseline.name} may be just as good."


def _is_in_use(evaluation: Evaluation, view: View, point: Point) -> bool:
    grouping = evaluation.plan.grouping
    return evaluation.plan.groups is None and (point.description, point.count) == (grouping.description, view.count)


def _personal_gain(evaluation: Evaluation, view: View) -> str:
    if (point := personal_point(evaluation, view)) is None or math.isnan(share := served_at(evaluation, view, point)):
        return ""
    return f"A list for each person should serve about {head_count(evaluation, view, share)}."


@dataclass(frozen=True)
class _FirstPick:
    item: int
    mean: float  # in stars, of the members who rated it
    lowest: float
    raters: int
    is_known: bool  # at least half as many members rated it as rated any item


def from_given_ratings(recommender: Recommender, groups: Groups, settings: ListSettings) -> Advice | None:
    """The method whose first picks please both the average member and the least satisfied one."""
    picks: dict[Entrant, list[_FirstPick]] = {
        entrant: []
        for entrant in settings.entrants
        if entrant.needs_ratings and not (entrant.only_new or entrant.method in Purpose.KNOWN.unsuited)
    }
    ratings = recommender.dataset.ratings
    votes = Counter[Entrant]()  # how many methods agree with its picks, over all groups
    for place in range(count := min(len(groups), _MOST_GROUPS)):
        with progress.stage_of_group(place, count, "Weighing the methods"):
            lists = recommender.for_group(groups[place], settings)
            firsts = {entrant: pick for entrant in picks if (pick := _first_pick(lists, entrant))}
        for entrant, pick in firsts.items():
            if pick.is_known:
                picks[entrant].append(pick)
                votes[entrant] += sum(other.item == pick.item for other in firsts.values())

    def standing(entrant: Entrant) -> tuple[float, ...]:
        known = picks[entrant]
        # In a log, the number of buyers decides, and not how much each took.
        pleasure = 0 if ratings.is_log else round(sum(pick.mean + pick.lowest for pick in known), 9)
        return len(known), pleasure, sum(pick.raters for pick in known), votes[entrant], entrant == ADJUSTABLE

    def summary(entrant: Entrant) -> FirstPicks:
        known, scale = picks[entrant], ratings.scale
        mean = scale.from_stars(float(np.mean([pick.mean for pick in known])))
        lowest = scale.from_stars(float(np.mean([pick.lowest for pick in known])))
        return FirstPicks(entrant, mean, lowest, sum(pick.raters for pick in known))

    ranked = tuple(summary(entrant) for entrant in sorted(picks, key=standing, reverse=True) if picks[entrant])
    if not ranked:
        return None
    best, mean, lowest, raters = ranked[0].entrant, ranked[0].mean, ranked[0].lowest, ranked[0].raters
    known = picks[best]
    agreeing = f"{votes[best] / len(known):.0f} of {count_of(len(picks), 'method')}"
    beside = " beside the pins" if settings.rules.essence.pins else ""
    first = f"its first pick{beside}, “{recommender.dataset.name_of(known[0].item)}”,"
    if ratings.kind in (ValueKind.PRESENCE, ValueKind.EVENTS):
        members = count_of(int(groups.sizes[:_MOST_GROUPS].sum()), "member")
        what = first if len(groups) == 1 else "the first pick of their group"
        sentence = f"{what} was {ratings.words.act or 'chosen'} by {raters:,} of {members}"
    elif len(groups) == 1:
        who = f" by the {raters:,} of {len(groups[0]):,} members who rated it" if raters < len(groups[0]) else ""
        rated = f"{mean:.1f} on average and {round(lowest, 2):g} at worst{who}"
        sentence = f"{first} is rated {rated}, and {agreeing} put it first"
    else:
        sentence = (
            f"a group's first pick is rated {mean:.1f} on average, and {lowest:.1f} by its least satisfied member; "
            f"about {agreeing} agree on it"
        )
    rule = (
        "Among the first picks that are well known, it has the highest sum of the mean and the lowest rating. "
        "Ties go to the pick that more members have rated, and then to that which more methods agree on."
    )
    if ratings.is_log:
        rule = f"No method's first pick was {ratings.act} by more members. Ties go to that which more methods agree on."
    return Advice(best, f"Use {best.name}: {sentence}.", rule, ranked)


def gain_as_rated(dataset: Dataset, lists: Sequence[tuple[Group, list[int]]], allowed: Mask) -> str:
    """How members rated their groups' first picks, beside the best single thing to give everyone instead."""
    ratings = dataset.ratings
    by_group = [ratings.of_users(group.members)[0] for group, _ in lists]
    pairs = zip(by_group, lists, strict=True)
    firsts = np.concatenate([rows[np.isin(ratings.item_of[rows], items[:1])] for rows, (_, items) in pairs])
    if not len(firsts):
        return f"No member has {ratings.words.rated} what comes first."
    rows = np.concatenate(by_group)
    raters = np.bincount(ratings.item_of[rows], minlength=len(ratings.items)) * allowed[: len(ratings.items)]
    means = np.bincount(ratings.item_of[rows], ratings.on_scale[rows], len(raters)) / raters.clip(1)
    whose = "the first pick" if len(lists) == 1 else "their group's first pick"
    if ratings.is_log:
        members, best = count_of(sum(len(group) for group, _ in lists), "member"), int(raters.argmax())
        gain, top, figure = (
            f"{len(firsts):,} of {members} {ratings.act} {whose}.",
            f"most {ratings.act}",
            f"{raters[best]:,}",
        )
    else:
        best = int(np.where(2 * raters >= max(raters.max(), 1), means, -np.inf).argmax())
        gain = (
            f"Members rated {whose} {ratings.on_scale[firsts].mean():.1f} on average, on a scale from {ratings.scale}."
        )
        top, figure = "best rated", f"{means[best]:.1f}"
    if not raters.any():
        return gain
    if (ratings.item_of[firsts] == best).all():
        return f"{gain} It is also the {top} item."
    return f"{gain} Giving everyone the {top} item, “{dataset.name_of(best)}”, would make that {figure}."


def cost_as_rated(recommender: Recommender, groups: Groups, settings: ListSettings, entrant: Entrant) -> str:
    """A sentence on what the rules cost, by the ratings that members gave to all that is on their lists."""
    if not settings.rules:
        return ""
    ratings, means = recommender.dataset.ratings, []
    for variant in (settings, replace(settings, rules=NO_RULES)):
        given: list[float] = []
        for group in islice(groups, _MOST_GROUPS):
            positions, _ = ratings.of_users(group.members)
            items = recommender.for_group(group, variant).of(entrant).items
            listed = positions[np.isin(ratings.item_of[positions], items)]
            given += [len(listed) / len(group)] if ratings.is_log else ratings.on_scale[listed].tolist()
        means += [fmean(given)] if given else []
    cost = "With the rules, members rated what is listed {:.2f} on average; without them, {:.2f}."
    if ratings.is_log:
        cost = ratings.words.fit("With the rules, a member has rated {:.1f} of the listed items; without them, {:.1f}.")
    return cost.format(*means) if len(means) == 2 else ""


def advice_from_given(dataset: Dataset, groups: Groups, settings: ListSettings, seed: int) -> Advice | None:
    """The advice from the ratings as given, with a sentence on what the rules cost."""
    recommender = cache_for(dataset, seed).recommender
    advice = from_given_ratings(recommender, groups, settings)
    cost = advice and cost_as_rated(recommender, groups, settings, advice.entrant)
    return replace(advice, rule=f"{advice.rule} {cost}") if advice and cost else advice


def _first_pick(lists: GroupLists, entrant: Entrant) -> _FirstPick | None:
    ratings, listed = lists.dataset.ratings, lists.of(entrant)
    if not (items := [item for item in listed.items.tolist() if item not in listed.pinned]):
        return None
    positions, _ = ratings.of_users(lists.group.members)
    stars = ratings.stars[positions[ratings.item_of[positions] == items[0]]]
    if not len(stars):
        return _FirstPick(int(items[0]), math.nan, math.nan, 0, False)
    is_known = 2 * len(stars) >= np.bincount(ratings.item_of[positions]).max()
    return _FirstPick(int(items[0]), float(stars.mean()), float(stars.min()), len(stars), is_known)
