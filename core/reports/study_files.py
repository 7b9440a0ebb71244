"""Files for a researcher's own programs: the splits with their groups, and the results before any mean is taken."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product, repeat
from pathlib import Path

import numpy as np

from core import progress
from core.arrays import Floats
from core.coded_rows import CellLookup, CodedRows, Row, RowBlock, rows_at_once
from core.data import Dataset, Ratings
from core.data.outside_lists import stamped
from core.errors import InputError, Setting
from core.evaluation import Evaluation, EvaluationPlan, Protocol
from core.evaluation.held_out import scores_by_repeat
from core.evaluation.published import METRIC_KEYS, PUBLISHED_ENTRANTS, counts_to_replay, replay_once
from core.evaluation.real_choices import values_by_repeat
from core.evaluation.splitting import Fold, split_count
from core.files import replacing
from core.formulas import defused
from core.metrics import CHOICE_METRICS, METRICS, Unit
from core.parallel import one_thread
from core.reports.delimited import write_csv

MEMBERS_FILE = "members.csv"
_MEMBERS_COLUMNS = "repeat", "group", "user"
_RAW_COLUMNS = "repeat", "group", "method", "metric", "k", "value", "weight"


class DesignColumns:
    """The columns that tell the cells of a design apart. What is the same in all of them gets none."""

    def __init__(self, plans: Sequence[EvaluationPlan], counts: Iterable[int | None] = ()) -> None:
        self._has_samples = len({(plan.grouping.sampling, plan.grouping.size) for plan in plans}) > 1
        self._has_counts = len({*counts} or {count for plan in plans for count in plan.group_counts}) > 1
        self.names = (*(("sample", "size") if self._has_samples else ()), *(("groups",) if self._has_counts else ()))

    def of(self, plan: EvaluationPlan, count: int | None) -> Row:
        sample = (str(plan.grouping.sampling), plan.grouping.size) if self._has_samples else ()
        return *sample, *((count or "",) if self._has_counts else ())


def split_files(dataset: Dataset, plan: EvaluationPlan, folder: Path) -> list[Path]:
    """The file of kept ratings for each split, and then that of the members."""
    return [*(folder / f"kept-{number + 1}.csv" for number in range(split_count(dataset, plan))), folder / MEMBERS_FILE]


def write_splits(dataset: Dataset, plans: Sequence[EvaluationPlan], folder: Path) -> None:
    """Write what each split keeps, and its groups. The plans differ only in their groups, so they share the splits."""
    *kept_files, members_file = split_files(dataset, plans[0], folder)
    _prepare(folder, members_file)
    design = DesignColumns(plans)

    def members() -> Iterator[Row]:
        for number, path in enumerate(kept_files):
            with one_thread(), progress.stage_of_step(number, len(kept_files), "Exporting the splits"):
                fold = Fold.of(dataset, plans[0], number)
                _write_ratings(fold.holdout.kept.ratings, path)
                cells = [(plan, count) for plan in plans for count in plan.group_counts]
                by_cell = [fold.grouped_by(plan.grouping).groups(count) for plan, count in cells]
            for (plan, count), groups in zip(cells, by_cell, strict=True):
                labels = np.array(stamped(groups.keys, plan.stamp(number, count)), object).repeat(groups.sizes)
                seats = zip(labels, fold.holdout.kept.ratings.users.take(groups.members), strict=True)
                yield from ((*design.of(plan, count), number + 1, *seat) for seat in seats)

    _write(members_file, (*design.names, *_MEMBERS_COLUMNS), members())


def _prepare(folder: Path, members_file: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not members_file.exists():
            return
        with members_file.open("rb") as stream:
            is_ours = stream.readline(200).strip().endswith(",".join(_MEMBERS_COLUMNS).encode())
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise InputError(f"“{folder}” cannot be used as a folder: {cause}.", Setting.EXPORT_SPLITS) from error
    if not is_ours:
        raise InputError(
            f"“{folder.name}” holds a {MEMBERS_FILE} that is not from an export. Choose another folder.",
            Setting.EXPORT_SPLITS,
        )


def _write_ratings(ratings: Ratings, path: Path) -> None:
    stars, value_of = np.unique(_plainly(ratings.values), return_inverse=True)
    lookups = [CellLookup([list(ratings.users)]), CellLookup([list(ratings.items)]), CellLookup([list(stars)])]
    codes = ratings.user_of, ratings.item_of, value_of
    times = None if ratings.times is None else _plainly(ratings.times / 1000)
    header = ("user", "item", "rating", *(() if times is None else ("time",)))

    def blocks() -> Iterator[RowBlock]:
        for start in range(0, len(ratings), step := rows_at_once(len(header))):
            some, count = slice(start, start + step), min(step, len(ratings) - start)
            parts = [(lookup, column[some]) for lookup, column in zip(lookups, codes, strict=True)]
            dates = [] if times is None else [(CellLookup([times[some].tolist()]), np.arange(count))]
            yield RowBlock(count, parts + dates)

    _write(path, header, CodedRows(blocks()))


def _plainly(numbers: Floats) -> np.ndarray:
    return numbers.astype(np.int64) if np.array_equal(numbers, numbers.round()) else numbers


def write_raw(dataset: Dataset, runs: Sequence[tuple[EvaluationPlan, Evaluation | None]], path: Path) -> None:
    """Write each group's figures in each repeat. A plan's earlier result saves making its lists again."""
    first = runs[0][0]
    is_published = first.settings.protocol is Protocol.PUBLISHED
    design = DesignColumns([plan for plan, _ in runs], counts_to_replay(dataset, first) if is_published else ())
    if is_published:
        rows = _of_replication(dataset, first, design)
    elif first.settings.protocol is Protocol.CHOICES:
        rows = _of_choices(dataset, first)
    else:
        rows = (row for plan, earlier in runs for row in _of_hidden_ratings(dataset, plan, earlier, design))
    _write(path, (*design.names, *_RAW_COLUMNS), rows)


def _of_hidden_ratings(
    dataset: Dataset, plan: EvaluationPlan, earlier: Evaluation | None, design: DesignColumns
) -> Iterator[Row]:
    for number, count, labels, metrics, scores in scores_by_repeat(dataset, plan, earlier):
        for cell, names in _cells([entrant.key for entrant in plan.entrants], metrics, plan.settings.tops):
            metric, start = METRICS[metrics[cell[0]]], (*design.of(plan, count), number + 1)
            if metric.key not in plan.settings.metrics:
                continue
            if metric.unit is Unit.SYSTEM:
                yield from _defined(start, [""], names, scores.values[cell][None])
            else:
                weights = scores.counts[cell]
                yield from _defined(start, labels, names, metric.value(scores.totals[cell], weights), weights)


def _of_choices(dataset: Dataset, plan: EvaluationPlan) -> Iterator[Row]:
    for number, (keys, values) in enumerate(values_by_repeat(dataset, plan)):
        for cell, names in _cells([entrant.key for entrant in plan.entrants], CHOICE_METRICS, plan.settings.tops):
            yield from _defined((number + 1,), keys, names, values[cell])


def _of_replication(dataset: Dataset, plan: EvaluationPlan, design: DesignColumns) -> Iterator[Row]:
    counts, methods = counts_to_replay(dataset, plan), [entrant.key for entrant in PUBLISHED_ENTRANTS]
    for number in progress.counted(range(plan.settings.repeats), "Replaying the study"):
        with one_thread():
            by_count = replay_once(dataset, plan, counts, number)
        for count, values in zip(counts, by_count, strict=True):
            for cell, names in _cells(methods, METRIC_KEYS, plan.settings.tops):
                yield from _defined((*design.of(plan, count), number + 1), [""], names, values[cell][None])


def _cells(
    methods: Sequence[str], metrics: Sequence[str], tops: Sequence[int]
) -> Iterator[tuple[tuple[int, ...], Row]]:
    """Each place in a table of metrics x list lengths x methods, with its method, metric and length."""
    for method, metric, top in product(range(len(methods)), range(len(metrics)), range(len(tops))):
        yield (metric, top, method), (methods[method], metrics[metric], tops[top])


def _defined(start: Row, groups: Sequence[str], names: Row, values: Floats, weights: Floats | None = None) -> list[Row]:
    rows = zip(groups, values.tolist(), repeat(1) if weights is None else _plainly(weights).tolist(), strict=False)
    return [(*start, group, *names, value, weight) for group, value, weight in rows if not math.isnan(value)]


def _write(path: Path, header: Row, rows: Iterable[Row]) -> None:
    """These files are for programs, so they have no byte order mark, which many would take for part of a name."""
    with replacing(path) as stream:
        write_csv(lambda text: stream.write(text.encode()), header, rows, "\n", defused)
