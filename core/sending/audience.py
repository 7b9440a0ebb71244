"""Everyone who is known, with their address and their group, and why some of them get no list."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices, Mask
from core.data import Attribute, Attributes, Group, Labels
from core.data.contact_columns import Consent, are_addresses, consent_in, is_address, names_an_address
from core.data.roster import NEWCOMERS, NO_GROUP
from core.deciding.request import DecisionRequest
from core.errors import InputError, Setting
from core.grouping.habits import habits_of
from core.rules import Comparator, Condition
from core.text import shortened
from core.words import count_of, listing, quoted_listing

GROUP = "group"
_NOBODY = Labels.of(())
_MOST_NAMED, _LONGEST_ANSWER = 3, 30

LeftOutPeople = dict[str, int]  # by a clause that follows the count


class Audience:
    """Those who have ratings come first, so their rows are their positions in the ratings."""

    def __init__(self, request: DecisionRequest, people: Attributes, conditions: Sequence[Condition] = ()) -> None:
        self._request, self._people, self._conditions = request, people, conditions
        self._users = request.dataset.ratings.users

    @cached_property
    def ids(self) -> Labels:
        known = self._request.groups.unrated.members + self._people.ids
        others = known.take(np.flatnonzero(self._users.positions(known) < 0))
        return self._users + Labels.of(dict.fromkeys(others))

    def users_at(self, rows: Indices) -> Indices:
        return np.where(rows < len(self._users), rows, -1)

    @cached_property
    def columns(self) -> dict[str, Attribute]:
        return self._people.about(self.ids)

    @cached_property
    def groups(self) -> list[Group]:
        """The groups with ratings, those without, and last the newcomers."""
        groups = self._request.groups
        return [*groups, *groups.without_ratings, replace(Group.of(NEWCOMERS, []), name="Newcomers")]

    @cached_property
    def group_of(self) -> Indices:
        """Each person's first group. It is -1 for someone with ratings who is in none."""
        group_of = np.full(len(self.ids), len(self.groups) - 1, dtype=np.int32)
        group_of[: len(self._users)] = -1
        for place, group in reversed(list(enumerate(self.groups))):
            group_of[group.members] = place
            if group.unrated and group.key != NO_GROUP:
                group_of[self.ids.positions(group.unrated)] = place
        return group_of

    @cached_property
    def address_columns(self) -> list[str]:
        """The columns of addresses, the one that counts most first. A contact list comes after the orders."""
        holding = [column for column in self._people.columns if are_addresses(column.values)]
        named = [column.name for column in reversed(holding) if names_an_address(column.name)]
        # Many people share the address of, say, their account manager.
        personal = (column.name for column in holding if 2 * len(column.values) > (column.codes >= 0).sum())
        return named or list(personal)[:1]

    @cached_property
    def addresses(self) -> NDArray[np.object_] | None:
        """Each person's address, which is empty if they have none that can be used. None if nobody has any."""
        sources = [self.columns[name] for name in self.address_columns]
        if not (sources or are_addresses(self.ids)):
            return None
        addresses = np.full(len(self.ids), "", dtype=object)
        for source in (*sources, Attribute("id", self.ids, np.arange(len(self.ids)))):
            rows = np.flatnonzero((addresses == "") & (source.codes >= 0))
            addresses[rows] = [text if is_address(text) else "" for text in source.values.take(source.codes[rows])]
        return addresses

    @cached_property
    def facts(self) -> dict[str, Attribute]:
        """All that a condition can ask about."""
        habits, noun = self._request.dataset.once(habits_of), self._request.dataset.ratings.words.rating
        numbers = {
            f"days since last {noun}": (habits.days_since, np.nan),
            f"days with a {noun}": (habits.days_active, 0),
            "spent": (habits.spent, 0),
        }
        made = {GROUP: Attribute(GROUP, Labels.of(group.key for group in self.groups), self.group_of)}
        for name, (known, of_newcomers) in numbers.items():
            if known is not None:
                everyone = np.append(known.round(2), np.full(len(self.ids) - len(known), of_newcomers))
                values, codes = np.unique(everyone, return_inverse=True)
                texts = Labels.of(f"{value:.2f}".removesuffix(".00") for value in values.tolist())
                made[name] = Attribute(name, texts, np.where(np.isfinite(everyone), codes, -1))
        taken = {name.casefold() for name in self.columns}
        return self.columns | {name: column for name, column in made.items() if name not in taken}

    def condition(self, attribute: str, test: Comparator, value: str) -> Condition:
        """The condition, if it makes sense for these people."""
        return Condition.on(self._fact(attribute), test, value, Setting.ONLY_PEOPLE)

    def _fact(self, text: str) -> Attribute:
        for name, column in self.facts.items():
            if name.casefold() == text.strip().casefold():
                return column
        known = listing(list(self.facts), 12)
        raise InputError(
            f"Nothing is known about the people's “{text.strip()}”. There is {known}.", Setting.ONLY_PEOPLE
        )

    @cached_property
    def consents(self) -> dict[str, Consent]:
        """The columns that say who may be written to. The time of an answer counts only if the answer is not there."""
        found = {c.name: consent for c in self._people.columns if (consent := consent_in(c.name, c.values))}
        has_answers = any(consent.is_a_yes and not consent.is_a_time for consent in found.values())
        return {name: consent for name, consent in found.items() if not (has_answers and consent.is_a_time)}

    @property
    def about_consent(self) -> str:
        if not self.consents:
            return "No column of consent was found, so nobody is left out for declining."
        return f"Consent goes by {quoted_listing(list(self.consents), _MOST_NAMED)}."

    @cached_property
    def unwanted(self) -> dict[str, Mask]:
        """Those whom no table of people's lists may hold, by the reason."""
        reasons: dict[str, Mask] = {}
        for name, consent in self.consents.items():
            if (refusing := self._refusing(name, consent)).any():
                answers = _answers(self.columns[name], refusing)
                reasons[f"who declined or did not agree (“{name}” is {answers})"] = self.with_twins(refusing)
        for condition in self._conditions:
            reasons[f"who fail “{condition.clause}”"] = ~condition.passed_in(self._fact(condition.attribute))
        return reasons

    def _refusing(self, name: str, consent: Consent) -> Mask:
        """Who does not say yes in this column. A condition that asks for that very answer lets them in."""
        column = self.columns[name]
        asking = [rule for rule in self._conditions if rule.attribute == name and rule.test is Comparator.IS]
        if not (consent.is_understood or asking):
            answers = quoted_listing(column.values, _MOST_NAMED, _LONGEST_ANSWER)
            raise InputError(
                f"“{name}” seems to be about consent, but none of its answers is understood as a yes: {answers}. "
                "Keep only the people whose answer means yes, by a condition. If it is not about consent, rename it.",
                Setting.ONLY_PEOPLE,
            )
        refusing: Mask = np.array([value in consent.refusals for value in (*column.values, "")])[column.codes]
        for condition in asking:
            refusing &= ~condition.passed_in(column)
        return refusing

    def with_twins(self, people: Mask) -> Mask:
        """These people, and whoever has the address of one of them."""
        return people if self._mailboxes is None else np.isin(self._mailboxes, self._mailboxes[people])

    @cached_property
    def _mailboxes(self) -> Indices | None:
        """For each person, the row of the first who has their address."""
        if self.addresses is None:
            return None
        firsts: dict[str, int] = {}
        rows = map(firsts.setdefault, map(str.casefold, self.addresses), range(len(self.ids)))
        return np.where(self.addresses == "", np.arange(len(self.ids)), np.fromiter(rows, np.int64, len(self.ids)))

    def wanted(self, rows: Indices) -> tuple[Mask, LeftOutPeople]:
        """Which of these people are not `unwanted`, and how many are for each reason."""
        return _sifted(len(rows), {reason: mask[rows] for reason, mask in self.unwanted.items()})

    @cached_property
    def contacts(self) -> tuple[Indices, LeftOutPeople]:
        """The rows of those who can be sent a list, and the counts of the others. Nobody is counted twice."""
        has_left = np.zeros(len(self.ids) + 1, dtype=bool)
        listed = self._people.ids if self.address_columns else _NOBODY
        has_left[self.ids.positions(user for user in self._request.leavers if listed.position(user) is None)] = True
        reasons = self.unwanted | {"who left the file": has_left[:-1], "in no group": self.group_of < 0}
        if self.addresses is not None:
            reasons["without a valid address"] = self.addresses == ""
        is_kept, left_out = _sifted(len(self.ids), reasons)
        rows = np.flatnonzero(is_kept)
        if self._mailboxes is not None:
            firsts = np.sort(np.unique(self._mailboxes[rows], return_index=True)[1])
            left_out["with the address of another contact"] = len(rows) - len(firsts)
            rows = rows[firsts]
        return rows, left_out


def _answers(column: Attribute, people: Mask) -> str:
    """What these people answered, the commonest first."""
    codes, counts = np.unique(column.codes[people], return_counts=True)
    commonest = codes[np.argsort(-counts, kind="stable")[:_MOST_NAMED]].tolist()
    texts = [f"“{shortened(column.values[code], _LONGEST_ANSWER)}”" if code >= 0 else "empty" for code in commonest]
    others = len(codes) - len(texts)
    return " or ".join([*texts, *([count_of(others, "other answer")] if others else [])])


def _sifted(count: int, reasons: dict[str, Mask]) -> tuple[Mask, LeftOutPeople]:
    is_kept, left_out = np.ones(count, dtype=bool), {}
    for reason, applies in reasons.items():
        left_out[reason] = int((is_kept & applies).sum())
        is_kept &= ~applies
    return is_kept, left_out


def left_out_notice(left_out: LeftOutPeople) -> str:
    parts = [f"{count_of(count, 'person', 'people')} {reason}" for reason, count in left_out.items() if count]
    return f"Left out: {'; '.join(parts)}." if parts else ""
