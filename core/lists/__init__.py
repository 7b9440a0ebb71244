"""The one path from ratings, a group and settings to lists."""

from core.lists.item_list import ItemList
from core.lists.recommender import GroupLists, Recommender
from core.lists.settings import Filters, ListSettings

__all__ = ["Filters", "GroupLists", "ItemList", "ListSettings", "Recommender"]
