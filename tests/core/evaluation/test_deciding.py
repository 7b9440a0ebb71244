"""The purpose, the advice for a survey, and the study of numbers of lists."""

from dataclasses import replace

import pytest

from core.aggregation import PAPER_METHODS
from core.data import Groups
from core.deciding.advice import from_given_ratings
from core.evaluation import EvaluationPlan, EvaluationSettings, evaluate, list_counts
from core.evaluation.list_counts import study_list_counts
from core.grouping import GroupingSettings
from core.lists import ONLY_NEW, ListSettings, Recommender
from core.lists.purpose import Purpose
from core.lists.settings import Filters
from core.reading import ReadOptions, read
from core.session.opening import begin, open_files
from core.views.list_counts import reading
from tests.made_up import dataset_of, everyone, ids, lists_of, noise_rows, taste_dataset, write_ratings
from tests.support import FIXTURES, shared


def advice_for(table, methods):
    dataset = dataset_of(table)
    return from_given_ratings(Recommender(dataset), Groups.of([everyone(dataset)]), ListSettings(methods))


def test_the_advice_for_a_survey_by_hand():
    """Curry has a mean of 4 and a 1. Pizza has 3.8 and nothing below 3. Only one of four has tried the tapas."""
    table = {
        who: {"curry": curry, "pizza": pizza}
        for who, curry, pizza in zip("abcd", (5, 5, 5, 1), (4, 4, 4, 3), strict=True)
    }
    table["a"]["tapas"] = 5
    advice = advice_for(table, ("Avg", "AU", "Mu", "FC"))
    assert advice.sentence == (
        "Use Multiplicative: its first pick, “pizza”, is rated 3.8 on average and 3 at worst, "
        "and 1 of 3 methods put it first."
    )
    assert advice_for(table, ("Avg", "FC")) is None


@pytest.mark.parametrize(
    ("users", "each", "purpose", "groups", "methods"),
    [
        (30, 11, Purpose.KNOWN, 1, PAPER_METHODS),
        (31, 11, Purpose.KNOWN, 2, PAPER_METHODS),
        (30, 10, Purpose.NEW, 2, ("FC", *PAPER_METHODS)),
    ],
)
def test_the_purpose_follows_the_data_and_decides_the_start(tmp_path, users, each, purpose, groups, methods):
    session = open_files([write_ratings(tmp_path / "r.csv", noise_rows(users, 20, each), "user,item,rating")]).session
    assert (session.purpose, len(session.groups), session.settings.lists.methods) == (purpose, groups, methods)


def test_ul_new_is_ul_on_predictions_of_what_no_member_has_rated():
    dataset = taste_dataset()
    pair = replace(everyone(dataset), members=everyone(dataset).members[:2], weights=everyone(dataset).weights[:2])
    right = lists_of(dataset, pair, predictor="mf", filters=Filters(hide_seen=0)).of("UL")
    assert (
        ids(dataset, lists_of(dataset, pair).of(ONLY_NEW))
        == ids(dataset, right)
        != ids(dataset, lists_of(dataset, pair).of("UL"))
    )


@pytest.fixture(scope="module")
def study():
    plan = EvaluationPlan(EvaluationSettings(tops=(5,), repeats=2), lists=ListSettings(("FC", "AV")))
    return study_list_counts(taste_dataset(), plan)


def test_each_point_is_what_an_evaluation_of_it_gives(study):
    assert study.counts == [1, 2, 4, 8]
    for place in (0, 2, 7):
        point = study.points[place]
        plan = replace(study.plan, grouping=GroupingSettings(count=point.count, description=point.description))
        evaluation = evaluate(taste_dataset(), plan)
        assert study.mean[place] == pytest.approx(evaluation.figures(evaluation.view())[point.entrant.key].mean)
    singles = evaluate(taste_dataset(), replace(study.plan, grouping=GroupingSettings(count=60, min_size=1)))
    assert study.mean[-1] == pytest.approx(singles.figures(singles.view())["FC"].mean)


def test_the_reading_is_for_the_nearest_number(study):
    made_up = replace(study, mean=study.mean * 0 + [0.1, 0.12, 0.13, 0.14, 0.1, 0.15, 0.16, 0.18, 0.4])
    assert reading(made_up, 7) == (
        "8 lists give 45% of what personal lists would, with groups made for their lists, and 35% with taste groups. "
        "One list for everyone gives 25%."
    )


def test_large_data_is_sampled_and_says_so(study, monkeypatch):
    monkeypatch.setattr(list_counts, "_MOST_USERS", 20)
    assert "for a random 20 of the people" in reading(study_list_counts(taste_dataset(), study.plan), 2)


def advice_on(path, **options):
    session = begin(read([path], ReadOptions(**options)), [path]).session
    return from_given_ratings(Recommender(session.dataset), session.groups, session.settings.lists).sentence


def test_the_lunch_advice_is_neither_the_vetoed_place_nor_that_which_two_have_tried():
    sentence = advice_on(shared("inputs/lunch-survey.csv"), as_lowest=("Veto",))
    assert "“Taco Loco”, is rated 3.8 on average and 3 at worst by the 13 of 14" in sentence


def test_a_poll_of_ticks_is_advised_at_once():
    assert "“The Pie Shed”, was chosen by 7 of 8 members" in advice_on(FIXTURES / "inputs" / "ticks-in-one-cell-a.csv")
