"""What Decide and the documents say about the final lists."""

from dataclasses import replace

import pytest

from core.data import Group, Groups
from core.deciding.decision import Decision
from core.deciding.request import DecisionRequest
from core.lists import Entrant, ListSettings
from core.lists.purpose import Purpose
from core.reports.findings import Section
from core.reports.model import Table
from core.rules import Exclusion
from core.views.final_lists import overview
from tests.core.evaluation.test_verdict import evaluated
from tests.core.reports.cases import club, findings_of, in_groups
from tests.core.reports.test_short_report import blocks_of
from tests.made_up import dataset_of


def request_for(groups=8, **changes):
    return DecisionRequest(club(), in_groups(32, groups), ListSettings(), 0, Purpose.NEW, "AV", **changes)


def test_nothing_is_sent_to_sampled_groups():
    shown = overview(request_for(are_sampled=True), "")
    assert shown.action == "Sampled groups are not real ones, so these lists are only examples."
    assert "No list goes" not in shown.explanation and "No list goes" in overview(request_for(), "").explanation


@pytest.mark.parametrize(
    ("ndcg", "served", "finding"),
    [
        (0.05, 0.18, "The test shows that Approval voting is worse than plain popularity."),
        (0.0999, 0.18, "So Approval voting did worse than plain popularity."),
        (0.1001, 0.6, "The test does not show that Approval voting is really better than plain popularity."),
    ],
)
def test_lists_that_did_worse_are_called_worse(ndcg, served, finding):
    gain = Decision(request_for(evaluation=evaluated({"AV": ndcg, "Popular": 0.1}, [served, 0.55]))).gain
    assert (
        finding in gain
        and f"served {'9% more' if served > 0.55 else '67% fewer'} members than plain popularity" in gain
    )


@pytest.mark.parametrize(
    ("ndcg", "start"),
    [
        (0.196, "The method is Approval voting; in the test, the advised Upward leveling did little or no better."),
        (
            0.15,
            "The test advises Upward leveling. The lists below are by Approval voting. "
            "On hidden ratings, the advised lists served 20% more members than those below.",
        ),
    ],
)
def test_a_switch_is_offered_only_for_more_than_a_slight_lead(ndcg, start):
    shown = overview(request_for(evaluation=evaluated({"UL": 0.2, "AV": ndcg, "Popular": 0.1}, [0.6, 0.5, 0.4])), "")
    assert shown.explanation.startswith(start) and (shown.other_advice is None) == (ndcg > 0.19)


def test_the_answer_says_how_much_of_the_lists_is_new():
    dataset = dataset_of({"a": {"x": 5, "y": 5}, "b": {"x": 5, "y": 5}, "c": {"p": 5}, "d": {"q": 5}})
    groups = Groups.of([Group.of("1", [0, 1]), Group.of("2", [2, 3])])
    request = DecisionRequest(dataset, groups, ListSettings(top=2), 0, Purpose.NEW, "AV")
    shown = overview(request, "")
    # The first group has had all four of its entries, and the second two of its four.
    assert "Of their group's list, 25% is new to the average member." in shown.explanation
    assert [card.name for card in shown.cards] == ["Group 1", "Group 2"]
    assert "is new to" not in overview(replace(request, purpose=Purpose.KNOWN), "").explanation


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (Exclusion(("001", "002", "003")), "Exclude “Film 001”, “Film 002” and “Film 003”"),
        (Exclusion(("001", "002", "003", "004")), "Exclude 4 items"),
        (Exclusion((), ("Bold Gran",)), "Exclude “Bold Gran” (not in the data)"),
        (Exclusion((), ("Ann Lee",), "staff.csv"), "Exclude nothing so far"),
    ],
)
def test_a_rule_names_up_to_three_items(rule, words):
    assert rule.described(club(), names_people=False) == words


def test_the_report_sets_methods_that_differ_side_by_side():
    lists = ListSettings(("AU", "Mu", "BC", "AV", "Popular-new"), top=5)
    summary, first, *_ = blocks_of(findings_of(club(), in_groups(36, 6), lists), Table, Section.METHODS)
    in_common = {name: share for name, _, share in summary.rows}
    assert [column.title for column in first.columns[1:3]] == [Entrant.of("AU").name, min(in_common, key=in_common.get)]
