"""The card that says what the selected group is like."""

from PySide6.QtWidgets import QTabWidget, QWidget

from core.data import Dataset, Group
from core.grouping import Profile
from core.views import groups as content
from ui.jobs import Worker
from ui.widgets.chart import ChartView
from ui.widgets.layout import column, holder
from ui.widgets.table import TableView
from ui.widgets.text import Text


class ProfileView(QWidget):
    def __init__(self, drawing: Worker) -> None:
        super().__init__()
        self.title, self.summary = Text("", "heading"), Text("", "muted")
        self.genres = ChartView(drawing, "Genres that set it apart", 170)
        self.items, self.members = TableView("Items that set it apart"), TableView("Members")
        tabs = QTabWidget()
        tabs.setAccessibleName("About the group")
        tabs.addTab(holder(column((self.genres, 4), (self.items, 5))), "What sets it apart")
        tabs.addTab(self.members, "Members")
        self.setLayout(column(self.title, self.summary, (tabs, 1), gap=4))

    def show_profile(self, dataset: Dataset, group: Group, profile: Profile) -> None:
        self.title.setText(f"Group {group.title}")
        self.summary.setText(content.profile_summary(profile))
        self.genres.setVisible(bool(profile.genres))
        self.genres.show_chart(content.telling_genres_chart(profile) if profile.genres else None)
        self.items.show_table(content.telling_items_table(dataset, profile))
        self.members.show_table(content.members_table(dataset, group, profile))
