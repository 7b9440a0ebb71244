"""What a log comes to: its events, its period and its money."""

from dataclasses import dataclass

import numpy as np

from core.data.events import Events
from core.words import count_of, joined, listing


@dataclass(frozen=True)
class LogFacts:
    events: str  # “400,871 purchases”; empty where each row is already a person's total for an item
    period: str  # “between 1 Dec 2010 and 9 Dec 2011”
    money: str
    holds: str

    def headline(self, who_did_what: str) -> str:
        return joined(who_did_what.removesuffix("."), self.events and f"in {self.events}", self.period) + "."


def log_facts(log: Events | None) -> LogFacts | None:
    if log is None:
        return None
    tally = log.tally
    known = {"dates": log.times is not None, "quantities": tally.has_quantities, "amounts": log.amounts is not None}
    parts = [name for name, is_there in known.items() if is_there]
    parts += [count_of(tally.returns, "return")] if tally.returns else []
    return LogFacts(
        "" if tally.are_totals or not tally.count else count_of(tally.count, log.act.noun),
        _period(tally.span) if tally.span else "",
        f"They came to {tally.money:,.2f}{' after returns' if tally.returns else ''}." if tally.money else "",
        f"The log has {listing(parts)}." if parts else "",
    )


def _period(span: tuple[int, int]) -> str:
    days = np.array(span).astype("datetime64[ms]").astype("datetime64[D]").tolist()
    first, last = (f"{day.day} {day:%b %Y}" for day in days)
    return f"on {first}" if first == last else f"between {first} and {last}"
