"""What documents and spreadsheets alike say about a list."""

from core.lists import GroupLists, ItemList
from core.words import joined, quoted_listing


def remarks(lists: GroupLists, item_list: ItemList, names_people: bool = True, most_named: int | None = None) -> str:
    """The list's ties, why it is short if it is, and what variety did to it."""
    base = lists.base(item_list.entrant).items.tolist() if lists.settings.variety else []
    replaced = [lists.dataset.name_of(item) for item in base if item not in item_list.items]
    return joined(
        *item_list.remarks(names_people),
        lists.candidates(item_list.entrant).note,
        f"Variety replaced {quoted_listing(replaced, most_named)}." if replaced else "",
    )


def group_label(title: str) -> str:
    return f"Group {title}" if title[:1].isdigit() else title
