"""The card that says what the selected group is like."""

from PySide6.QtWidgets import QTabWidget, QWidget

from core.data import Dataset, Group
from core.grouping import Profile
from core.views import groups as content
from core.views.tables import Table
from ui.jobs import Worker
from ui.widgets.chart import ChartView
from ui.widgets.controls import Button
from ui.widgets.layout import column, holder
from ui.widgets.table import TableView
from ui.widgets.text import Text


class ProfileView(QWidget):
    def __init__(self, drawing: Worker) -> None:
        super().__init__()
        self.title, self.summary = Text("", "heading"), Text("", "muted")
        self.kinds = ChartView(drawing, "Kinds that set it apart", 170)
        self.traits, self.about_traits = TableView("Who they are"), Text("", "muted")
        self.add_people = Button(
            "Add a table about the people…", tip="A row for each person: their id, and columns such as age or region."
        )
        self.items, self.members = TableView("Items that set it apart"), TableView("Members")
        tabs = self.tabs = QTabWidget()
        tabs.setAccessibleName("About the group")
        tabs.addTab(holder(column((self.kinds, 4), (self.items, 5))), "What they like")
        tabs.addTab(holder(column((self.traits, 1), self.about_traits, self.add_people)), "Who they are")
        tabs.addTab(self.members, "Members")
        self.setLayout(column(self.title, self.summary, (tabs, 1), gap=4))

    def show_profile(self, dataset: Dataset, group: Group, profile: Profile) -> None:
        self.title.setText(f"Group {group.title}")
        self.summary.setText(content.profile_summary(profile))
        self.kinds.setVisible(bool(profile.kinds))
        self.kinds.show_chart(content.telling_kinds_chart(profile) if profile.kinds else None)
        self.items.show_table(content.telling_items_table(dataset, profile))
        self.members.show_table(content.members_table(dataset, group, profile))

    def show_traits(self, table: Table) -> None:
        self.traits.show_table(table)
        self.about_traits.setText(table.note)
