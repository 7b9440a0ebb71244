"""The guesses that must not flip when a newer, longer copy of the file is read."""

from dataclasses import replace

from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.fields import Field
from core.reading.guessing.values import Meaning
from core.reading.options import DateOrder, Layout, ReadOptions


def settled(
    given: ReadOptions, arrangement: Arrangement, meaning: Meaning, dates: DateOrder | None, *, by_name: bool
) -> ReadOptions:
    """Without `by_name`, the parts have headers of their own, so no column's name holds for all."""
    layout = arrangement.layout
    guessed = ReadOptions(
        layout=layout,
        values=arrangement.kind,
        best=meaning.best,
        answers=meaning.answers if meaning.are_words else None,
        dates=dates,
        decimal=meaning.decimal,
    )
    if not by_name:
        return given.over(guessed)
    options = given.over(
        replace(
            guessed,
            user=_option(arrangement.user)
            if layout is Layout.LONG or layout is Layout.PER_ITEM or layout.has_a_person_a_row
            else None,
            item=_option(arrangement.item) if layout in (Layout.LONG, Layout.PER_PERSON, Layout.WIDE_BY_ITEM) else None,
            rating=_option(next(iter(arrangement.values), None)) if layout.has_a_rating_a_row else None,
            time=arrangement.time.option if arrangement.time else None,
        )
    )
    if layout.is_ballots and arrangement.list_mark:
        return options.adding("include", arrangement.values[0].option)
    # What was no rating stays none, while a column that is new is looked at afresh.
    uses = arrangement.uses
    others = [f.name for f in arrangement.fields if f.position not in uses and f.is_rated and f.option == f.name]
    return options.adding("ignore", *others) if others and layout.is_wide and given.columns is None else options


def _option(field: Field | None) -> str:
    return field.option if field else ""
