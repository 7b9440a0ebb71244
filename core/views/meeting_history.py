"""A group's past meetings and those to come: how each member has fared, the plan, and the ways of picking."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.data.identity import familiar_names
from core.errors import InputError
from core.meetings import PICK_RULES, EnjoymentTable, Meeting, MeetingPlanner
from core.meetings.request import MeetingRequest, Outlook
from core.meetings.tonight import AS_USUAL
from core.views.charts import Bars, BarSeries
from core.views.meetings import OWED, names_of
from core.views.tables import Cell, Column, Table, Written
from core.words import count_of, day_in_words, joined, listing

MOST_PLANNED = 26  # so many fit on one page
_MOST_NAMED = 5
_MOST_LISTED = 40


@dataclass(frozen=True, eq=False)
class MeetingHistory:
    meetings: Table  # the latest first
    chart: Bars | None
    sentence: str


def past(request: MeetingRequest) -> MeetingHistory:
    planner = request.planner()
    table, record = planner.table, planner.record
    names = familiar_names(record.people) | {user: table.label_of(user) for user in table.members}
    rows: list[tuple[Cell, ...]] = []
    for meeting in reversed(request.series.meetings):
        who_came = _who_came(table, meeting, names)
        rows.append((_date_of(meeting), names_of(table, meeting), who_came, len(meeting.seats)))
    history = Table("Meetings", (Column("Date"), Column("Chosen"), Column("Who was there"), Column("People", 0)), rows)
    attended = np.flatnonzero(record.picks[: len(table.people)])
    if not len(attended):
        return MeetingHistory(history, None, "Nobody had rated what was picked so far." if rows else "")
    labels = [table.label_of(user) for user in table.people]
    shown = attended[np.argsort(record.satisfaction[attended], kind="stable")]
    chart = Bars(
        "How each member has fared, the worst-off first",
        [labels[row] for row in shown],
        [BarSeries("Enjoyment", record.satisfaction[shown])],
        "Average enjoyment of the picks at the meetings that they came to",
        is_share=True,
        emphasised=(record.owed[shown] >= OWED).tolist(),
        emphasis_label="Has lost out",
    )
    by_debt = attended[np.argsort(-record.owed[attended], kind="stable")]
    owed = [labels[row] for row in by_debt if record.owed[row] >= OWED]
    new = [label for label, came in zip(labels, record.came, strict=False) if not came]
    members = set(table.members)
    left = [names.get(user, user) for user in record.people if user not in members]
    have = "has" if len(owed) == 1 else "have"
    who = f"{listing(owed, _MOST_NAMED)} {have} lost out" if owed else "nobody has lost out much"
    not_yet = f"{listing(new, _MOST_NAMED)} {'has' if len(new) == 1 else 'have'} not been to a meeting yet."
    sentence = joined(
        f"After {count_of(len(rows), 'meeting')}, {who}.",
        not_yet if new else "",
        f"No longer in the group: {listing(left, _MOST_NAMED)}." if left else "",
    )
    return MeetingHistory(history, chart, sentence)


def _who_came(table: EnjoymentTable, meeting: Meeting, names: Mapping[str, str]) -> str:
    """Those who were there. If they split up, each table's people follow the name of its item."""

    def people_at(place: int | None) -> str:
        seats = meeting.seats if place is None else [seat for seat in meeting.seats if seat.table == place]
        return listing([names.get(seat.user, seat.user) for seat in seats[:_MOST_LISTED]], total=len(seats))

    if not meeting.has_tables:
        return people_at(None)
    return "; ".join(f"{table.name_of(item)}: {people_at(place)}" for place, item in enumerate(meeting.picks))


def plan(request: MeetingRequest, outlook: Outlook) -> Table:
    planner = request.planner()
    try:
        meetings = outlook.held_by(planner)
    except InputError as error:
        return Table("", (), (), str(error))
    numbered = enumerate(meetings, len(request.series.meetings) + 1)
    rows = [(number, _date_of(meeting), names_of(planner.table, meeting)) for number, meeting in numbered]
    columns = Column("Meeting", 0), Column("Date"), Column("Pick")
    return Table("", columns, rows, _about_the_plan(request, outlook, meetings))


def _about_the_plan(request: MeetingRequest, outlook: Outlook, meetings: list[Meeting]) -> str:
    planner, held = request.planner(), len(request.series.meetings)
    is_anyone_away = any(user in outlook.tonight.away for user in planner.table.members)
    vetoed = [planner.table.names[item] for item in np.flatnonzero(planner.vetoed(AS_USUAL))]
    if any(meeting.has_tables for meeting in meetings):
        effect = "Nobody is seated at an item that they have vetoed."
    else:
        effect = "An item is left out whenever a member who vetoed it comes."
    return joined(
        f"The history has {count_of(held, 'meeting')}, so the plan starts at meeting {held + 1:,}." if held else "",
        f"{'It' if held else 'The plan'} assumes that everybody comes",
        f"from meeting {held + 2:,} on." if is_anyone_away else "every time.",
        f"Someone has vetoed {listing(vetoed, _MOST_NAMED)}. {effect}" if vetoed else "",
        "It ends early, as nothing more could be picked." if len(meetings) < outlook.count else "",
        "Only what you confirm enters the history.",
    )


def _date_of(meeting: Meeting) -> Written:
    return Written(meeting.day.toordinal(), day_in_words(meeting.day))


def ways_side_by_side(request: MeetingRequest, outlook: Outlook) -> Table:
    table = request.planner().table
    rows: list[tuple[Cell, ...]] = []
    for rule in PICK_RULES:
        planner = MeetingPlanner(table, request.series.under(rule=rule.key))
        try:
            first = outlook.held_by(planner)[0]
        except InputError as error:
            return Table("", (), (), str(error))
        after = planner.record.satisfaction[np.flatnonzero(planner.record.picks[: len(table.people)])]
        worst, mean = (float(after.min()), float(after.mean())) if len(after) else (None, None)
        rows.append((rule.name, rule.explanation, names_of(table, first), worst, mean))
    columns = (
        *(Column("Way of picking"), Column("How it picks"), Column("Next pick")),
        Column("Worst-off", 0, "The enjoyment of the member who would have fared worst.", True),
        Column("Average", 0, "The average enjoyment of all the members.", True),
    )
    meetings = count_of(outlook.count, "more meeting")
    note = f"The percentages say how much the members would have enjoyed the picks after {meetings}."
    return Table("The ways of picking side by side", columns, rows, note)
