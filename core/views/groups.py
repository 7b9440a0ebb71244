"""The groups, and what sets each apart."""

from collections.abc import Mapping
from itertools import compress

import numpy as np

from core.arrays import Floats, Indices
from core.data import Basis, Dataset, Group, Groups, Wording, natural_order
from core.data.wording import OF_RATINGS
from core.grouping import Grouper, GroupingSettings, Profile, Suggestion, UserMap
from core.views.charts import Bars, BarSeries, Plot, PlotSeries
from core.views.people import NO_TASTE
from core.views.tables import Cell, Column, LazyRows, Table, Written
from core.words import Names, count_of, joined, listing, quoted_listing

_MOST_COLOURED = 12
_MOST_KEYS = 6
_FEWEST_MAPPED = 15  # people
_LESS_ALIKE = -0.005  # what still shows as below 0
CURVE_TITLE = "How clear each number is"
COHESION = (
    "How alike the members are, in taste or in what they would be offered: 0 is no more than any two people, "
    "1 is identical, and ▼ is less alike than strangers."
)


def groups_table(groups: Groups, cohesion: Floats | None, says_how_alike: bool) -> Table:
    """`cohesion` is None while it is not known."""
    columns = [Column("Group"), Column("Name"), Column("Members", 0)]
    note = "Double-click a name to change it."
    if says_how_alike:
        columns.append(Column("How alike", 2, f"{COHESION} Its published name is cohesion."))
        note += " How alike: 0 is like strangers, and 1 is identical."

    def row(place: int) -> tuple[Cell, ...]:
        alike = None if cohesion is None else cohesion_cell(cohesion[place])
        return (groups.keys[place], groups.names[place], int(groups.sizes[place]), alike)[: len(columns)]

    return Table("Groups", tuple(columns), LazyRows(len(groups), row), note)


def can_differ(groups: Groups, users: int) -> bool:
    """Whether any group leaves someone out, and so can differ from other people."""
    return bool(groups.sizes.min() < users)


def has_likeness(groups: Groups, users: int) -> bool:
    """Whether it means anything to say how alike the members are."""
    return can_differ(groups, users) and bool(groups.sizes.max() > 1)


def has_map(groups: Groups, users: int) -> bool:
    return len(groups) > 1 and users >= _FEWEST_MAPPED


def cohesion_cell(cohesion: float) -> Cell:
    return Written(float(cohesion), f"▼ {cohesion:.2f}") if cohesion < _LESS_ALIKE else float(cohesion)


def doubt_notice(grouper: Grouper, groups: Groups, settings: GroupingSettings) -> str:
    """A notice that there are no clear groups, where the Groups page would give one."""
    return grouper.doubt(settings) if groups.provenance.basis in (Basis.TASTE, Basis.RAW) else ""


def unlike_notice(groups: Groups, cohesion: Floats) -> str:
    unlike = groups.keys.take(np.flatnonzero(cohesion < _LESS_ALIKE))
    return f"The members of {_groups_named(unlike, _MOST_KEYS)} are less alike than strangers are." if unlike else ""


def _groups_named(names: Names, most: int | None) -> str:
    return f"{'group' if len(names) == 1 else 'groups'} {listing(names, most)}"


def unrated_notice(
    groups: Groups, most_named: int | None = None, has_choices: bool = False, words: Wording = OF_RATINGS
) -> str:
    ids = list(dict.fromkeys(groups.unrated.members))
    unrated = [ids[index] for index in natural_order(ids)]
    if not unrated:
        return ""
    if has_choices:
        who = count_of(len(unrated), "member has", "members have")
        return f"{who} no {words.rating}s, so only their groups' choices speak for them."
    if most_named == 0:
        return f"Left out for having no {words.rating}s: {count_of(len(unrated), 'member')}."
    emptied = [group.title for group in groups.without_ratings]
    whole = f" They include all of {_groups_named(emptied, most_named)}." if emptied else ""
    return f"Left out for having no {words.rating}s: {listing(unrated, most_named)}.{whole}"


def names_notice(before: Groups, after: Groups, are_kept: bool) -> str:
    """What became of the user's names when other groups took the place of `before`, which may be kept."""
    given, kept = _given_names(before), _given_names(after)
    moved = [f"“{name}” is now group {kept[name]}" for name in given if name in kept]
    lost = quoted_listing([name for name in given if name not in kept and not are_kept], _MOST_KEYS)
    return joined(
        f"Names follow the groups that are mostly the same people: {listing(moved, _MOST_KEYS)}." if moved else "",
        f"No new group is mostly the same people as {lost}, so that did not carry over." if lost else "",
    )


def _given_names(groups: Groups) -> dict[str, str]:
    """The names that the user gave, each with its group's key."""
    positions = groups.keys.positions(groups.provenance.named_by_user)
    return {groups.names[place]: groups.keys[place] for place in positions[positions >= 0] if groups.names[place]}


def memberships_table(dataset: Dataset, groups: Groups) -> Table:
    def row(place: int) -> tuple[Cell, ...]:
        group = groups.starts.searchsorted(place, "right") - 1
        return groups.keys[group], dataset.ratings.users[groups.members[place]], float(groups.weights[place])

    return Table("Members", (Column("Group"), Column("User"), Column("Weight", 2)), LazyRows(len(groups.members), row))


def members_table(dataset: Dataset, group: Group, profile: Profile) -> Table:
    weight = Column("Weight", 2, "A member with weight 2 counts twice.")
    columns = Column("Member"), _activity(dataset), Column("Average rating", 2), weight
    is_shown = True, True, not dataset.ratings.is_log, (group.weights != 1).any()

    def row(place: int) -> tuple[Cell, ...]:
        figures = int(profile.member_counts[place]), float(profile.member_means[place]), float(group.weights[place])
        cells: tuple[Cell, ...] = dataset.ratings.users[group.members[place]], *figures
        return tuple(compress(cells, is_shown))

    return Table("Members", tuple(compress(columns, is_shown)), LazyRows(len(group), row))


def _activity(dataset: Dataset) -> Column:
    return Column(f"Items {dataset.ratings.act}" if dataset.ratings.is_log else "Ratings", 0)


def users_matching(dataset: Dataset, query: str) -> Indices | None:
    """The users whose id holds the query, the closest first. None, for all, if it is empty."""
    if not query:
        return None
    users = dataset.ratings.users
    matches = users.containing(query)
    closest: Indices = matches[np.lexsort((matches != users.position(query), np.diff(users.starts)[matches]))]
    return closest


def users_table(dataset: Dataset, users: Indices | None) -> Table:
    ratings = dataset.ratings

    def row(place: int) -> tuple[Cell, ...]:
        user = place if users is None else users[place]
        return ratings.users[user], int(ratings.activity[user])

    rows = LazyRows(len(ratings.users if users is None else users), row)
    return Table("People", (Column("Person"), _activity(dataset)), rows)


def weights_table(dataset: Dataset, weights: Mapping[int, float]) -> Table:
    rows = [(dataset.ratings.users[user], Written(weight, f"{weight:g}")) for user, weight in weights.items()]
    return Table("Members", (Column("Member"), Column("Weight", 2)), rows)


def profile_summary(profile: Profile, words: Wording) -> str:
    if words.is_log:
        items = count_of(round(profile.ratings_per_member), "different item")
        if profile.size == 1:
            return f"Its one member {words.rated} {items}."
        return f"Its {profile.size:,} members {words.rated} about {items} each."
    ratings = count_of(round(profile.ratings_per_member), "rating")
    gave = (
        f"Its one member gave {ratings}"
        if profile.size == 1
        else f"Its {profile.size:,} members gave about {ratings} each"
    )
    return f"{gave}, with an average of {profile.mean_rating:.2f}."


def telling_items_table(dataset: Dataset, profile: Profile) -> Table:
    rows = [(dataset.name_of(share.item), float(share.here), float(share.elsewhere)) for share in profile.items]
    title = "What it would be offered" if profile.is_of_offers else "Items that set it apart"
    item = Column("Would be offered" if profile.is_of_offers else "Item")
    return Table(
        title,
        (item, *share_columns(profile.is_of_offers, dataset.ratings.words)),
        rows,
        "" if rows or profile.kinds else NO_TASTE,
    )


def share_columns(is_of_offers: bool, words: Wording) -> tuple[Column, Column]:
    title, who = ("Suits here", "whose own top 10 would hold it") if is_of_offers else ("Liked here", "who liked it")
    title, who = words.fit(title), words.fit(who)
    return (
        Column(title, 0, f"The share of the group's members {who}.", is_share=True),
        Column("Elsewhere", 0, f"The share of all other people {who}.", is_share=True),
    )


def telling_kinds_chart(profile: Profile, words: Wording) -> Bars:
    series = [
        BarSeries("This group", [kind.share for kind in profile.kinds]),
        BarSeries("Everyone", [kind.overall for kind in profile.kinds]),
    ]
    labels = [kind.label for kind in profile.kinds]
    return Bars("Kinds that set it apart", labels, series, words.fit("Share of all that they liked"), is_share=True)


def suggestion_chart(suggestion: Suggestion) -> Plot | None:
    """How well each number of groups foretells hidden ratings. There is no curve of one point, or of nothing."""
    counts = suggestion.counts
    if len(counts) < 2 or not any(suggestion.quality):
        return None
    series = [PlotSeries("", counts, suggestion.quality)]
    if suggestion.count is not None:
        best = suggestion.quality[counts.index(suggestion.count)]
        series.append(PlotSeries("", [suggestion.count], [best], line=False, is_ring=True))
    return Plot(CURVE_TITLE, "Number of groups", "How clear (0 to 1)", series, x_ticks=counts)


def map_chart(user_map: UserMap, groups: Groups, chosen: int | None = None, has_legend: bool = True) -> Plot:
    """The map of people. With few groups each has a colour; with many, only the chosen one does."""
    nearness = "more alike their lists" if groups.provenance.basis is Basis.BEST_LISTS else "more alike"
    coloured = range(len(groups)) if len(groups) <= _MOST_COLOURED else [] if chosen is None else [chosen]
    series = []
    is_plain = np.ones(len(user_map.users), dtype=bool)
    x, y = user_map.points.T
    for place in coloured:
        inside = np.isin(user_map.users, groups[place].members, kind="table")
        is_plain &= ~inside
        spots = [(str(place), groups[place].title)] * int(inside.sum())
        series.append(PlotSeries(groups[place].title, x[inside], y[inside], line=False, spots=spots))
    if is_plain.any():
        series.insert(0, PlotSeries("", x[is_plain], y[is_plain], line=False, is_guide=True))
    return Plot(f"People: the nearer, the {nearness}", "", "", series, is_map=True, has_legend=has_legend)
