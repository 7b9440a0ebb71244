"""The options of `decide` that send its lists, and the command that says what came of them."""

import argparse
import datetime
import math
from collections.abc import Callable
from pathlib import Path

from core.data.sendings import Sending
from core.errors import InputError, Setting
from core.formulas import defused_for_mailing, guard_notice
from core.reports.flat import check_table_name
from core.rules.conditions import condition_parts
from core.sending.audience import Audience
from core.sending.entries import MEMBER_COLUMNS
from core.sending.mailing import Mailing, size_caution
from core.sending.outcomes import measures_of, outcomes
from core.sending.settings import Dispatch
from core.session import Session, is_session_file
from core.session.evidence import decision_request
from core.views.mailing import holding_advice
from core.views.sendings import Directions, sent_results
from ui.commands.given_settings import with_given
from ui.commands.opening import source_of
from ui.commands.output import check_outputs, give_table, note

_NONE = ["none"]
_BY_OPTIONS = Directions("with --add", "--period of the command evaluate")
_RESULT_COLUMNS = "date", "measure", "sent_people", "held_people", "sent", "held_back", "gain", "ci95", "p"


def add_sending(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("sending").add_argument
    about = "a further column of the people or the items; may be repeated, or be none"
    add("--with", dest="further", action="append", metavar="COLUMN", help=about)
    about = "only such people get a row: region=North; may be repeated, or be none"
    add("--only-people", action="append", metavar="CONDITION", help=about)
    add("--send", type=_day, metavar="DATE", help="with --save: remember these lists as sent on this day")
    add("--hold-back", type=_percent, metavar="PERCENT", help="with --send: so many, drawn at random, get no row")
    about = "allow what someone was sent last time (default: as in the session, or else not)"
    add("--repeat-sent", action=argparse.BooleanOptionalAction, help=about)


def table_and_dispatch(args: argparse.Namespace) -> tuple[str, Dispatch | None]:
    """Whom the table has its rows for, and the order to remember it. Options that cannot work are refused."""
    if args.hold_back is not None and not args.send:
        raise InputError("People are held back from a sending, so give its day.", Setting.SEND)
    if args.send and not args.save:
        raise InputError("A sending is remembered in a session, so say where to save that.", Setting.SESSION_FILE)
    usual = "contact" if args.send or args.further else "member" if args.personal or args.only_people else "group"
    per = "member" if args.per == "group" and args.personal else args.per or usual
    if args.further and per != "contact":
        raise InputError("Only the table by contact takes further columns.", Setting.PER)
    if per == "group" and (args.send or args.only_people):
        raise InputError("The table by group has no rows for people, so choose that by contact.", Setting.PER)
    return per, Dispatch(args.send, args.hold_back) if args.send else None


def with_mailing(session: Session, args: argparse.Namespace) -> Session:
    """The session with the columns and conditions of the options, in place of its own."""
    conditions = None
    if args.only_people:
        audience = Audience(decision_request(session), session.people)
        texts = () if args.only_people == _NONE else args.only_people
        conditions = tuple(audience.condition(*condition_parts(text, Setting.ONLY_PEOPLE)) for text in texts)
    columns = args.further and (() if args.further == _NONE else tuple(map(str.strip, args.further)))
    changes = {"columns": columns, "conditions": conditions, "repeats": args.repeat_sent}
    return session.with_settings(with_given(session.settings, "mailing", **changes))


def give_mailing(mailing: Mailing, by_member: bool, out: Path | None, keep: Callable[[Sending], None]) -> None:
    """The sending is kept only once its table has been written."""
    sending = mailing.sending()
    header, rows = (MEMBER_COLUMNS, mailing.rows_by_member()) if by_member else (mailing.header, mailing.rows())
    most_rows = mailing.most_rows * (mailing.lists.places if by_member else 1)
    guarded = give_table(out, header, rows, most_rows, defused_for_mailing, mailing.why_empty)
    note(f"The method is {mailing.decision.entrant.name}.", mailing.notice, guard_notice(guarded))
    note(size_caution(out.stat().st_size) if out else "")
    if sending:
        note(mailing.earlier_note, holding_advice(mailing, 100 * float(sending.is_held.mean())))
        keep(sending)


def results(args: argparse.Namespace) -> None:
    check_outputs(args, check_table_name)
    session = source_of(args).content if all(map(is_session_file, args.source)) else None
    if not (isinstance(session, Session) and session.sendings):
        raise InputError("Give a session in which lists were remembered as sent, as by `decide --send DATE --save`.")
    dataset, approval, rows = session.dataset, session.settings.lists.method_settings.approval, []
    for outcome in outcomes(dataset, session.sendings, approval):
        for measure in measures_of(dataset):
            arms = outcome.arms(measure)
            figures = arms.sent, arms.held_back, arms.gain, arms.interval, arms.p
            texts = ("" if math.isnan(figure) else f"{figure:.10g}" for figure in figures)
            rows.append((outcome.sending.day, measure.value, arms.sent_people, arms.held_people, *texts))
    give_table(args.out, _RESULT_COLUMNS, rows, len(rows))
    shown = sent_results(dataset, session.sendings, approval, directions=_BY_OPTIONS)
    for view in shown.views:
        note(view.headline, *view.sentences)
    took = f"{dataset.ratings.words.fit('liked')} something on it"
    for group, sent, held, verdict, *_ in shown.latest.by_group.rows:
        counts = f"{sent or 'none'} who were sent a list {took}, and {held or 'none'} held back did"
        note(f"{group}: {counts}: {verdict}.")
    note(shown.in_all)


def _day(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"a day is written as 2025-01-31, which “{text}” is not") from None


def _percent(text: str) -> float:
    try:
        return float(text.removesuffix("%"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a percentage, such as 10") from None
