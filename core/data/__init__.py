"""The values that every other package works on."""

from core.data.catalogue import Catalogue
from core.data.dataset import Dataset
from core.data.groups import Group, Groups
from core.data.labels import Labels, natural_order
from core.data.ratings import Ratings, ValueKind
from core.data.scale import STARS, Scale, guess_scale, is_liked, is_misery

__all__ = [
    "STARS",
    "Catalogue",
    "Dataset",
    "Group",
    "Groups",
    "Labels",
    "Ratings",
    "Scale",
    "ValueKind",
    "guess_scale",
    "is_liked",
    "is_misery",
    "natural_order",
]
