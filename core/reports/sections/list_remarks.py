"""What documents and spreadsheets alike say about a list."""

from core.lists import GroupLists, ItemList
from core.words import listing


def remarks(lists: GroupLists, made: ItemList, names_people: bool = True) -> list[str]:
    return list(filter(None, (*made.remarks(names_people), lists.candidates(made.entrant).note)))


def changes(lists: GroupLists, made: ItemList, most: int | None = None) -> list[str]:
    """What variety did to the list."""
    if not lists.settings.variety:
        return []
    base = lists.base(made.entrant).items.tolist()
    left = [f"“{lists.dataset.name_of(item)}”" for item in base if item not in made.items]
    return [f"Variety replaced {listing(left, most)}."] if left else []


def group_label(title: str) -> str:
    return f"Group {title}" if title[:1].isdigit() else title
