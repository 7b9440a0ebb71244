"""The guesses that must not flip when a newer, longer copy of the file is read."""

from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.fields import Field
from core.reading.guessing.values import Meaning
from core.reading.options import DateOrder, Layout, OtherAnswers, ReadOptions


def lasting_guesses(
    given: ReadOptions, arrangement: Arrangement, meaning: Meaning, dates: DateOrder | None, *, by_name: bool
) -> ReadOptions:
    """The guesses to keep. Without `by_name`, the parts' headers differ, so no column's name holds for all."""
    guessed = ReadOptions(
        layout=arrangement.layout,
        values=arrangement.kind,
        best=meaning.best,
        answers=meaning.answers if meaning.are_words else None,
        other_answers=OtherAnswers.ASK if meaning.are_words and meaning.are_all_listed else None,
        dates=dates,
        decimal=meaning.decimal,
    )
    options = _with_columns(given, guessed, arrangement) if by_name else given.over(guessed)
    return ReadOptions(**{name: value for name, value in options.given.items() if value != getattr(given, name)})


def _with_columns(given: ReadOptions, guessed: ReadOptions, arrangement: Arrangement) -> ReadOptions:
    layout = arrangement.layout
    has_user = layout in (Layout.LONG, Layout.PER_ITEM) or layout.has_a_person_a_row
    has_item = layout in (Layout.LONG, Layout.PER_PERSON, Layout.WIDE_BY_ITEM)
    columns = ReadOptions(
        user=_option(arrangement.user) if has_user else None,
        item=_option(arrangement.item) if has_item else None,
        rating=_option(next(iter(arrangement.values), None)) if layout.has_a_rating_a_row else None,
        time=arrangement.time.option if arrangement.time else None,
    )
    options = given.over(columns.over(guessed))
    if layout.is_ballots and arrangement.list_mark:
        return options.adding("include", arrangement.values[0].option)
    # What was no rating stays none, while a column that is new is looked at afresh.
    unused = [field for field in arrangement.fields if field.position not in arrangement.uses]
    others = [field.name for field in unused if field.is_rated and field.option == field.name]
    return options.adding("ignore", *others) if others and layout.is_wide and given.columns is None else options


def _option(field: Field | None) -> str:
    return field.option if field else ""
