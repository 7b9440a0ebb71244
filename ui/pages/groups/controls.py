"""The bar that says where the groups come from."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.grouping import Description, GroupSource, Sampling
from core.session import Settings
from core.session.settings import LARGEST_SEED
from ui.widgets.controls import Button, Dropdown, Number, Option
from ui.widgets.layout import labelled, row

_LARGEST_NUMBER = 1_000_000
_SOURCES = (
    Option(GroupSource.DETECTED, "Found in the ratings", "People with similar tastes are put together."),
    Option(GroupSource.LISTED, "Your own", "Households, teams or friends: from a file, a column, or picked by hand."),
    Option(GroupSource.SAMPLED, "Sampled", "Small groups drawn at random, to see how the methods would serve them."),
)
_DESCRIPTIONS = (
    Option(Description.TASTE, "Taste", "Which items people choose, and how they rate them."),
    Option(Description.RAW, "Raw ratings", "The way of Seo et al. It mostly sorts people by how much they rate."),
    Option(Description.BEST_LISTS, "Best lists", "People who should be offered the same things. Use Fresh Consensus."),
)
_SAMPLINGS = (
    Option(Sampling.RANDOM, "Random", "Anyone with anyone."),
    Option(Sampling.SIMILAR, "Similar", "People whose ratings agree."),
    Option(Sampling.DIVERGENT, "Divergent", "People whose ratings disagree."),
)


class GroupingControls(QWidget):
    edited = Signal(str, object)  # a field of the grouping settings, or "seed", and its new value

    def __init__(self) -> None:
        super().__init__()
        self.source = Dropdown(_SOURCES)
        self.count = Number(1, _LARGEST_NUMBER, tip="How many groups to make.")
        self.description = Dropdown(_DESCRIPTIONS, "What puts two people together.")
        self.min_size = Number(1, _LARGEST_NUMBER, tip="No group has fewer members than this.")
        self.sampling = Dropdown(_SAMPLINGS)
        self.group_size = Number(1, _LARGEST_NUMBER, tip="The members of each group.")
        self.seed = Number(0, LARGEST_SEED, tip="The same seed gives the same groups and the same evaluation.")
        self.from_file = Button("From a file…", tip="Rows of group, user and optionally weight; or one group a line.")
        self.from_column = Button(
            "From a column…", tip="A column of the rating file, or about the people, that names each one's group."
        )
        self.by_hand = Button("Pick by hand…", tip="Add a group by searching for its members.")
        self.edit = Button("Edit…", tip="Change the selected group's members and weights.")
        self.remove = Button("Remove", tip="Remove the selected group.")
        self.keep = Button("Keep these groups", tip="Make them your own, to edit them and to hold them as they are.")
        detected, sampled, listed = {GroupSource.DETECTED}, {GroupSource.SAMPLED}, {GroupSource.LISTED}
        self._shown_for: list[tuple[QWidget, set[GroupSource]]] = [
            (labelled("Number", self.count), detected | sampled),
            (labelled("Group by", self.description), detected),
            (labelled("Minimum size", self.min_size), detected),
            (self.keep, detected),
            (labelled("Size", self.group_size), sampled),
            (labelled("Members", self.sampling), sampled),
            *((button, listed) for button in (self.from_file, self.from_column, self.by_hand, self.edit, self.remove)),
        ]
        parts = (part for part, _ in self._shown_for)
        self.setLayout(row(labelled("Groups", self.source), *parts, None, labelled("Seed", self.seed), gap=12))
        self.show_settings(Settings(), 1, has_own=False)
        for name, signal in (
            ("source", self.source.chosen),
            ("count", self.count.edited),
            ("description", self.description.chosen),
            ("min_size", self.min_size.edited),
            ("sampling", self.sampling.chosen),
            ("size", self.group_size.edited),
            ("seed", self.seed.edited),
        ):
            signal.connect(lambda value, name=name: self.edited.emit(name, value))

    def show_settings(self, settings: Settings, count: int, has_own: bool) -> None:
        grouping = settings.grouping
        self.source.show_value(grouping.source)
        self.count.show_value(grouping.count or count)
        self.description.show_value(grouping.description)
        self.min_size.show_value(grouping.min_size)
        self.sampling.show_value(grouping.sampling)
        self.group_size.show_value(grouping.size)
        self.seed.show_value(settings.seed)
        # Hiding comes first, as the bar has no room for the controls of two sources at once.
        for part, sources in sorted(self._shown_for, key=lambda pair: grouping.source in pair[1]):
            part.setVisible(grouping.source in sources)
        self.edit.setEnabled(has_own)
        self.remove.setEnabled(has_own and count > 1)
