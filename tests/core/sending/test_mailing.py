import datetime
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data import Attributes
from core.data.contact_columns import refusals_in
from core.errors import InputError
from core.grouping.people import groups_by
from core.lists.purpose import Purpose
from core.reading import ReadOptions, read
from core.reading.side_tables.people import read_people
from core.rules import Comparator, Condition, Exclusion, Pin, Quota, Rules, Vetoes
from core.rules.review import unseen_doubts
from core.sending.settings import Dispatch
from core.session.reporting import Product, export, hand_off, mailing_of, reviewed_rules
from tests.core.reports.cases import csv_rows
from tests.core.sending.support import CONTACTS, PEOPLE, contact, items_of, rows_of, sent, shop, with_orders
from tests.made_up import write_ratings


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    return shop(tmp_path_factory.mktemp("shop"))


def mailing(session, **changes):
    return session.with_settings(session.settings.changed("mailing", **changes))


def by_member(session):
    lists = {}
    for user, _, _, _, item, _ in hand_off(session, by_member=True).rows():
        lists.setdefault(user, []).append(item)
    return lists


def by_region(session):
    return session.with_own_groups(groups_by(session.people, session.dataset.ratings.users, "Region"))


def test_the_file_has_a_row_for_each_contact_with_the_chosen_columns(session, tmp_path):
    chosen = mailing(session, columns=("first name", "Last name", "Price", "Email"))
    said = export(chosen, tmp_path / "mail.csv", product=Product.BY_CONTACT)
    header, first, *_, last = csv_rows(tmp_path / "mail.csv")
    assert ",".join(header) == (
        "user,email,First name,Last name,group,group_name,item_1,title_1,Price_1,item_2,title_2,Price_2"
    )
    assert first[:5] + first[6:] == [
        "C1",
        "c1@example.org",
        "FirstC1",
        "LastC1",
        "1",
        "P1",
        "Tea 1",
        "1.5",
        "P2",
        "Tea 2",
        "2.5",
    ]
    assert [last[0], *last[4:7]] == ["N1", "newcomers", "Newcomers", "P1"]
    assert "13 contacts, less 0 left out, make 13 rows. 1 row is for newcomers." in said
    with pytest.raises(InputError, match="Neither the people nor the items have “Colour”"):
        mailing_of(mailing(session, columns=("Colour",)))


def test_everyone_who_is_left_out_is_counted_once(tmp_path):
    contacts = [
        contact("C1", "no"),
        contact("C2", address="C1@example.org"),
        contact("C3", address="not known"),
        contact("C4"),
        contact("C5", address="c4@example.org"),
        contact("C6", ""),
        *map(contact, ("C10", "C11", "C12")),
        *((*contact(person)[:4], "South", "yes") for person in ("C7", "C8", "C9")),
        ("", "fan@example.org", "Fay", "Fan", "North", "yes"),
    ]
    session = mailing(shop(tmp_path, contacts), conditions=(Condition("Region", Comparator.IS_NOT, "South"),))
    made = mailing_of(session)
    assert list(rows_of(made)) == ["C4", "C6", "fan@example.org"]
    assert made.notice.startswith(
        "13 contacts, less 10 left out, make 3 rows. Left out: 2 people who declined or did not agree "
        "(“Accepts marketing” is “no”); 6 people who fail “Region is not South”; 1 person without a valid address; "
        "1 person with the address of another contact."
    )
    assert list(by_member(session)) == ["C3", "C4", "C5", "C6"]
    asked_for = mailing(session, conditions=(Condition("Accepts marketing", Comparator.IS, "no"),))
    assert list(rows_of(mailing_of(asked_for))) == ["C1"]


@pytest.mark.parametrize(
    ("name", "values", "refusals"),
    [
        ("Accepts Email Marketing", "yes no", "no"),
        ("accepts_marketing", "TRUE FALSE", "FALSE"),
        ("Newsletter", "Ja Nein", "Nein"),
        ("OptIn", "1 0", "0"),
        ("Email Marketing Consent", "SUBSCRIBED UNSUBSCRIBED NEVER_SUBSCRIBED", "UNSUBSCRIBED NEVER_SUBSCRIBED"),
        ("Status", "subscribed unsubscribed cleaned", "unsubscribed cleaned"),
        ("Unsubscribed", "yes no", "yes"),
        ("Opted out of email", "true false", "true"),
        ("Unsubscribed at", "2025-01-03", "2025-01-03"),
        ("Do not contact", "x", "x"),
        ("Accepts SMS Marketing", "yes no", ""),
        ("Status", "paid declined", ""),
        ("Marketing spend", "0 5 12 40 41 90", ""),
        ("Has children", "yes no", ""),
    ],
)
def test_the_ways_of_saying_no(name, values, refusals):
    assert refusals_in(name, values.split()) - {""} == set(refusals.split())


@pytest.mark.parametrize(
    ("name", "yes", "other"),
    [
        ("Marketing consent", "Agreed", "Not agreed"),
        ("Marketing consent", "given", "not given"),
        ("Marketing consent", "2025-03-01 10:30", ""),
        ("Consent date", "3 March 2025", ""),
        ("Consent", "Agreed", ""),
        ("Consent", "✓", "✗"),
        ("Subscriber", "yes", "no"),
        ("GDPR", "yes", "no"),
        ("Email subscription", "active", "cancelled"),
        ("Newsletter", "subscribed", "pending"),
        ("Status", "subscribed", "pending"),
    ],
)
def test_only_a_yes_lets_someone_in(session, name, yes, other):
    made = mailing_of(replace(session, people=Attributes.of(PEOPLE, {name: [yes] * 8 + [other] * 4})))
    answer = f"“{other}”" if other else "empty"
    assert list(rows_of(made)) == PEOPLE[:8] and f"Consent goes by “{name}”." in made.notice
    assert f"4 people who declined or did not agree (“{name}” is {answer})" in made.notice


def test_other_columns_are_not_taken_for_consent(session):
    columns = {
        "Marketing spend": ["0", "1", "25"] * 4,
        "Marketing spend (EUR)": ["0", "1", "25"] * 4,
        "Marketing channel": ["email", "none", ""] * 4,
        "Marketing persona": ["saver", "gifter", ""] * 4,
        "Consent source": ["till", "web", ""] * 4,
        "Subscription": ["monthly", "active", ""] * 4,
    }
    made = mailing_of(replace(session, people=Attributes.of(PEOPLE, columns)))
    assert len(rows_of(made)) == 12 and "No column of consent was found" in made.notice
    dated = {"Consent": ["yes"] * 12, "Consent updated at": ["2025-01-01", ""] * 6}
    assert len(rows_of(mailing_of(replace(session, people=Attributes.of(PEOPLE, dated))))) == 12


def test_answers_that_are_not_understood_need_a_condition(session):
    session = replace(session, people=Attributes.of(PEOPLE, {"Consent": ["green", "red"] * 6}))
    for write in (mailing_of, by_member):
        with pytest.raises(InputError, match=r"“Consent” seems to be about consent.*“green” and “red”.*a condition"):
            write(session)
    green = mailing(session, conditions=(Condition("Consent", Comparator.IS, "green"),))
    assert list(rows_of(mailing_of(green))) == PEOPLE[::2]


def test_everyone_who_is_described_twice_is_named(session, tmp_path):
    contacts = [*map(contact, PEOPLE), contact("C2", "no"), contact("C5", "no")]
    both = r"2 people twice, in different ways: “C2” \(lines 3 and 14\) and “C5” \(lines 6 and 15\)"
    with pytest.raises(InputError, match=both):
        read_people(write_ratings(tmp_path / "twice.csv", contacts, CONTACTS), session.dataset.ratings.users)


@pytest.mark.parametrize("personal", [False, True])
def test_until_there_is_newer_data_every_table_agrees_with_the_sending(session, personal):
    after, first = sent(session, hold_back=30)
    after = replace(after, settings=replace(after.settings.changed("lists", top=1), personal=personal))
    again, table = mailing_of(after), hand_off(after, by_member=True)
    assert rows_of(again) == first and f"{13 - len(first)} held back" in again.notice
    members = {user: items_of(row) for user, row in first.items() if user != "N1"}
    assert by_member(after) == members and len(list(table.rows())) == 2 * len(members)
    assert f"{12 - len(members)} people held back" in table.notice and "as it was sent" in table.notice


def test_a_corrected_file_holds_back_the_same_people(session):
    after, first = sent(session, hold_back=30)
    gone = next(iter(first))
    fewer = mailing(after, conditions=(Condition("First name", Comparator.IS_NOT, f"First{gone}"),))
    for share in (None, 30):
        corrected, rows = sent(fewer, hold_back=share)
        assert rows.keys() == first.keys() - {gone} and [one.hold_back for one in corrected.sendings] == [30]
    assert len(sent(after, hold_back=0)[1]) == 13


def test_an_empty_tick_box_is_a_no():
    assert refusals_in("Newsletter", ["x"]) == {""}


def test_addresses_and_consent_come_from_the_orders_too(tmp_path):
    rows = [
        (
            f"C{at % 4}",
            f"c{at % 4}@example.org",
            f"Name{at % 4}",
            "no" if at == 1 else "yes",
            f"P{at % 3}",
            1,
            "2025-01-02",
        )
        for at in range(12)
    ]
    header = "Customer ID,Email,First name,Accepts marketing,SKU,Quantity,Date"
    people = read([write_ratings(tmp_path / "sales.csv", rows, header)], ReadOptions(user="Customer ID")).people
    columns = {column.name: list(column) for column in people.columns}
    assert columns["Email"][1] == "c1@example.org" and columns["First name"][1] == "Name1"
    assert columns["Accepts marketing"] == ["yes", "no", "yes", "yes"]


def test_someone_who_declines_later_is_not_written_to(tmp_path):
    session = shop(tmp_path)
    write_ratings(
        tmp_path / "contacts.csv", [contact(user, "no" if user == "C2" else "yes") for user in PEOPLE], CONTACTS
    )
    for write in (mailing_of, by_member):
        with pytest.raises(InputError, match="someone may have declined"):
            write(session)
    for day in ("2025-02-01", "2025-03-01"):
        session = with_orders(session, tmp_path, [("C2", "P1", 1, day, 2)])
        assert set(rows_of(mailing_of(session))) == set(PEOPLE) - {"C2"}


@given(
    consent=st.lists(st.sampled_from(["yes", "no", "No", "unsubscribed", ""]), min_size=16, max_size=16),
    mailboxes=st.lists(st.integers(0, 30), min_size=16, max_size=16),
    share=st.integers(0, 90),
    day=st.dates(datetime.date(2025, 2, 1), datetime.date(2026, 1, 1)),
    purpose=st.sampled_from([Purpose.NEW, Purpose.KNOWN]),
    personal=st.booleans(),
)
def test_nobody_who_declined_or_was_held_back_gets_a_row(session, consent, mailboxes, share, day, purpose, personal):
    ids, addresses = [*PEOPLE, "N1", "N2", "N3", "N4"], [f"box{number}@example.org" for number in mailboxes]
    consent[0], consent[-1], addresses[-1] = "no", "yes", "last@example.org"
    people = Attributes.of(ids, {"Email": addresses, "Consent": consent})
    session = replace(session, people=people, settings=replace(session.settings, purpose=purpose, personal=personal))
    refused = {address for address, answer in zip(addresses, consent, strict=True) if answer not in ("yes", "")}
    declined = {person for person, address in zip(ids, addresses, strict=True) if address in refused}
    made = mailing_of(session, Dispatch(day, share))
    rows = rows_of(made)
    assert declined.isdisjoint({*rows, *by_member(session), *(row[0] for row in made.rows_by_member())})
    assert len({row["email"] for row in rows.values()}) == len(rows)
    everyone, left_out, held_back, written = map(int, re.findall(r"\d+", made.notice)[:4])
    assert everyone == 16 and everyone - left_out - held_back == written == len(rows)
    if rows:
        sending = made.sending()
        held = {person for person, is_held in zip(sending.people, sending.is_held, strict=True) if is_held}
        assert len(held) == held_back and set(sending.people) - held == set(rows) and declined.isdisjoint(held)


def test_a_pin_can_be_for_one_group_and_skip_those_who_have_the_item(session):
    # C1 to C5 have P8. C10 to C12 are in the South.
    pins = Pin("P8", 1, "North", only_if_new=True), Pin("P7", 2, "newcomers"), Pin("P6", 2, "South")
    pinned = by_region(session).with_rules(Rules.of(pins[::2]))
    lists = {user: items_of(row) for user, row in rows_of(mailing_of(pinned)).items()}
    assert (lists["C5"], lists["C6"], lists["C10"]) == (["P1", "P2"], ["P8", "P1"], ["P1", "P6"])
    assert {user: items for user, items in lists.items() if user != "N1"}.items() <= by_member(pinned).items()
    personal = by_member(replace(pinned, settings=replace(pinned.settings, personal=True)))
    assert personal["C6"][0] == "P8" and not any("P8" in personal.get(user, ()) for user in PEOPLE[:5])
    assert items_of(rows_of(mailing_of(session.with_rules(Rules.of(pins[1:2]))))["N1"]) == ["P1", "P7"]
    (doubt,) = unseen_doubts(reviewed_rules(session.with_rules(Rules.of(pins[:1]))))
    assert "there is no such group any more" in doubt


def test_the_list_for_newcomers_keeps_to_the_rules(session):
    ruled = session.with_rules(Rules.of([Exclusion(("P1",))]))
    assert items_of(rows_of(mailing_of(ruled))["N1"]) == ["P2", "P3"]
    grouped = by_region(session).with_rules(Rules.of([Vetoes((("N1", "P2"),))]))
    assert items_of(rows_of(mailing_of(grouped))["N1"]) == ["P1", "P3"]


def test_nobody_gets_the_same_items_again_unless_pinned_or_allowed(session, tmp_path):
    after, first = sent(session, hold_back=30)
    assert [row[3] for row in hand_off(after, by_member=False).rows()] == ["P1", "P2"], "these were just sent"
    assert sent(after, hold_back=30)[1] == first and len(sent(after)[0].sendings) == 1, "the same day corrects it"
    after = with_orders(after, tmp_path, [("C1", "P1", 1, "2025-02-05", 2)])
    assert [row[3] for row in hand_off(after, by_member=False).rows()] == ["P3", "P4"]
    later, second = sent(after, "2025-03-01")
    assert len(later.sendings) == 2 and len(second) == 13
    for user, row in second.items():
        assert items_of(row) == (["P3", "P4"] if user in first else ["P1", "P2"])
        assert user == "N1" or by_member(after)[user] == items_of(row)
    user = next(iter(first))
    assert items_of(sent(after.with_rules(Rules.of([Pin("P2", 1)])), "2025-03-01")[1][user]) == ["P2", "P3"]
    assert items_of(sent(mailing(after, repeats=True), "2025-03-01")[1][user]) == ["P1", "P2"]
    personal = replace(
        after, settings=replace(after.settings.changed("lists.method_settings", again=True), personal=True)
    )
    assert all({"P1", "P2"}.isdisjoint(items) for user, items in by_member(personal).items() if user in first)


@pytest.mark.parametrize("personal", [False, True])
def test_lists_that_were_sent_keep_to_later_rules(tmp_path, personal):
    after, first = sent(by_region(shop(tmp_path, top=3)))
    assert all(items_of(row) == ["P1", "P2", "P3"] for row in first.values())
    kinds = Attributes.of(["P1", "P2", "P3"], {"Kind": ["green", "black", "black"]})
    after = replace(after, dataset=replace(after.dataset, catalogue=replace(after.dataset.catalogue, attributes=kinds)))
    after = replace(after, settings=replace(after.settings, personal=personal))

    def lists_under(*rules):
        """The lists of C1 and C2, who are in the North, and of C10, who is in the South."""
        ruled = after.with_rules(Rules.of(rules))
        rows, members = rows_of(mailing_of(ruled)), by_member(ruled)
        assert all(items_of(rows[user]) == members[user] for user in PEOPLE)
        return [" ".join(members[user]) for user in ("C1", "C2", "C10")]

    veto, limit = Vetoes((("C1", "P2"),)), Quota("Kind", 1)
    assert lists_under(Exclusion(("P1",))) == ["P2 P3"] * 3
    assert lists_under(veto) == ["P1 P3", "P1 P2 P3" if personal else "P1 P3", "P1 P2 P3"]
    assert lists_under(limit) == ["P1 P2"] * 3
    assert lists_under(veto, limit) == ["P1 P3", "P1 P2" if personal else "P1 P3", "P1 P2"]
