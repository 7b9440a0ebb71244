"""Laying edits over a data set."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

import numpy as np

from core.arrays import Indices, counts_of, starts_of
from core.data.catalogue import Catalogue
from core.data.dataset import Dataset
from core.data.edits import Edits, IdEdits, RatingEdit
from core.data.events import Events
from core.data.identity import MOSTLY
from core.data.labels import Labels, natural_order
from core.data.ratings import Ratings
from core.data.splicing import Splice
from core.errors import InputError


def edited(dataset: Dataset, edits: Edits) -> Dataset:
    """The data set with the edits made. An item that loses its last rating stays known."""
    before = dataset.ratings
    ratings, events = _ratings(before, edits), None if dataset.events is None else edited_log(dataset.events, edits)
    if ratings.items is before.items and not (edits.items or edits.titles or edits.facts):
        return Dataset(ratings, dataset.catalogue, events)
    item_edits, (titles, genres) = edits.items, dataset.catalogue.by_id(before.items)
    gone = set(item_edits.removed)
    titles = {
        item_edits.id_of(item): item_edits.id_of(item) if title == item else title
        for item, title in titles.items()
        if item not in gone
    }
    titles = {item: item for item in item_edits.added} | titles
    titles |= {item: title for item, title in edits.titles if item in titles}
    genres = {item_edits.id_of(item): names for item, names in genres.items() if item not in gone}
    attributes = dataset.catalogue.attributes.edited(item_edits).with_values(edits.facts)
    return Dataset(ratings, Catalogue.of(ratings.items, titles, genres, attributes), events)


def edited_log(events: Events, edits: Edits) -> Events:
    """The log with the edits' new names, and without whatever was removed. A typed cell is no event."""
    sides = (events.users, edits.people), (events.items, edits.items)
    if not any(side.removed or side.renamed for _, side in sides):
        return events
    sides = _making_way(events.users, edits.people), _making_way(events.items, edits.items)
    users, items = (Labels.of(side.among(ids)) for ids, side in sides)
    users_after, items_after = (_ids(ids, side, [])[0] for ids, side in sides)
    return Events.joined([replace(events, users=users, items=items)], users_after, items_after)


def _making_way(ids: Labels, edits: IdEdits) -> tuple[Labels, IdEdits]:
    """Someone who is only in the log, having returned everything, gives way to a new namesake."""
    staying = (name for _, name in edits.renamed if edits.id_of(name) == name and name not in edits.removed)
    marked = [(name, f"{name} (earlier)") for name in staying if ids.position(name) is not None]
    return ids, replace(edits, renamed=(*marked, *edits.renamed))


def without_typed(dataset: Dataset, edits: Edits) -> Ratings:
    """The ratings of an edited data set, with each typed cell as the file has it."""
    return edited(dataset, reverting(edits.ratings)).ratings if edits.ratings else dataset.ratings


def ids_over_newer(edits: Edits, ours: Ratings, theirs: Ratings) -> Edits:
    """The removals and renamings as they stand to another file, which may have made some of them itself."""
    return replace(
        edits,
        people=_over_newer(edits.people, theirs.users, lambda user: _agree(ours, theirs, user, is_person=True)),
        items=_over_newer(edits.items, theirs.items, lambda item: _agree(ours, theirs, item, is_person=False)),
    )


def _over_newer(edits: IdEdits, ids: Labels, is_ours: Callable[[str], bool]) -> IdEdits:
    taken_over = set()
    for old, new in edits.renamed:
        has_old, has_new = ids.positions((old, new)) >= 0
        if has_old and has_new and edits.id_of(new) == new and new not in edits.removed:
            raise InputError(
                f"You renamed “{old}” to “{new}”, and the file now has both. "
                f"Give “{new}” another name in the grid, and take the newer ratings in again."
            )
        # The file's “new” is either the one who was removed, or the one who took over their name.
        if has_new and not has_old and new in edits.removed and is_ours(new):
            taken_over.add(new)
    return replace(edits, removed=tuple(name for name in edits.removed if name not in taken_over))


def _agree(ours: Ratings, theirs: Ratings, name: str, is_person: bool) -> bool:
    """Whether most of the answers under this name are the same in both."""
    answers = [_answers(ratings, name, is_person) for ratings in (ours, theirs)]
    return len(answers[0] & answers[1]) > MOSTLY * max(map(len, answers))


def _answers(ratings: Ratings, name: str, is_person: bool) -> set[tuple[str, float]]:
    sides = [(ratings.users, ratings.user_of), (ratings.items, ratings.item_of)]
    (ids, positions), (other_ids, others) = sides if is_person else reversed(sides)
    places = np.flatnonzero(positions == ids.position(name))
    return set(zip(other_ids.take(others[places]), ratings.values[places].tolist(), strict=True))


def ratings_over_newer(edits: Edits, theirs: Ratings, vetoes: Collection[tuple[str, str]]) -> Edits:
    """The typed ratings as they stand to another file. One that it agrees with goes, and another answer is a clash."""
    ratings = []
    for edit in edits.ratings:
        answer, is_veto = theirs.value_of(edit.user, edit.item), (edit.user, edit.item) in vetoes
        is_news = edit.clashes or (answer, is_veto) != (edit.was, edit.was_veto)
        ratings.append(replace(edit, was=answer, was_veto=is_veto, clashes=answer is not None and is_news))
    return replace(edits, ratings=tuple(edit for edit in ratings if edit.differs))


def reverting(edits: Iterable[RatingEdit]) -> Edits:
    return Edits(ratings=tuple(RatingEdit(edit.user, edit.item, edit.was, edit.value) for edit in edits))


def _ratings(before: Ratings, edits: Edits) -> Ratings:
    typed = list(edits.by_cell.values())
    ratings = _with_ids(before, edits)
    if typed:
        ratings = _with_cells(ratings, typed)
    values = [edit.value for edit in typed if edit.value is not None]
    has_other_ids = ratings.users is not before.users or ratings.items is not before.items
    if (has_other_ids or len(values) < len(typed)) and not (ratings.activity.all() and ratings.popularity.all()):
        ratings, _, _ = ratings.with_rows(ratings.user_of, ratings.item_of, ratings.values, ratings.times)
    # The file may since have been read on a narrower scale than the edits were typed on.
    fits = ratings.kind.is_counted or all(ratings.scale.low <= value <= ratings.scale.high for value in values)
    return ratings if fits else ratings.on_fitting_scale()


def _with_ids(before: Ratings, edits: Edits) -> Ratings:
    """The ratings under their new ids. For now, a person or an item may have none."""
    users, user_at = _ids(before.users, edits.people, [edit.user for edit in edits.ratings])
    items, item_at = _ids(before.items, edits.items, [edit.item for edit in edits.ratings])
    if users is before.users and items is before.items:
        return before
    user_of, item_of = np.repeat(user_at, before.activity), item_at.astype(np.int32)[before.item_of]
    keys = np.where((user_of >= 0) & (item_of >= 0), user_of * len(items) + item_of, -1)
    order = np.argsort(keys, kind="stable")[np.count_nonzero(keys < 0) :]
    return replace(
        before,
        users=users,
        items=items,
        starts=starts_of(counts_of(user_of[order], len(users))),
        item_of=item_of[order],
        values=before.values[order],
        times=None if before.times is None else before.times[order],
    )


def _with_cells(ratings: Ratings, typed: list[RatingEdit]) -> Ratings:
    """The ratings with these cells filled or emptied. What is typed gets the time of the latest rating."""
    users = ratings.users.positions(edit.user for edit in typed)
    items = ratings.items.positions(edit.item for edit in typed)
    values = np.array([np.nan if edit.value is None else edit.value for edit in typed])
    order = np.lexsort((items, users))
    users, items, values = users[order], items[order], values[order]
    spans = zip(ratings.starts[users], ratings.starts[users + 1], items, strict=True)
    places = np.array([start + ratings.item_of[start:end].searchsorted(item) for start, end, item in spans])
    was_rated, is_rated = places < ratings.starts[users + 1], ~np.isnan(values)
    was_rated[was_rated] = ratings.item_of[places[was_rated]] == items[was_rated]
    times = None if ratings.times is None else np.full(is_rated.sum(), ratings.times.max(initial=0))
    new = replace(ratings, item_of=items[is_rated], values=values[is_rated], times=times)
    return Splice(places[was_rated], places[is_rated]).of_ratings(ratings, users[is_rated], new)


def _ids(ids: Labels, edits: IdEdits, needed: list[str]) -> tuple[Labels, Indices]:
    """The ids afterwards, in order, and the position among them of each earlier one, or -1."""
    if not (edits.removed or edits.renamed) and (ids.positions(needed) >= 0).all():
        return ids, np.arange(len(ids))
    new = edits.among(ids)
    distinct = list(filter(None, dict.fromkeys((*new, *needed))))
    ordered = Labels.of(distinct[at] for at in natural_order(distinct))
    return ordered, ordered.positions(new)
