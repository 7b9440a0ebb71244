"""How well Fresh Consensus, the fair lists and predicted ratings do on hidden ratings, as Markdown tables."""

import argparse
import sys
from dataclasses import dataclass, replace

from core.aggregation import BASELINE, BASELINES, FAIR_METHODS, FRESH_CONSENSUS, PAPER_METHODS
from core.data import Scale
from core.evaluation import EvaluationPlan, EvaluationSettings, evaluate
from core.grouping import GroupingSettings, GroupSource
from core.lists import ONLY_NEW, ListSettings
from core.lists.settings import Filters
from core.prediction import PREDICTORS
from core.prediction.error import prediction_error
from core.reading import ReadOptions, read
from core.reading.side_tables.members import read_members
from tests.benchmarks.markdown import print_table
from tests.support import SHARED

DATA = SHARED / "data"
SOURCES = {
    "MovieLens 100K": (["ml-100k/u.data"], ReadOptions()),
    "ml-latest-small": (["ml-latest-small/ratings.csv"], ReadOptions()),
    "FilmTrust": ([f"filmtrust/ratings_{part}.txt" for part in range(4)], ReadOptions()),
    "CAMRa2011": (["camra2011/userRatingTrain.txt"], ReadOptions(scale=Scale(0, 100))),
}
METRICS = ("ndcg", "held_out_rating", "served", "jain")
TOP = 10
# By the way that a row is named: the lists that are made.
RUNS = {
    "": ListSettings(methods=(*PAPER_METHODS, FRESH_CONSENSUS, *FAIR_METHODS)),
    ", predicted": ListSettings(predictor="mf"),
    ", unrated only": ListSettings(methods=(*PAPER_METHODS, *FAIR_METHODS), predictor="mf", filters=Filters(0)),
}


@dataclass(frozen=True)
class Case:
    source: str
    groups: str
    grouping: GroupingSettings | None = None  # None reads the households

    @property
    def is_small(self):
        return self.grouping is None or self.grouping.source is GroupSource.SAMPLED


EIGHT, FIVES = GroupingSettings(count=8), GroupingSettings(GroupSource.SAMPLED, size=5)
CASES = (
    Case("MovieLens 100K", "8 groups", EIGHT),
    Case("MovieLens 100K", "32 groups", GroupingSettings(count=32)),
    Case("MovieLens 100K", "random fives", FIVES),
    Case("ml-latest-small", "8 groups", EIGHT),
    Case("ml-latest-small", "random fives", FIVES),
    Case("FilmTrust", "8 groups", EIGHT),
    Case("FilmTrust", "random fives", FIVES),
    Case("CAMRa2011", "290 households"),
)


def measure(case, dataset, seed, repeats):
    """By row and then metric, the figure. Gaps are from Fresh Consensus in the first run."""
    plan = EvaluationPlan(EvaluationSettings(tops=(TOP,), repeats=repeats, metrics=METRICS), seed=seed)
    if case.grouping is None:
        plan = replace(plan, groups=read_members(DATA / "camra2011/groupMember.txt", dataset.ratings.users))
    else:
        plan = replace(plan, grouping=case.grouping)
    rows = {}
    for suffix, lists in RUNS.items():
        # In a large group, hardly anything worth listing is new to every member.
        if lists.filters.hide_seen == 0 and not case.is_small:
            continue
        result = evaluate(dataset, replace(plan, lists=lists))
        for metric in METRICS:
            for key, figure in result.figures(result.view(metric=metric, reference=FRESH_CONSENSUS)).items():
                rows.setdefault(key + suffix, {})[metric] = figure
    return rows


def best(rows, keys, suffix=""):
    return max((key + suffix for key in keys), key=lambda row: rows[row]["ndcg"].mean)


def against_the_paper(case, rows):
    ours, rival = (
        rows[FRESH_CONSENSUS],
        best(rows, (*PAPER_METHODS, *BASELINES, *(key for key in rows if key == ONLY_NEW.key))),
    )
    theirs = rows[rival]["ndcg"]
    return {
        "Fresh Consensus": f"{ours['ndcg'].mean:.3f}",
        "Strongest rival": f"{theirs.mean:.3f} ({rival})",
        "Ratio": f"{ours['ndcg'].mean / theirs.mean:.2f}",
        "Lead": f"{-theirs.gap:.3f} ± {theirs.gap_interval:.3f}",
        "Held-out rating": f"{ours['held_out_rating'].mean:.2f}",
        "AV's": f"{rows['AV']['held_out_rating'].mean:.2f}",
    }


def against_predictions(case, rows):
    def cell(keys, suffix=""):
        row = best(rows, keys, suffix)
        return f"{rows[row]['ndcg'].mean:.3f} ({row.removesuffix(suffix)})"

    return {
        "Fresh Consensus": f"{rows[FRESH_CONSENSUS]['ndcg'].mean:.3f}",
        **{key: f"{rows[key]['ndcg'].mean:.3f}" for key in FAIR_METHODS},
        "Best of the 15, predicted": cell(PAPER_METHODS, ", predicted"),
        "Best of those 19, unrated only": (
            cell((*PAPER_METHODS, *FAIR_METHODS), ", unrated only") if case.is_small else ""
        ),
        "Popular, unrated only": f"{rows[f'{BASELINE}, unrated only']['ndcg'].mean:.3f}" if case.is_small else "",
    }


def in_detail(rows):
    headings = {"ndcg": "NDCG", "held_out_rating": "Held-out rating", "served": "Members served", "jain": "Evenness"}
    shown = [FRESH_CONSENSUS, BASELINES[1]]
    shown += [key + suffix for key in (BASELINE, *FAIR_METHODS) for suffix in ("", ", unrated only")]
    shown += [key + suffix for key in ("UL", "Avg", "LM") for suffix in RUNS]
    return {
        row: {
            heading: f"{rows[row][metric].mean:.{3 if metric == 'ndcg' else 2}f}"
            for metric, heading in headings.items()
        }
        for row in shown
    }


def errors(datasets, seed):
    by_key = {
        predictor.key: {name: prediction_error(own.ratings, predictor.key, seed) for name, own in datasets.items()}
        for predictor in PREDICTORS
    }
    rows = {f"`{key}`": {name: f"{error.rmse:.3f}" for name, error in own.items()} for key, own in by_key.items()}
    return {"Always the mean": {name: f"{error.baseline_rmse:.3f}" for name, error in by_key["mf"].items()}, **rows}


def print_rows(corner, rows):
    """From each row's cells by their heading."""
    headings = list(next(iter(rows.values())))
    print_table([corner, *headings], [[row, *own.values()] for row, own in rows.items()])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--repeats", type=int, default=EvaluationSettings().repeats)
    arguments = parser.parse_args()
    datasets = {
        name: read([DATA / file for file in files], options).dataset for name, (files, options) in SOURCES.items()
    }
    measured = {}
    for case in CASES:
        print(f"Measuring {case.source}, {case.groups}", file=sys.stderr)
        measured[case] = measure(case, datasets[case.source], arguments.seed, arguments.repeats)
    for cells in (against_the_paper, against_predictions):
        print_rows("Data", {f"{case.source}, {case.groups}": cells(case, rows) for case, rows in measured.items()})
    print_rows(CASES[-1].groups, in_detail(measured[CASES[-1]]))
    print_rows("RMSE", errors(datasets, arguments.seed))


if __name__ == "__main__":
    main()
