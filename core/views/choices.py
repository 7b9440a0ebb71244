"""What groups chose, and why that puts an item on a list, in words."""

from pathlib import Path

import numpy as np

from core.aggregation import HISTORY
from core.data import ChoiceHistory, Choices, Dataset, Groups, Labels, natural_order
from core.lists import Entrant, GroupLists
from core.prediction.next_choice import NextChoice, Signal
from core.reading import ReadOptions, read_choices
from core.text import shortened
from core.words import count_of, listing

_MOST_NAMED = 6


def choices_in(path: Path, dataset: Dataset, groups: Groups, options: ReadOptions) -> tuple[Choices, str]:
    """With all that there is to say about them."""
    choices, said = read_choices(path, dataset, groups, options)
    past = ChoiceHistory(groups.roster(dataset.ratings.users), choices)
    return choices, " ".join(
        filter(None, (f"{path.name}:", *_about(dataset.with_items(choices.items), past, "choice", True), said))
    )


def choices_summary(dataset: Dataset, past: ChoiceHistory | None, tests: Choices, quotes_ids: bool = True) -> str:
    if past is None:
        return ""
    sentences = _about(dataset, past, "choice", quotes_ids)
    sentences += _about(dataset, ChoiceHistory(past.roster, tests), "test choice", quotes_ids)
    return " ".join(filter(None, sentences))


def _about(dataset: Dataset, past: ChoiceHistory, noun: str, quotes_ids: bool) -> list[str]:
    if not (choices := past.choices):
        return []
    rows, items = past.positions(dataset.item_ids)
    is_used = (rows >= 0) & (items >= 0)
    chosen, groups = np.unique(items[is_used]), count_of(len(np.unique(rows[is_used])), "group")
    unrated = dataset.item_ids.take(chosen[len(dataset.rated(chosen)) :])
    examples = f": {_named(unrated, 3)}" if quotes_ids else ""
    return [
        f"{count_of(int(is_used.sum()), noun)} of {groups}, among {count_of(len(chosen), 'item')}"
        f"{f' ({len(unrated):,} that nobody has rated{examples})' * bool(unrated)}.",
        *(
            f"Not used, for an unknown {what}: {count_of(len(unknown), noun)}"
            + (f" ({_named(ids.take(unknown))})." if quotes_ids else ".")
            for what, ids, places in (("group", choices.groups, rows), ("item", choices.items, items))
            if len(unknown := np.flatnonzero(places < 0))
        ),
    ]


def _named(labels: Labels, most: int = _MOST_NAMED) -> str:
    ids = list(dict.fromkeys(labels))
    return listing([f"“{shortened(ids[at], 40)}”" for at in natural_order(ids)], most)


def chosen_by(dataset: Dataset, past: ChoiceHistory, key: str) -> str:
    """One group's, the latest first."""
    rows, items = past.positions(dataset.item_ids)
    own = np.flatnonzero((rows == past.roster.keys.position(key)) & (items >= 0))
    names = dict.fromkeys(map(dataset.name_of, items[own[np.argsort(past.choices.times[own], kind="stable")[::-1]]]))
    return (
        f"This group has chosen {listing(list(names), _MOST_NAMED)}." if names else "No choice of this group is known."
    )


def why_chosen(lists: GroupLists, entrant: Entrant, item: int) -> str:
    """For a method that goes by choices: what speaks for the item, the weightiest first."""
    chosen, row = lists.among_choices()
    if item not in chosen.items:
        return "No group has chosen it."
    column = int(chosen.items.searchsorted(item))
    is_own, count = column in chosen.by(row), int(chosen.counts[column])
    in_all = f"Chosen by {count_of(count, 'group')} in all." if count else "No group has chosen it yet."
    if entrant.method != HISTORY:
        return "This group has chosen it before. " * is_own + in_all
    model, kinship = chosen.once(NextChoice), chosen.kinship(np.array([row]))
    kin, nearest = (
        int(chosen.table[kinship.indices[kinship.data > 0]][:, [column]].sum()),
        model.nearest_choice(row, column),
    )
    sharing = count_of(kin, "group that shares", "groups that share")
    reasons = {
        Signal.CHOSEN_BY_KIN: f"Chosen by {sharing} members with this one." * bool(kin),
        Signal.LIKE_ITS_CHOICES: ""
        if nearest is None
        else f"Often goes with “{lists.dataset.name_of(chosen.items[nearest])}”, which this group chose.",
        Signal.LIKE_ITS_MEMBERS_ITEMS: "Often goes with what the members have rated.",
    }
    gains = model.weights * model.signals(row)[:, column]
    weighty = [reasons[own] for own in sorted(reasons, key=lambda own: -gains[own]) if gains[own] > 0 and reasons[own]]
    return " ".join(filter(None, ("This group has chosen it before." * is_own, *weighty[:2], in_all)))
