"""Seatings are checked against a search of all possibilities."""

import datetime
import itertools
import pickle
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from core.data import Attribute, Labels
from core.errors import InputError
from core.meetings import PICK_RULES, EnjoymentTable, MeetingPlanner, MeetingSeries, Tonight
from core.meetings.head_counts import range_in
from core.meetings.history import NEVER, MeetingSettings
from core.meetings.pick_rules import Total
from core.meetings.record import Record
from core.meetings.request import Outlook
from core.meetings.schedule import hold, outcome_for
from core.meetings.tables import seated
from core.rules.rulebook import Cap
from core.views.meeting_history import plan
from core.views.meetings import next_meeting

DAY = datetime.date(2027, 1, 8)


def planner_of(enjoyment, players, vetoes=None, guests=(), caps=None, **settings):
    """People are called a, b and so on, and items A, B and so on. Everything is wanted."""
    enjoyment = np.array(enjoyment, dtype=float)
    people, items = (
        Labels.of(chr(first + at) for at in range(count))
        for first, count in zip((97, 65), enjoyment.shape, strict=True)
    )
    vetoed = {user: items.positions(theirs) for user, theirs in (vetoes or {}).items()}
    masks = enjoyment < 0, enjoyment >= 0, np.ones(len(items), bool)
    facts = {"players": Attribute.of("players", players)}
    table = EnjoymentTable(people, guests, items, items, enjoyment, *masks, vetoed, caps=caps or {}, facts=facts)
    return MeetingPlanner(table, MeetingSeries("", (), settings=MeetingSettings(**settings)))


def tables_of(planner, tonight=None):
    outcome = outcome_for(planner, tonight or Tonight())
    return {planner.table.items[item]: "".join(outcome.people_at(item)) for item in outcome.picks}


def merit(planner, tonight, item_of):
    """What a seating is judged by: its repeats, the rule's score, and then its enjoyment. None if it is not allowed."""
    table, present, sizes = planner.table, planner.present(tonight), Counter(item_of.values())
    limits = [range_in(text) for text in table.facts["players"]]
    if any(not limits[item][0] <= size <= limits[item][1] for item, size in sizes.items()):
        return None
    if any(item in table.vetoes.get(user, ()) for user, item in item_of.items()):
        return None
    if sum(item in table.caps for item in sizes) > 1:
        return None
    rule, sitting = PICK_RULES[planner.series.settings.rule], planner.sitting(present, np.arange(5), planner.record)
    cells = np.arange(len(present)), [item_of[user] for user in table.people.take(present)]
    values, cost = rule.values(sitting)[cells], rule.cost(sitting)[list(sizes)].sum()
    score = {Total.SUM: [values.sum() - cost], Total.LOWEST: [values.min()], Total.LEXIMIN: sorted(values)}[rule.total]
    repeats = sum(table.items[item] in planner.series.meetings[-1].picks for item in sizes)
    return -repeats, *np.round(score, 7), round(sitting.enjoyment[cells].sum(), 7)


@pytest.mark.parametrize("rule", [rule.key for rule in PICK_RULES])
def test_seatings_equal_a_search_of_all_possibilities(rule, cases=8):
    random, seatable = np.random.default_rng(len(rule)), 0
    for case in range(cases):
        least = random.integers(1, 4, 5)
        players = [f"{low}-{low + more}" for low, more in zip(least, random.integers(0, 3, 5), strict=True)]
        vetoes = {user: random.choice(list("ABCDE"), 2, replace=False) for user in random.choice(list("abcz"), 2)}
        caps = dict.fromkeys((1, 2), (Cap("genre", "war", 1),)) if case % 3 == 0 else {}
        planner = planner_of(random.integers(0, 5, (6, 5)) / 4, players, vetoes, ("z",), caps, rule=rule, rest=1)
        planner.hold(planner.meeting(DAY, ["A"], {"b"}))
        tonight, count = Tonight(frozenset("f")), 2 + case % 2
        heads = planner.heads(tonight)
        every = (seats for seats in itertools.product(range(5), repeat=6) if len(set(seats)) == count)
        merits = list(filter(None, (merit(planner, tonight, dict(zip(heads, seats, strict=True))) for seats in every)))
        found = seated(planner, tonight, count, np.ones(5, bool))
        assert (found and merit(planner, tonight, found.item_of)) == max(merits, default=None)
        seatable += bool(found and found.is_best and len(found.picks) == count)
    assert seatable > cases / 2


def test_thirty_people_get_the_planted_seating_and_two_hundred_nearly_that():
    for people, tables, share in ((30, 6, 1), (200, 40, 0.97)):
        random = np.random.default_rng(people)
        enjoyment = random.random((people, 100)) * 0.95
        enjoyment[np.arange(people), np.arange(people) % tables] = 1
        planner = planner_of(enjoyment, ["2-5"] * 100, rule="average")
        seating = outcome_for(planner, Tonight())
        got = [enjoyment[planner.table.people.position(user), item] for user, item in seating.item_of.items()]
        assert len(seating.picks) == tables and np.mean(got) >= share


TASTES = [[1, 0, 0.5, 0.25, 0.5]] * 3 + [[0, 1, 0.25, 0.5, 0.5]] * 3


def test_tables_are_offered_only_where_no_free_item_suits_everyone():
    planner = planner_of(TASTES, ["2-4", "2-4", "2-4", "2-4", "4+"])
    assert outcome_for(planner, Tonight()).picks == [4]
    assert (
        tables_of(planner, Tonight(struck=("E",))) == tables_of(planner, Tonight(tables=2)) == {"A": "abc", "B": "def"}
    )
    assert outcome_for(planner, Tonight(frozenset("def"))).picks == [0]
    with pytest.raises(InputError, match="suits 6 people at one table"):
        outcome_for(planner, Tonight(struck=("E",), tables=1))
    with pytest.raises(InputError, match="cannot seat 6 people at 4 tables"):
        outcome_for(planner, Tonight(tables=4))


@pytest.mark.parametrize(("rest", "expected"), [(None, ["E", "AB", "CD", "E", "AB"]), (NEVER, ["E", "AB", "CD"])])
def test_the_tables_share_one_history(rest, expected):
    planner = planner_of(TASTES, ["2-4", "2-4", "2-4", "2-4", "4+"], rest=rest)
    meetings = [hold(planner, Tonight(), outcome_for(planner, Tonight()), DAY) for _ in expected]
    assert ["".join(meeting.picks) for meeting in meetings] == expected
    assert [(seat.table, seat.enjoyment) for seat in meetings[1].seats] == [(0, (1,))] * 3 + [(1, (1,))] * 3
    assert Record(planner.table.people, meetings[:3]).satisfaction.tolist() == pytest.approx([2 / 3] * 6)
    if rest == NEVER:
        with pytest.raises(InputError, match="needs new items"):
            outcome_for(planner, Tonight())


def with_gaps(planner, rows, item):
    is_filled = planner.table.is_filled.copy()
    is_filled[rows, item] = True
    return MeetingPlanner(replace(planner.table, is_filled=is_filled), planner.series)


def request_of(planner):
    return SimpleNamespace(planner=lambda: MeetingPlanner(planner.table, planner.series), series=planner.series)


def column_of(answer, title):
    place = [column.title for column in answer.options.columns].index(title)
    return [row[place] for row in answer.options.rows]


@pytest.mark.parametrize(("players", "unrated_by"), [("", slice(0)), ("4+", slice(6)), ("", slice(6))])
def test_a_little_known_item_does_not_keep_the_group_at_one_table(players, unrated_by):
    planner = with_gaps(planner_of(TASTES, [*["2-4"] * 4, players]), unrated_by, 4)
    assert tables_of(planner) == {"A": "abc", "B": "def"}
    assert next_meeting(request_of(planner)).why.startswith("Too little is known about E to keep all 6 people together")
    meetings = [hold(planner, Tonight(), outcome_for(planner, Tonight()), DAY) for _ in range(6)]
    assert all(len(meeting.picks) == 2 for meeting in meetings)
    assert any("E" in meeting.picks for meeting in meetings[:3])


def test_a_little_known_item_is_picked_if_the_others_cannot_seat_everyone():
    assert outcome_for(planner_of(TASTES, ["2", "7+", "7+", "7+", ""]), Tonight()).picks == [4]


@pytest.mark.parametrize("rest", [None, 8])
def test_the_one_item_for_everyone_waits_for_older_picks_at_one_more_table(rest):
    planner = planner_of(TASTES, ["2-4", "2-4", "2-4", "2-4", "4+"], rest=rest)
    for tonight in (Tonight(tables=2), Tonight(), Tonight()):
        hold(planner, tonight, outcome_for(planner, tonight), DAY)
    assert ["".join(meeting.picks) for meeting in planner.series.meetings] == ["AB", "E", "CD"]
    assert tables_of(planner) == {"A": "abc", "B": "def"}


def test_where_nothing_rests_the_page_says_why_one_item_stays_and_what_a_table_would_gain():
    why = next_meeting(request_of(planner_of(TASTES, ["2-4", "2-4", "2-4", "2-4", "4+"], rest=0))).why
    assert why.startswith("E is the only item left to pick for a single table.")
    assert why.endswith("With 2 tables, the average enjoyment would be 100% rather than 50%.")


def test_a_member_without_ratings_is_counted_and_named():
    request = request_of(with_gaps(planner_of(TASTES, ["3", "2-4", "2", "2", "4+"], guests=("z",)), [0], 4))
    together, split = next_meeting(request), next_meeting(request, Tonight(struck=("E",)))
    assert "2 of the 7 here have not rated" in together.why and column_of(together, "Not rated by") == ["a and z"]
    assert "z has no ratings yet, and so was simply placed" in split.notes
    assert column_of(split, "Not rated by")[:2] == ["", "z"]


def test_the_plan_names_its_tables_and_says_what_a_veto_does():
    planned = plan(request_of(planner_of(TASTES, ["2-4"] * 5, {"d": "A"})), Outlook(Tonight(), 1, DAY, 7))
    assert planned.rows[0][2] == "A and B, at 2 tables"
    assert "Someone has vetoed A. Nobody is seated at an item that they have vetoed." in planned.note


def test_a_seating_by_hand_stays_as_people_come_and_go():
    planner = planner_of(TASTES, ["2-3"] * 5, {"e": "A"})
    by_hand = Tonight(by_hand=tuple(zip("abcde", "ABBBA", strict=True)))
    # e has since vetoed A, and f has come and finds B full.
    assert tables_of(planner, by_hand) == {"A": "af", "B": "bcde"}
    assert tables_of(planner, replace(by_hand, away=frozenset("ce"))) == {"A": "a", "B": "bdf"}


def test_a_correction_moves_one_person_and_keeps_what_the_others_enjoyed():
    planner = planner_of(TASTES, ["2-4"] * 5)
    meeting = hold(planner, Tonight(), outcome_for(planner, Tonight()), DAY)
    later = MeetingPlanner(replace(planner.table, enjoyment=np.full((6, 5), 0.1)), planner.series)
    moved = later.corrected(0, DAY, ["A", "B"], set("abcde"), meeting.seating | {"a": "B"})
    assert [(seat.table, *seat.enjoyment) for seat in moved.seats] == [(1, 0.1), (0, 1), (0, 1), (1, 1), (1, 1)]
    assert pickle.loads(pickle.dumps(moved)) is moved


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(("2-4", (2, 4)), ("2 – 4 players", (2, 4)), ("3 to 7", (3, 7)), ("4+", (4, np.inf)), ("Up to 6", (1, 6))),
        *(("2", (2, 2)), ("5.0", (5, 5)), ("4-2", None), ("0", None), ("many", None), ("2.5", None)),
    ],
)
def test_head_counts_as_people_write_them(text, expected):
    assert range_in(text) == expected


def test_only_the_seating_that_is_proposed_waits_for_a_proof(monkeypatch):
    planner, proofs = planner_of(np.random.default_rng(0).random((26, 26)), ["1+"] * 26), []
    monkeypatch.setattr("core.meetings.seating.search.SeatSearch.is_best", False)
    monkeypatch.setattr(
        "core.meetings.seating.best.exact_seats", lambda problem, *_: proofs.append(problem.count) or (None, True)
    )
    answer = next_meeting(request_of(planner), Tonight(tables=2))
    assert proofs == [2] and "With 3 tables, the average enjoyment would be about" in answer.why
