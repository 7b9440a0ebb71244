"""A group's lists, side by side."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from core.aggregation import METHODS
from core.data import Dataset, Group, is_liked
from core.lists import GroupLists, ItemList
from core.reports.charts import Bars, BarSeries, Heatmap
from core.reports.tables import Cell, Column, Table, Written

_MOST_GENRES = 10
LIST_COLUMNS = (
    Column("Group"),
    Column("Method"),
    Column("Rank", 0),
    Column("Item"),
    Column("Title"),
    Column("Score", 3),
    Column("Raters", 0, "How many members have rated the item."),
    Column("Members", 0),
)


def list_rows(dataset: Dataset, group: Group, lists: Iterable[ItemList]) -> Iterator[tuple[Cell, ...]]:
    """One for each entry, under `LIST_COLUMNS`."""
    for made in lists:
        for place, item in enumerate(made.items):
            what = dataset.ratings.items[item], dataset.catalogue.titles[item]
            figures = _score(made, place), int(made.raters[place]), len(group)
            yield group.key, METHODS[made.method].name, place + 1, *what, *figures


def side_by_side_table(dataset: Dataset, lists: Sequence[tuple[str, ItemList]]) -> Table:
    """A row for each rank, and for each named list its title, score and raters."""

    def cells(made: ItemList, place: int) -> tuple[Cell, ...]:
        if place >= len(made):
            return None, None, None
        return dataset.name_of(made.items[place]), _score(made, place), int(made.raters[place])

    ranks = range(max((len(made) for _, made in lists), default=0))
    columns = [own for name, _ in lists for own in (Column(name), Column("Score", 3), Column("Raters", 0))]
    rows = [(place + 1, *(cell for _, made in lists for cell in cells(made, place))) for place in ranks]
    return Table("Lists", (Column("Rank", 0), *columns), rows)


def _score(made: ItemList, place: int) -> Written | None:
    score = made.score(place)
    written = Written(math.inf if score is None else score, made.score_text(place, 7 if score is None else 3))
    return None if made.scores is None else written


def rank_matrix(dataset: Dataset, lists: Mapping[str, ItemList]) -> tuple[Table, list[int]]:
    """Every listed item with its rank under each method, the most agreed on first; and each row's item."""
    ranks: dict[int, dict[str, int]] = {}
    for key, made in lists.items():
        for place, item in enumerate(made.items.tolist()):
            ranks.setdefault(item, {})[key] = place + 1
    items = sorted(ranks, key=lambda item: (-len(ranks[item]), sum(ranks[item].values()), item))
    columns = (Column("Item"), *(Column(key, 0, f"{METHODS[key].name}: {METHODS[key].explanation}") for key in lists))
    rows = [(dataset.name_of(item), *map(ranks[item].get, lists)) for item in items]
    return Table("Rank matrix", columns, rows), items


def agreement_chart(lists: Mapping[str, ItemList]) -> Heatmap:
    """The items that two lists share, over the length of the longer."""
    sets = [set(made.items.tolist()) for made in lists.values()]
    shares = [
        [len(one & other) / max(len(one), len(other)) if one | other else np.nan for other in sets] for one in sets
    ]
    names = [f"{METHODS[key].name} ({key})" for key in lists]
    return Heatmap("How much the methods agree", names, list(lists), np.array(shares), "Share of the list in common")


def genre_mix_chart(own: GroupLists, key: str) -> Bars:
    """The genres of a method's list, with and without any variety, beside those of what the members like."""
    dataset, group, approval = own.dataset, own.group, own.settings.tuning.approval
    lists = {"The list": own.base(key)} | ({"With variety": own.of(key)} if own.settings.variety else {})
    ratings, in_genre = dataset.ratings, dataset.catalogue.in_genre
    positions, _ = ratings.of_users(group.members)
    liked = ratings.item_of[positions[is_liked(ratings.stars[positions], approval)]]
    mixes = {
        name: np.bincount(items, minlength=len(in_genre)) @ in_genre / max(len(items), 1)
        for name, items in {"Members' likes": liked, **{name: made.items for name, made in lists.items()}}.items()
    }
    shown = np.argsort(-np.sum(list(mixes.values()), axis=0), kind="stable")[:_MOST_GENRES]
    series = [BarSeries(name, shares[shown]) for name, shares in mixes.items()]
    return Bars("Genre mix", [dataset.catalogue.genres[at] for at in shown], series, "Share of items", is_share=True)
