"""The answer: which method makes the final lists, why, and what that should gain."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property, reduce
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from core.aggregation import METHODS
from core.arrays import Indices
from core.data import Group, ListEdits
from core.data.dataset import fingerprint_of
from core.data.sendings import SentForecast, last_sent
from core.deciding.advice import Advice, cost_as_rated, from_given_ratings, gain_as_rated
from core.deciding.claim import Claim, change_in_words, claim_for, claim_in_words
from core.deciding.gain import cost_of_rules, forecast_of
from core.deciding.request import DecisionRequest
from core.lists import ONLY_NEW, Entrant, GroupLists, ListSettings, Recommender
from core.lists.cache import cache_for
from core.lists.final_list import FinalList, final_list
from core.lists.personal import personal_entrant
from core.lists.purpose import Purpose
from core.meetings import MeetingSeries, Tonight
from core.meetings.request import MeetingRequest, picks_and_resting
from core.text import shortened
from core.words import count_of, joined, listing, quoted_listing

T = TypeVar("T")

_MOST_SUMMED = 200  # groups
_MOST_NAMED = 5
_LONGEST_NAME = 40


class Decision:
    def __init__(self, request: DecisionRequest) -> None:
        self.request = request
        self._of_dataset = cache_for(request.dataset, request.seed)
        self.recommender = self._of_dataset.recommender
        self._cache = self.recommender.once(_ResultCache)

    @cached_property
    def advice(self) -> Advice | None:
        if self.request.goes_by_a_test:
            return self.request.tested_advice
        groups, settings = self.request.groups, self.request.settings
        key = fingerprint_of("groups", groups.starts, groups.members, groups.weights), tuple(groups.unrated.members)
        return self._cache.get(settings, key, lambda: from_given_ratings(self.recommender, groups, settings))

    @cached_property
    def entrant(self) -> Entrant:
        """The method of every group that has none of its own: the user's choice, the advice, or else the usual one."""
        request = self.request
        entrant = self._known(request.chosen) or (self.advice.entrant if self.advice else request.usual_entrant)
        return personal_entrant(request.dataset, request.settings, entrant) if request.personal else entrant

    @property
    def other_advice(self) -> Advice | None:
        """The advice, if it is for another method or other groups than those in use, and is worth the change."""
        if self.request.goes_by_a_test or self.request.personal:
            return self.request.tested_advice_against(self.entrant.key)
        return self.advice if self.advice and self.advice.entrant != self.entrant else None

    @property
    def offer(self) -> tuple[str, ...]:
        """Sentences on the other advice, and on what taking it would gain over these lists."""
        request, advice = self.request, self.other_advice
        if advice is None:
            return ()
        is_same = advice.entrant == self.entrant
        differ = "keep the present groups" if is_same else f"are by {self.entrant.name}"
        below = f"The lists below {differ}."
        if not request.goes_by_a_test:
            return "Another method is advised.", advice.sentence, below
        if advice.point is None and claim_for(request, advice.entrant) is None:
            return f"The last test advised {advice.entrant.name}, but did not measure the lists as they are now.", below
        gain = change_in_words(request, self._claim, advice) if self._claim else ()
        return advice.offer, "" if gain and is_same else below, *gain

    def entrant_for(self, group: Group) -> Entrant:
        return self._known(self.request.groups.edits_of(group.key).method) or self.entrant

    @property
    def further_groups(self) -> list[Group]:
        """The groups in which nobody has ratings, if they get a list too, from a method that goes by choices."""
        return self.request.groups.without_ratings if self.entrant.needs_choices else []

    def lists(self, group: Group) -> GroupLists:
        """The group's lists less its resting picks and what it was last sent. Every export is made from these."""
        return self._of_dataset.lists(group, self.request.settings, self._left_off(group))

    def final(self, group: Group) -> FinalList:
        entrant, edits = self.entrant_for(group), self.edits(group)
        key = _identity(group), entrant, edits.placed, edits.removed, self._left_off(group)
        return self._cache.get(self.request.settings, key, lambda: final_list(self.lists(group), entrant, edits))

    def edits(self, group: Group) -> ListEdits:
        """The changes by hand, and a club's picks in the first places that those leave."""
        edits = self.request.groups.edits_of(group.key)
        settled = {*edits.removed, *dict(edits.placed)}
        picks = (item for item in self.picks(group) if item not in settled)
        return replace(edits, placed=(*edits.placed, *((item, place) for place, item in enumerate(picks, 1))))

    def picks(self, group: Group) -> list[str]:
        """The ids of what Meetings proposes to a club."""
        return [] if self.request.tonight is None else self._next_meeting(group)[0]

    def _left_off(self, group: Group) -> tuple[int, ...]:
        return *self.resting(group), *self.sent_last_time(group)

    def sent_last_time(self, group: Group) -> tuple[int, ...]:
        """The items that most members were last sent, of those who were sent any. A pinned item is sent again."""
        if not self.request.sendings:
            return ()
        sent = self._last_sent[group.members]
        items, counts = np.unique(sent[sent >= 0], return_counts=True)
        pins = self.recommender.rule_book(self.request.settings.rules).pins_for(group.key)
        return tuple(item for item in items[2 * counts > (sent >= 0).any(axis=1).sum()].tolist() if item not in pins)

    @cached_property
    def _last_sent(self) -> Indices:
        dataset, sendings = self.request.dataset, self.request.sendings
        key = "sent", *(sending.key for sending in sendings)
        return self._cache.get(
            self.request.settings, key, lambda: last_sent(sendings, dataset.ratings.users, dataset.item_ids)
        )

    def resting(self, group: Group) -> tuple[int, ...]:
        """The items that rest after the group's meetings. A pin is a rule, so a pinned item never does."""
        if group.key not in self._series:
            return ()
        items = self.request.dataset.item_ids.positions(self._next_meeting(group)[1]).tolist()
        pins = self.recommender.rule_book(self.request.settings.rules).pins_for(group.key)
        return tuple(item for item in items if item >= 0 and item not in pins)

    def _next_meeting(self, group: Group) -> tuple[list[str], list[str]]:
        request, rules = self.request, self.request.settings.rules
        series, tonight = self._series.get(group.key) or MeetingSeries(group.key, ()), request.tonight or Tonight()
        meeting = MeetingRequest(request.dataset, group, rules, request.added, request.seed, series, request.leavers)
        key = _identity(group), series, request.added, request.leavers, tonight
        return self._cache.get(request.settings, key, lambda: picks_and_resting(meeting, tonight))

    @property
    def _for_a_club(self) -> str:
        if len(self.request.groups) > 1:
            return "Each group's list starts with the pick for its next meeting."
        titles = list(map(self.request.dataset.title_of, self.picks(self.request.groups[0])))
        picks = quoted_listing(titles, _MOST_NAMED, _LONGEST_NAME)
        return f"Go with {picks} at the next meeting." if picks else "There is nothing to pick for the next meeting."

    def resting_note(self, group: Group) -> str:
        names = [self.request.dataset.name_of(item) for item in self.resting(group)]
        titles = quoted_listing(names, _MOST_NAMED, _LONGEST_NAME)
        sent = count_of(count := len(self.sent_last_time(group)), "item that was", "items that were")
        return joined(
            f"Earlier picks are resting, and are left off: {titles}." if titles else "",
            f"It leaves off {sent} sent last time." if count else "",
        )

    @cached_property
    def _series(self) -> dict[str, MeetingSeries]:
        return {series.group: series for series in self.request.series}

    @property
    def rests(self) -> str:
        """A sentence on the resting picks, if any group has some."""
        groups = self.request.groups
        if not any(self.resting(groups[position]) for position in groups.keys.positions(self._series).tolist()):
            return ""
        return "Picks that are resting after a meeting are left off their group's list."

    @property
    def is_untested(self) -> bool:
        return self.request.goes_by_a_test and self._claim is None

    @property
    def action(self) -> str:
        groups, k = self.request.groups, self.request.settings.top
        lists = [self.final(group).items for group in islice(groups, _MOST_SUMMED)]
        if not any(lists):
            return "There is nothing to recommend with these rules and filters."
        if self.request.are_sampled:
            return "Sampled groups are not real ones, so these lists are only examples."
        if self.request.tonight is not None:
            return self._for_a_club
        if self.request.personal:
            return f"Send each person their own list of {count_of(k, 'item')}."
        if self.one_list:
            return f"Send everyone the same list: the {len(groups):,} groups are not shown to add anything."
        if len(groups) > 1:
            longest = max(map(len, lists)) if len(lists) == len(groups) else k
            items = f"{'up to ' if min(map(len, lists)) < longest else ''}{count_of(longest, 'item')}"
            is_unproven = self.is_untested and groups.provenance.basis.is_ratings
            if is_unproven or (self.other_advice and self.other_advice.point):
                return f"Here is a list of {items} for each of the {len(groups):,} groups."
            return f"Send each of the {len(groups):,} groups its own list of {items}."
        rest = ", and then the rest of the list" if len(lists[0]) > 1 else ""
        return f"Recommend “{self.request.dataset.name_of(lists[0][0])}” first{rest}."

    @property
    def novelty(self) -> str:
        """A sentence on how much of the lists for something new is new to the members. A forecast allows for that."""
        has_forecast = self._claim is not None and self._claim.evaluation.periods
        if self.request.purpose is not Purpose.NEW or self.request.personal or has_forecast:
            return ""
        ratings, offered, had = self.request.dataset.ratings, 0, 0
        for group in islice(self.request.groups, _MOST_SUMMED):
            items = self.final(group).items
            offered += len(items) * len(group)
            had += int(np.isin(ratings.item_of[ratings.of_users(group.members)[0]], items).sum())
        return f"Of their group's list, {1 - had / offered:.0%} is new to the average member." if offered else ""

    @cached_property
    def one_list(self) -> FinalList | None:
        """The list for everyone, if that is advised in place of the groups' lists."""
        advice = self.other_advice
        if advice is None or advice.point is None or advice.point.count > 1 or self.is_untested:
            return None
        everyone = Group.of("", np.unique(self.request.groups.members))
        return final_list(self.lists(everyone), advice.entrant, ListEdits(""))

    @property
    def outsiders(self) -> str:
        if self.request.are_sampled:
            return ""
        count = len(self.request.dataset.ratings.users) - len(np.unique(self.request.groups.members))
        people = f"No list goes to the {count_of(count, 'person who is', 'people who are')} in no group."
        return joined(people if count else "", self.unrated_groups)

    @property
    def unrated_groups(self) -> str:
        """A sentence on what becomes of the groups in which nobody has ratings."""
        titles = [shortened(group.title, _LONGEST_NAME) for group in self.request.groups.without_ratings]
        if not titles:
            return ""
        fate = "The brief and the tables of lists also have" if self.further_groups else "No list goes to"
        groups = count_of(len(titles), "further group")
        lack = self.request.dataset.ratings.words.fit("in which nobody has ratings")
        mailed = (
            "" if self.further_groups else "The file for a mailing tool gives their members the list for newcomers."
        )
        return joined(f"{fate} {groups}, {lack}: {listing(titles, _MOST_NAMED)}.", mailed)

    @property
    def gain(self) -> str:
        request = self.request
        if request.goes_by_a_test:
            return claim_in_words(request, self._claim)
        if request.tonight is not None:
            return ""  # it would name the best rated item, as if that were another answer
        groups = list(islice(request.groups, _MOST_SUMMED))
        for_all = reduce(np.logical_and, (self.lists(group).allowed for group in groups))
        return gain_as_rated(request.dataset, [(group, self.final(group).items) for group in groups], for_all)

    @property
    def forecast(self) -> SentForecast | None:
        """What the test expects of these very lists. It did not leave off what was sent last time."""
        claim = None if self.request.sendings else self._claim
        return None if claim is None or (self.request.personal and claim.point is None) else forecast_of(*claim)

    @property
    def cost(self) -> str:
        request = self.request
        if not request.purpose.goes_by_a_test(request.looks_ahead):
            return cost_as_rated(self.recommender, request.groups, request.settings, self.entrant)
        claim = self._claim
        return cost_of_rules(*claim[:3], with_ndcg=False) if claim and claim.point is None else ""

    @property
    def ground(self) -> str:
        """A sentence on why the lists are by this method."""
        if self.advice is None or self.request.personal:
            why = ", the usual one" if self.entrant == self.request.usual_entrant else ""
        elif self.advice.entrant == self.entrant:
            why = ", as advised"
        elif self.other_advice is None:
            why = f"; in the test, the advised {self.advice.entrant.name} did little or no better"
        else:
            why = f"; the advice is {self.advice.entrant.name}"
        if self.request.tonight is not None:
            first = "What comes first is the pick on Meetings, which goes by who is there and who has lost out."
            return f"{first} The method for the rest is {self.entrant.name}{why}."
        return f"The method is {self.entrant.name}{why}."

    @cached_property
    def _claim(self) -> Claim | None:
        return claim_for(self.request, self.entrant)

    def _known(self, key: str) -> Entrant | None:
        if not key:
            return None
        settings = self.request.settings
        known = *settings.variants, ONLY_NEW, *(Entrant.of(method.key) for method in METHODS)
        found = next((entrant for entrant in known if entrant.key == key and settings.can_list(entrant)), None)
        return None if found and found.needs_dates and self.request.dataset.ratings.times is None else found


class _ResultCache:
    """Results under the latest settings, so that an edit to one group's list remakes no other."""

    def __init__(self, _: Recommender) -> None:
        self._settings: ListSettings | None = None
        self._results: dict[Hashable, Any] = {}

    def get(self, settings: ListSettings, key: Hashable, make: Callable[[], T]) -> T:
        if settings is not self._settings:
            self._results = self._results if settings == self._settings else {}
            self._settings = settings
        if key not in self._results:
            self._results[key] = make()
        result: T = self._results[key]
        return result


def _identity(group: Group) -> Hashable:
    return fingerprint_of("group", group.members, group.weights), group.key, group.unrated
