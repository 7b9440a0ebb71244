from dataclasses import replace
from pathlib import Path

import pytest

from core.aggregation import PAPER_METHODS, UlWeights
from core.data import Group, Groups, Scale
from core.grouping import GroupSource
from core.reading import ReadOptions, read
from core.reranking import Variety
from core.session import jobs
from core.session.comparison import Request, compare
from core.session.explanation import explain
from tests.made_up import dataset_of, everyone


def changed(session, part, **changes):
    return replace(session, settings=session.settings.changed(part, **changes))


def current(session):
    results = {name: getattr(session, name) for name in ("evaluation", "replication", "sweep", "tuning")}
    return {name for name, result in results.items() if session.is_current(result)}


@pytest.mark.parametrize(
    ("part", "changes", "still_current"),
    [
        ("", {"reference": "AV", "shown_metrics": ("diversity",)}, {"evaluation", "replication", "sweep", "tuning"}),
        ("", {"seed": 8}, set()),
        ("lists.tuning", {"approval": 3.0}, {"replication"}),
        ("lists.tuning", {"ul": UlWeights(0.33, 0.33, 0.34)}, {"replication", "tuning"}),
        ("lists", {"variety": Variety("mmr", 0.1)}, {"replication", "sweep"}),
        ("lists", {"methods": ("UL", "LM")}, {"replication", "sweep", "tuning"}),
        ("held_out", {"sweep_method": "AV"}, {"evaluation", "replication", "tuning"}),
        ("held_out", {"repeats": 3}, {"replication", "tuning"}),
        ("published", {"repeats": 3}, {"evaluation", "sweep", "tuning"}),
    ],
)
def test_a_result_is_outdated_by_just_the_settings_that_it_depends_on(full, part, changes, still_current):
    assert current(changed(full, part, **changes)) == still_current


def test_other_members_or_another_scale_outdate_results_but_a_name_does_not(full):
    assert len(current(full.with_group_name(1, "Others"))) == 4
    assert current(full.with_groups(full.groups.with_group(1, None), full.settings)) == {"replication"}
    assert current(replace(full, dataset=jobs.rescale(full.dataset, Scale(0, 5), full.settings)[0])) == set()


def test_outdated_results_stay_out_of_reports(full):
    findings = jobs.findings(changed(full, "held_out", repeats=3))
    assert (findings.evaluation, findings.outdated) == (None, ("the evaluation", "the trade-off sweep"))


def test_settings_that_have_seen_the_ratings_are_known(full):
    assert (full.held_out_plan().replace_ul, full.held_out_plan().optimistic) == (True, ())
    dragged = changed(full, "lists.tuning", ul=UlWeights(0.33, 0.33, 0.34)).held_out_plan()
    assert (dragged.replace_ul, dragged.optimistic) == (False, ("Upward leveling's weights",))
    assert changed(full, "lists.tuning", ul=UlWeights()).held_out_plan().optimistic == ()
    assert changed(full, "", picked_variety=full.settings.lists.variety).held_out_plan().optimistic == ("the variety",)


def test_a_name_never_moves_to_other_people(fresh):
    named = fresh.with_group_name(0, "Ours")
    three = named.settings.changed("grouping", count=3)
    assert "Ours" not in named.with_groups(jobs.make_groups(named.dataset, three), three).groups.names
    assert named.with_groups(jobs.make_groups(named.dataset, named.settings), named.settings).groups.names[0] == "Ours"


def test_small_chosen_groups_start_with_their_own_methods_unless_the_user_has_chosen(fresh):
    family = Groups.of([Group.of("1", range(4))])
    small = fresh.with_own_groups(family)
    assert small.settings.lists.methods[:5] == ("FC", "GFAR", "EP-FuzzDA", "GreedyLM", "SPGreedy")
    assert (
        small.settings.changed("grouping", source=GroupSource.DETECTED).suited_to(family).lists.methods == PAPER_METHODS
    )
    assert changed(fresh, "lists", methods=("AV", "UL")).with_own_groups(family).settings.lists.methods == ("AV", "UL")


def test_reading_again_keeps_all_that_still_holds_and_says_when_something_is_lost(full):
    paths = list(map(Path, full.opened))
    same, is_costly = jobs.reread(full, read(paths))
    assert (same.evaluation, same.groups, is_costly) == (full.evaluation, full.groups, False)
    other, is_costly = jobs.reread(full, read(paths, ReadOptions(missing=("1",))))
    assert (other.evaluation, other.own_groups, other.notes, is_costly) == (None, None, full.notes, True)


def test_reweighting_at_once_equals_comparing_afresh(fresh):
    request, weights = Request(fresh.dataset, fresh.groups[0], fresh.settings.lists, 0), UlWeights(0.9, 0.05, 0.05)
    quick = compare(request).with_ul(weights, 10).lists["UL"].made
    slow = compare(replace(request, settings=request.settings.with_ul(weights))).lists["UL"].made
    assert (quick.items.tolist(), quick.scores.tolist(), quick.tied) == (
        slow.items.tolist(),
        slow.scores.tolist(),
        slow.tied,
    )


def test_the_explanation_of_an_item_by_hand(worked, fresh):
    request = Request(worked, everyone(worked), fresh.settings.lists, 0)
    explanation = explain(request, worked.ratings.items.position("i3"), "UL")
    assert explanation.sentences == (
        "3 of 3 members rated it, 3.67 on average; 2 liked it.",
        "Unhappy (below 2): member u3.",
    )
    assert list(explanation.chart.series[0].values) == [1, 0, 0, 0, 2]
    # Table A.1 of the paper: Avg 0.733, AV 1, Dev 0.858.
    parts, adds = compare(request).ul_contributions(explanation.item, UlWeights())
    assert parts == pytest.approx([11 / 15, 1, 0.857778])
    assert adds.sum() == pytest.approx(0.836444)


def test_predictions_are_explained_as_predictions(fresh):
    dataset = dataset_of({"a": {"x": 5}, "b": {"y": 4}, "c": {"x": 5, "y": 4}})
    request = Request(dataset, Group.of("1", [0, 1]), fresh.settings.lists, 0)
    assert [own.name for own in explain(request, 0, "GFAR").chart.series] == ["Rated", "Predicted"]
    assert explain(request, 0, "FC").sentences[-1].endswith("appeal most to member b.")
