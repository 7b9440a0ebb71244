"""What each group is recommended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest

from core import progress
from core.aggregation import BASELINE, METHODS, Input
from core.errors import InputError
from core.lists import GroupLists, ItemList
from core.prediction import PREDICTORS, prediction_error
from core.reports.content.lists import LIST_COLUMNS, list_rows
from core.reports.model import Block, Paragraph
from core.reports.sections.scope import IN_SPREADSHEET, MOST_GROUPS, Scope
from core.reports.tables import Cell, Column, Table
from core.reranking import RERANKERS
from core.words import count_of, listing

_MOST_TABLES = 12
_LONGEST_LIST = 20
_MOST_COUNTED = 1000  # groups, for the items that are recommended most often


def blocks(scope: Scope) -> Iterator[Block]:
    groups = len(scope.findings.groups)
    shown = min(groups, MOST_GROUPS) if groups <= 2 * MOST_GROUPS else MOST_GROUPS // 2
    methods = scope.methods if scope.is_whole else scope.leading_methods[: 2 * max(_MOST_TABLES // shown, 1)]
    methods = methods[:2] if groups > shown and not scope.is_whole else methods
    yield Paragraph(_introduction(scope, methods, shown))
    yield from map(Paragraph, _how_made(scope, methods))
    if scope.is_whole:
        yield from _every_list(scope)
        return
    if groups > shown:
        yield _most_recommended(scope, methods[0])
    for place in progress.counted(range(shown), "Making the lists"):
        lists = scope.lists(place)
        for start in range(0, len(methods), 2):
            yield _side_by_side(lists, methods[start : start + 2])


def is_predicted(lists: GroupLists, key: str) -> bool:
    """Whether the method ranks by a model's estimates rather than by what members said."""
    return lists.predictor_of(key) is not None or (METHODS[key].input is Input.EVERY_ITEM and key != BASELINE)


def _introduction(scope: Scope, methods: Sequence[str], shown: int) -> str:
    groups, top, every = len(scope.findings.groups), scope.findings.plan.lists.top, len(scope.methods)
    if scope.is_whole:
        return f"The top {top:,} of {count_of(groups, 'group')} by {count_of(every, 'method')}."
    names = [METHODS[key].name for key in methods]
    if scope.findings.evaluation is not None and every > 1:
        names[0] += " (first in the evaluation)"
    whose = f"the first {shown} of the {groups:,} groups" if shown < groups else "each group"
    length = f"first {_LONGEST_LIST} of the top {top:,}" if top > _LONGEST_LIST else f"top {top}"
    text = (
        f"Here is the {length} for {whose}, by {listing(names, 4)}. “Raters” is how many members have rated the item."
    )
    if shown < groups or len(methods) < every or top > _LONGEST_LIST:
        text += f" {IN_SPREADSHEET} every group's whole list by {f'all {every} methods' if every > 1 else 'it'}."
    return text


def _how_made(scope: Scope, methods: Sequence[str]) -> Iterator[str]:
    lists, settings = scope.lists(0), scope.findings.plan.lists
    if (seen := settings.filters.hide_seen) < 100:
        who = f"more than {seen:g}% of its members have" if seen else "any of its members has"
        yield f"A group is not offered what {who} already rated."
    for key in dict.fromkeys(filter(None, map(lists.predictor_of, methods))):
        text = f"Lists marked “predicted” rest on predictions (“{PREDICTORS[key].name}”) where a member gave no rating."
        # With too few ratings, or none, there is no error to give.
        with suppress(InputError):
            error = lists.models.once(prediction_error, key, lists.models.seed)
            text += (
                f" On {error.pairs:,} hidden ratings the predictions were typically off by {error.rmse:,.2f} (RMSE), "
                f"against {error.baseline_rmse:,.2f} for always guessing the mean."
            )
        yield text
    for key in methods:
        if is_predicted(lists, key) and lists.predictor_of(key) is None:
            yield f"{METHODS[key].name} is marked “predicted” because its scores come from a model of its own."
    if variety := settings.variety:
        yield (
            f"The lists are re-ranked for variety by “{RERANKERS[variety.key].name}” at strength {variety.strength:g}. "
            "Entries keep the method's own scores, which may therefore be out of order."
        )


def _remarks(lists: GroupLists, made: ItemList) -> list[str]:
    return list(filter(None, (made.tie_notice, *made.notes, lists.candidates(made.method).note)))


def _changes(lists: GroupLists, made: ItemList, most: int | None = None) -> list[str]:
    """What variety did to the list."""
    if not lists.settings.variety:
        return []
    titles, base = lists.dataset.catalogue.titles, lists.base(made.method).items
    left = [f"“{titles[item]}”" for item in base if item not in made.items]
    return [f"Variety replaced {listing(left, most)}."] if left else []


def _side_by_side(lists: GroupLists, methods: Sequence[str]) -> Table:
    titles = lists.dataset.catalogue.titles
    columns, entries, notes = [Column("#", 0)], [], []
    for key in methods:
        made, name, base = lists.of(key), METHODS[key].name, lists.base(key).items
        columns += Column(f"{name} (predicted)" if is_predicted(lists, key) else name), Column("Score", 3)
        columns.append(Column("Raters", 0))
        entries.append(
            [
                (titles[item] + " (new)" * (item not in base), made.score_text(place) or "–", int(made.raters[place]))
                for place, item in enumerate(made.items[:_LONGEST_LIST])
            ]
        )
        if remarks := _remarks(lists, made) + _changes(lists, made, 2):
            notes.append(f"{name}: {' '.join(remarks)}")
    rows: list[tuple[Cell, ...]] = [
        (rank, *(cell for entry in row for cell in entry))
        for rank, row in enumerate(zip_longest(*entries, fillvalue=(None, None, None)), start=1)
    ]
    title = f"{group_label(lists.group.title)} ({count_of(len(lists.group), 'member')})"
    return Table(title, tuple(columns), rows, " ".join(notes))


def group_label(title: str) -> str:
    return f"Group {title}" if title[:1].isdigit() else title


def _most_recommended(scope: Scope, key: str) -> Table:
    groups = len(scope.findings.groups)
    counted = min(groups, _MOST_COUNTED)
    lists = [
        scope.lists(place).of(key).items.tolist() for place in progress.counted(range(counted), "Making the lists")
    ]
    places, firsts = Counter(item for own in lists for item in own), Counter(own[0] for own in lists if own)
    rows = [
        (scope.dataset.catalogue.titles[item], count, count / counted, firsts[item])
        for item, count in places.most_common(10)
    ]
    columns = (
        Column("Item"),
        Column("Groups", 0),
        Column("Share of groups", 0, is_share=True),
        Column("In first place", 0),
    )
    whose = f"the {groups:,} groups" if counted == groups else f"the first {counted:,} groups"
    note = f"The lists of {whose} hold {count_of(len(places), 'different item')}."
    return Table(f"Recommended most often by {METHODS[key].name}", columns, rows, note)


def _every_list(scope: Scope) -> Iterator[Table]:
    has_variety = scope.findings.plan.lists.variety is not None
    entries: list[tuple[Cell, ...]] = []
    summaries: list[tuple[Cell, ...]] = []
    for place in progress.counted(range(len(scope.findings.groups)), "Making the lists"):
        lists = scope.lists(place)
        for key in scope.methods:
            made = lists.of(key)
            basis = "Predicted ratings" if is_predicted(lists, key) else "Given ratings"
            base_ranks = {item: rank for rank, item in enumerate(lists.base(key).items.tolist(), start=1)}
            for row, item in zip(list_rows(scope.dataset, lists.group, [made]), made.items.tolist(), strict=True):
                entries.append((*row, basis, *[base_ranks.get(item)] * has_variety))
            figures = len(made), made.tied, lists.candidates(key).min_raters
            remarks = " ".join(_remarks(lists, made) + _changes(lists, made))
            summaries.append((lists.group.key, METHODS[key].name, *figures, remarks))
    columns = (*LIST_COLUMNS, Column("Based on"), *[Column("Rank without variety", 0)] * has_variety)
    yield Table("Lists", columns, entries, "A blank score belongs to a method that gives only an order.")
    figure_columns = Column("Entries", 0), Column("More that tie with the last", 0), Column("Minimum raters", 0)
    note = "A row for each list: its ties, and why it is short if it is."
    yield Table("List notes", (Column("Group"), Column("Method"), *figure_columns, Column("Notes")), summaries, note)
