"""Where each person stands after the meetings so far. A person's figures do not change while they are away."""

import copy
from collections.abc import Sequence

import numpy as np

from core.arrays import DECIMALS, Floats, Indices, ratio
from core.data import Labels
from core.meetings.history import Meeting


class Record:
    def __init__(self, people: Labels, meetings: Sequence[Meeting] = ()) -> None:
        """The first rows are those of `people`. Leavers follow, as they had a part in what the others are owed."""
        self.people = Labels.of(dict.fromkeys((*people, *(seat.user for held in meetings for seat in held.seats))))
        self.held = 0
        self.enjoyed, self.picks, self.attended = (np.zeros(len(self.people)) for _ in range(3))
        self.owed, self.balance, self.shares, self.last_share = (np.zeros(len(self.people)) for _ in range(4))
        for meeting in meetings:
            self.add_meeting(meeting)

    @property
    def satisfaction(self) -> Floats:
        """Each person's mean enjoyment of their picks. It is NaN before their first meeting."""
        return ratio(self.enjoyed, self.picks)

    def chooser(self, present: Indices) -> int:
        """The place, among those present, of the person whose turn it is."""
        return int(self.balance[present].round(DECIMALS).argmin())

    def with_pick(self, present: Indices, enjoyment: Floats) -> "Record":
        later = copy.deepcopy(self, {id(self.people): self.people})
        later._add_pick(present, enjoyment)
        return later

    def add_meeting(self, meeting: Meeting) -> None:
        if not (seats := [seat for seat in meeting.seats if seat.enjoyment]):
            return
        present = self.people.positions(seat.user for seat in seats)
        table = np.array([seat.enjoyment for seat in seats])
        for enjoyment in table.T:
            self._add_pick(present, enjoyment)
        most = np.array([seat.most for seat in seats])
        share = np.divide(table.sum(axis=1), most, out=np.ones(len(seats)), where=most > 0).clip(max=1)
        self.last_share[present] = share
        self.shares[present] += share
        self.attended[present] += 1
        self.held += 1

    def _add_pick(self, present: Indices, enjoyment: Floats) -> None:
        self.enjoyed[present] += enjoyment
        self.picks[present] += 1
        self.owed[present] += enjoyment.mean() - enjoyment
        self.balance[present[self.chooser(present)]] += 1
        self.balance[present] -= 1 / len(present)
