"""What documents and spreadsheets alike say about a list."""

from core.data import Dataset
from core.lists import GroupLists, ItemList
from core.words import listing


def remarks(lists: GroupLists, made: ItemList) -> list[str]:
    return list(filter(None, (made.tie_notice, *made.notes, lists.candidates(made.method).note)))


def changes(lists: GroupLists, made: ItemList, most: int | None = None) -> list[str]:
    """What variety did to the list."""
    if not lists.settings.variety:
        return []
    base = lists.base(made.method).items.tolist()
    left = [f"“{item_label(lists.dataset, item)}”" for item in base if item not in made.items]
    return [f"Variety replaced {listing(left, most)}."] if left else []


def item_label(dataset: Dataset, item: int) -> str:
    """In a document, a bare id would pass for a figure."""
    title = dataset.catalogue.titles[item]
    return f"Item {title}" if title.isdigit() and title == dataset.ratings.items[item] else title


def group_label(title: str) -> str:
    return f"Group {title}" if title[:1].isdigit() else title
