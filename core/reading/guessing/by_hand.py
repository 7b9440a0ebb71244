"""The way out of every question and refusal about the layout: the user names the columns."""

from dataclasses import replace
from typing import Any

from core.errors import InputError
from core.reading.guessing.ballots import as_bare_ballots
from core.reading.guessing.fields import Field, named
from core.reading.guessing.heading import TableHead
from core.reading.names import Role
from core.reading.options import Answer, Layout, OpenQuestion, Picking, ReadOptions, Values

BY_HAND = "Something else: I will name the person, the item, the value and the date"
LAYOUT_SETTINGS = {"layout", "user", "item", "rating", "columns"}
OF_THE_FILE: dict[Layout | None, str] = {Layout.PER_PERSON: "user", Layout.PER_ITEM: "item"}  # which needs no column
NO_VALUE = {
    Values.RATINGS: "None: every row is something liked",
    Values.COUNTS: "None: every row is one purchase, play or loan",
}
_HOLDS = {"user": "the people", "item": "the items", "rating": "the ratings or the quantities", "time": "the date"}


class UnnamedColumn(OpenQuestion):
    """The user has chosen to name the columns, and one of the four is still to be named."""


class RefusedColumns(OpenQuestion):
    """The columns cannot be read as they were guessed or given. The choices are other ways, none of them likely."""


def by_hand(options: ReadOptions) -> Answer:
    """The last choice of a question. It sets aside whatever was said about the layout before."""
    layout = options.layout if options.layout in OF_THE_FILE else Layout.LONG
    unsaid: dict[str, Any] = dict.fromkeys((*_HOLDS, "values", "columns", "ignore", "include"))
    return Answer(BY_HAND, replace(options, layout=layout, pick_columns=Picking.ASK, **unsaid))


def with_way_out(problem: InputError, heading: TableHead | None, options: ReadOptions) -> InputError:
    """The problem, as a question that ends with naming the columns if it is about the layout."""
    has_columns = len(heading.fields) > 1 if heading else isinstance(problem, OpenQuestion)
    if isinstance(problem, UnnamedColumn) or not (has_columns and LAYOUT_SETTINGS.intersection(problem.settings)):
        return problem
    question = problem if isinstance(problem, OpenQuestion) else RefusedColumns(str(problem), problem.settings)
    question.choices += (*_other_ways(question, heading.fields if heading else [], options), by_hand(options))
    return question


def _other_ways(question: OpenQuestion, fields: list[Field], options: ReadOptions) -> tuple[Answer, ...]:
    """What to try after a refusal, or where no name tells who the people are."""
    is_refusal = isinstance(question, RefusedColumns)
    unsaid = replace(options, user=None, item=None, rating=None, columns=None, pick_columns=None)
    lacks_people = options.layout is None and fields and not named(fields, Role.USER)
    if is_refusal and unsaid != options:
        return (Answer("Guess the columns again", unsaid),)
    if not (is_refusal or (lacks_people and "user" in question.settings)):
        return ()
    if lacks_people and all(field.is_text and not field.name for field in fields):
        return (Answer("Each row is a ballot, with the best item first", as_bare_ballots(options)),)
    if lacks_people and named(fields, Role.ITEM, Role.TITLE):
        return (Answer("This is one person's list", replace(options, layout=Layout.PER_PERSON)),)
    was_wide = options.layout.is_wide if options.layout else "columns" in question.settings
    return options.question_on("layout", "", [Layout.LONG if was_wide else Layout.WIDE]).choices


def with_examples(field: Field) -> str:
    return f"{field.name or field.label.capitalize()}: {field.examples or 'empty'}"


def ask_for_columns(fields: list[Field], options: ReadOptions) -> None:
    """Raises the question about the first of the four that has not been named. It offers every column."""
    taken = [getattr(options, setting) for setting in _HOLDS]
    left = [field for field in fields if field.option not in taken and (field.name or field.counts)]
    for setting, holds in _HOLDS.items():
        if getattr(options, setting) is None and setting != OF_THE_FILE.get(options.layout):
            choices = list(options.question_on(setting, "", {one.option: with_examples(one) for one in left}).choices)
            if setting == "rating":
                choices += [
                    Answer(f"{choice.label}, as quantities", replace(choice.options, values=Values.COUNTS))
                    for choice, field in zip(choices, left, strict=True)
                    if field.is_numeric
                ]
                choices += [Answer(text, replace(options, rating="", values=kind)) for kind, text in NO_VALUE.items()]
            elif setting == "time":
                choices.append(Answer("None", replace(options, time="")))
            if len(choices) > 1:
                raise UnnamedColumn(f"Which column holds {holds}?", setting, tuple(choices))
