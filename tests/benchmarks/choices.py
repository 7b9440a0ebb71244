"""History on Mafengwo's own test choices, and at the size of 100,000 groups: `make choices`."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.data import ChoiceHistory
from core.evaluation import evaluate
from core.prediction import ChoiceMatrix
from core.prediction.next_choice import NextChoice, Signal
from core.reading import read
from core.reading.side_tables.choices import read_choices
from core.reading.side_tables.members import read_members
from core.session.building import build
from core.session.plans import Plans
from core.session.side_files import with_choices
from tests.benchmarks.markdown import print_table
from tests.benchmarks.speed.measure import in_new_process, peak_gigabytes
from tests.made_up import write_ratings
from tests.support import SHARED

MAFENGWO = SHARED / "data" / "mafengwo"
ITEMS = 1513
FOLDS = 5


def session_of(ratings, members, choices):
    reading = read([ratings])
    session = build(reading, [ratings], listed=read_members(members, reading.dataset.ratings.users))
    return with_choices(session, read_choices(choices, session.dataset, session.groups)[0])


def mafengwo():
    return session_of(*(MAFENGWO / f"{name}.txt" for name in ("userRatingTrain", "groupMember", "groupRatingTrain")))


def given_cases():
    """By group: its test choice, and the 100 given negatives."""
    lines = (line.split() for line in (MAFENGWO / "groupRatingNegative.txt").read_text().splitlines())
    pairs = ((first.strip("()").split(","), negatives) for first, *negatives in lines)
    return {group: (int(item), list(map(int, negatives))) for (group, item), negatives in pairs}


def places(session, past, cases):
    """History and popularity x among the negatives and among all items x cases. Every tie goes against the choice."""
    chosen = ChoiceMatrix(session.dataset, past, 0)
    model, ids, found = NextChoice(chosen), list(map(int, session.dataset.item_ids.take(chosen.items))), []
    for group, (item, negatives) in cases.items():
        row, scores = chosen.past.roster.keys.position(group), np.zeros((2, ITEMS))
        scores[:, ids] = model.scores(row), chosen.counts
        others = np.setdiff1d(np.arange(ITEMS), [item, *(ids[at] for at in chosen.by(row))])
        found.append([1 + (scores[:, rivals] >= scores[:, [item]]).sum(axis=1) for rivals in (negatives, others)])
    return np.array(found).T


def places_without_history(session, cases):
    """A fifth of the groups at a time lose all their choices."""
    past, found = session.lists.past, []
    for groups in np.array_split(np.random.default_rng(0).permutation(list(cases)), FOLDS):
        kept = past.choices.only(~np.isin(list(past.choices.groups), groups))
        found.append(places(session, ChoiceHistory(past.roster, kept), {group: cases[group] for group in groups}))
    return np.concatenate(found, axis=-1)


def figures(own):
    """HR@10 and NDCG@10 among the negatives, and the same among all items; each for every case."""
    return [values for among in own for values in (among <= 10, (among <= 10) / np.log2(among + 1))]


def write_many_groups(folder, groups=100_000, people=250_000, items=10_000):
    """Made up: long-tailed popularity, five members and three choices a group, and ratings from half of the people."""
    rng = np.random.default_rng(0)
    chances = 1 / np.arange(10, items + 10)

    def rows(count, each, others):
        return zip(np.arange(count).repeat(each).tolist(), others.tolist(), strict=True)

    rated, chosen = (rng.choice(items, size, p=chances / chances.sum()) for size in (people // 2 * 8, groups * 3))
    return (
        write_ratings(folder / "ratings.csv", rows(people // 2, 8, rated), "user,item"),
        write_ratings(folder / "members.csv", rows(groups, 5, rng.integers(people, size=groups * 5)), "group,user"),
        write_ratings(folder / "choices.csv", rows(groups, 3, chosen), "group,item"),
    )


def at_scale(paths):
    marks = [time.perf_counter()]
    session = session_of(*paths)
    marks.append(time.perf_counter())
    model = NextChoice(ChoiceMatrix(session.dataset, session.lists.past, 0))
    marks.append(time.perf_counter())
    for row in range(1000):
        model.scores(row)
    marks.append(time.perf_counter())
    del model
    settings = session.settings.with_methods(("UL",)).changed("by_choices", repeats=1)
    evaluate(session.dataset, Plans(replace(session, settings=settings)).choices())
    marks.append(time.perf_counter())
    return *(f"{own:.1f} s" for own in np.diff(marks)), f"{peak_gigabytes():.2f} GB"


if __name__ == "__main__":
    session, cases, rows = mafengwo(), given_cases(), []
    for case, found in (
        ("", places(session, session.lists.past, cases)),
        (", history withheld", places_without_history(session, cases)),
    ):
        for name, own in zip(("History", "Popularity among groups"), found, strict=True):
            rows.append(
                (name + case, *(f"{each.mean():.3f} ± {each.std() / len(each) ** 0.5:.3f}" for each in figures(own)))
            )
    print_table(("Model", "HR@10", "NDCG@10", "HR@10 among all items", "NDCG@10 among all items"), rows)
    started = time.perf_counter()
    weights = NextChoice(ChoiceMatrix(session.dataset, session.lists.past, 0)).weights
    print(f"Fitting takes {time.perf_counter() - started:.1f} s.")
    print_table(("Signal", "Weight"), zip((own.name for own in Signal), weights, strict=True))
    with tempfile.TemporaryDirectory() as folder:
        measured = in_new_process(at_scale, write_many_groups(Path(folder)))
    print_table(("Reading 100,000 groups", "Fitting", "Scoring 1,000", "One repeat of the test", "Memory"), [measured])
