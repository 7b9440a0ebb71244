"""The one path from ratings, a group and settings to lists."""

from core.lists.entrant import ADJUSTABLE, ONLY_NEW, TUNED, Entrant
from core.lists.item_list import ItemList
from core.lists.recommender import GroupLists, Recommender
from core.lists.settings import DEFAULT_PREDICTOR, Filters, ListSettings

__all__ = [
    "ADJUSTABLE",
    "DEFAULT_PREDICTOR",
    "ONLY_NEW",
    "TUNED",
    "Entrant",
    "Filters",
    "GroupLists",
    "ItemList",
    "ListSettings",
    "Recommender",
]
