"""Logs of purchases, plays and loans. The small ones are made up, and their right values worked out by hand."""

import json

import numpy as np
import pytest

from core.data import ValueKind, is_liked
from core.data.acts import Act
from core.errors import InputError
from core.reading import OpenQuestion, ReadOptions, read
from core.reading.options import Values
from tests.core.reading.support import agrees, figures, left_out, outcomes, table
from tests.support import FIXTURES, shared

EXPORTS = FIXTURES / "exports"
CASES = json.loads((EXPORTS / "cases.json").read_text(encoding="utf-8"))
ORDERS = """Order ID,Date,Customer,Product,Quantity,Unit price,Status
1,2025-01-05,ann,Mug,2,4.50,Shipped
1,2025-01-05,ann,Postage,1,3.00,Shipped
2,2025-01-20,bob,Mug,1,4.50,Cancelled
3,2025-02-01,bob,Mat,3,10.00,Shipped
4,2025-02-03,ann,Mug,1,4.50,Shipped
4,2025-02-03,ann,Mat,1,10.00,Shipped
5,2025-02-10,bob,Mat,-1,10.00,Shipped
6,2025-02-11,Guest,Mat,1,10.00,Shipped
7,2025-03-01,cy,Rug,1,25.00,On hold
8,2025-03-02,cy,Rug,-1,25.00,Shipped
"""


def by_first_choices(path, options):
    for asked in range(3):
        try:
            return read([path], options), asked
        except OpenQuestion as question:
            options = question.choices[0].options
    raise AssertionError("it took more than two questions")


def test_all_the_kinds_are_here():
    assert len(CASES) == 24


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_an_export_is_read_right_or_asked_about(case):
    path, options = EXPORTS / case["file"], ReadOptions(items_file=case.get("items") and str(EXPORTS / case["items"]))
    reading = next((found for found, _ in outcomes([path], options) if agrees(figures(found), case["right"])), None)
    assert reading, "no answers lead to the right reading"
    assert table(read([path], reading.account.settled)) == table(reading)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("online-retail/online_retail.csv.gz", (4_323, 3_643, 264_673)),
        ("complete-journey/transactions.csv.gz", (617, 41_116, 224_589)),
    ],
)
def test_a_real_shop_opens_with_the_first_choices(name, right):
    reading, _ = by_first_choices(shared(f"data/{name}"), ReadOptions())
    ratings = reading.dataset.ratings
    assert (*ratings.shape, len(ratings)) == pytest.approx(right, rel=0.001)
    assert ratings.act is Act.BOUGHT and is_liked(ratings.stars, 4).all()


def test_every_event_keeps_its_time_quantity_and_amount(reading_of):
    reading = reading_of(ORDERS)
    events = reading.events
    days = events.times.astype("datetime64[ms]").astype("datetime64[D]").astype(str)
    lines = zip(events.users.take(events.user_of), events.items.take(events.item_of), days, strict=True)
    assert list(zip(lines, events.quantities, events.amounts, strict=True)) == [
        (("ann", "Mat", "2025-02-03"), 1, 10),
        (("ann", "Mug", "2025-01-05"), 2, 9),
        (("ann", "Mug", "2025-02-03"), 1, 4.5),
        (("bob", "Mat", "2025-02-01"), 3, 30),
        (("bob", "Mat", "2025-02-10"), -1, -10),
        (("cy", "Rug", "2025-03-01"), 1, 25),
        (("cy", "Rug", "2025-03-02"), -1, -25),
    ]
    assert table(reading) == {("ann", "Mat"): 1, ("ann", "Mug"): 3, ("bob", "Mat"): 2}
    assert reading.dataset.ratings.kind is ValueKind.EVENTS and list(reading.dataset.ratings.stars) == [4, 5, 4.5]


def test_what_is_no_like_is_counted_and_named(reading_of):
    reading = reading_of(ORDERS)
    assert left_out(reading) == {
        "A placeholder for unknown people (“Customer” is “Guest”)": (1, "line 9"),
        "Did not go through (“Status” is “Cancelled”)": (1, "line 4"),
        "No product, but a charge or a placeholder (“Product” is “Postage”)": (1, "line 3"),
        "Returned in full": (2, "lines 10 and 11"),
    }
    assert reading.account.filters == ("Customer=Guest", "Status=Cancelled", "Product=Postage")


def test_the_filters_can_be_added_to_changed_and_dropped(reading_of):
    def pairs(*filters):
        return set(table(reading_of(ORDERS, leave_out=filters)))

    usual = {("ann", "Mat"), ("ann", "Mug"), ("bob", "Mat")}
    assert pairs("Order ID=4") == usual - {("ann", "Mat")}
    assert pairs("status=on hold") == pairs("Status") == usual | {("bob", "Mug")}
    assert pairs("none") == usual | {("bob", "Mug"), ("ann", "Postage"), ("Guest", "Mat")}
    assert pairs("none", "Product=Mat|Postage") == {("ann", "Mug"), ("bob", "Mug")}
    assert "leaves nothing out" in reading_of(ORDERS, leave_out=("Status=lost",)).account.warnings[0].text
    with pytest.raises(InputError, match="no column “State”"):
        pairs("State=x")


def test_a_filter_holds_for_ratings_too(reading_of):
    content = "user,item,rating,source\nann,A,5,app\nbob,A,1,test\ncy,A,3,app\n"
    assert table(reading_of(content, leave_out=("source=test",))) == {("ann", "A"): 5, ("cy", "A"): 3}


def test_a_period_takes_in_both_of_its_days(reading_of):
    reading = reading_of(ORDERS, since="2025-02-01", until="2025-02-03")
    assert table(reading) == {("ann", "Mat"): 1, ("ann", "Mug"): 1, ("bob", "Mat"): 3}
    for wrong, cause in (("2026-01-01", "No row is in"), ("1 May", "written as 2025-01-31")):
        with pytest.raises(InputError, match=cause):
            reading_of(ORDERS, since=wrong)


def test_the_strongest_event_counts_even_where_views_are_kept(reading_of):
    rows = ["ann,Mug,purchase", *["ann,Mug,view"] * 3, *["ann,Mat,view"] * 5, "bob,Mat,cart", "bob,Mug,purchase"]
    content = "user,product,event\n" + "\n".join(rows)
    assert table(reading_of(content)) == {("ann", "Mug"): 1, ("bob", "Mug"): 1}
    with_all = table(reading_of(content, leave_out=("none",)))
    assert with_all == {("ann", "Mug"): 1, ("ann", "Mat"): 0.25, ("bob", "Mat"): 0.5, ("bob", "Mug"): 1}


def test_a_line_of_its_own_undoes_a_sale_whatever_its_sign(reading_of):
    start = "customer,product,qty,type\nann,Mug,2,Sale\nbob,Mug,1,Sale\ncy,Mug,1,Sale\n"
    for returns in ("ann,Mug,1,Return\ncy,Mug,1,Return", "ann,Mug,-1,Refunded\ncy,Mug,-1,Refunded"):
        assert table(reading_of(start + returns)) == {("ann", "Mug"): 1, ("bob", "Mug"): 1}


def test_kinds_of_event_in_numbers_are_asked_about(saved, question_of):
    content = "user_id,item_id,behavior_type\nann,A,1\nann,A,4\nann,B,1\nbob,B,1\nbob,B,4\nbob,A,1\n"
    assert table(read([saved(content)], question_of(content).choices[0].options)) == {("ann", "A"): 1, ("bob", "B"): 1}


def test_a_column_that_never_varies_is_no_rating_and_none_is_no_product(reading_of):
    lines = [f"u{at % 5},{['Bread', 'Tea', 'NONE'][at % 3]},540,2025-01-01" for at in range(30)]
    reading = reading_of("customer,item,timezoneOffset,date\n" + "\n".join(lines))
    assert set(table(reading).values()) == {2} and list(reading.dataset.ratings.items) == ["Bread", "Tea"]


def test_a_returned_book_was_still_borrowed(reading_of):
    reading = reading_of("Loan ID,Patron,Title,Status\n1,ann,Emma,Returned\n2,bob,Emma,Out\n3,bob,Kim,Returned\n")
    assert len(table(reading)) == 3 and reading.dataset.ratings.act is Act.BORROWED


def test_an_orders_first_line_speaks_for_its_others(reading_of):
    content = "Order no,Email,Status,Item,Qty\n1,a@x.org,refunded,Mug,1\n1,,,Mat,1\n2,b@x.org,paid,Mug,1\n2,,,Rug,2\n"
    reading = reading_of(content + "3,,paid,Mat,1\n4,c@x.org,paid,Mat,1\n")
    assert table(reading) == {("b@x.org", "Mug"): 1, ("b@x.org", "Rug"): 2, ("c@x.org", "Mat"): 1}


def test_person_0_of_numbered_people_is_somebody(reading_of):
    content = "user,item,date\n" + "".join(f"{at % 6},{at},2025-01-01\n" for at in range(30))
    assert len(reading_of(content).dataset.ratings.users) == 6


def test_the_staff_are_not_the_customers(reading_of):
    lines = [f"{at // 2},{['Kim', 'Lee'][at // 2 % 2]},K{at // 2 % 7},HW-{at % 5}" for at in range(40)]
    reading = reading_of("Receipt no,Employee,leser_nr,SKU\n" + "\n".join(lines))
    assert list(reading.dataset.ratings.users) == [f"K{at}" for at in range(7)]


def test_the_price_of_a_line_is_told_from_the_price_of_one(reading_of):
    content = "customer,item,quantity,price\nann,Mug,2,$9.00\nbob,Mug,1,$4.50\ncy,Mug,3,$13.50\n"
    np.testing.assert_array_equal(reading_of(content).events.amounts, [9, 4.5, 13.5])


def test_the_last_choice_of_a_question_offers_every_column(saved):
    path = saved("a,b,c,d,e,f,g\n1,2,5,x,ann,3,Mug\n2,1,4,y,bob,1,Mug\n3,2,2,z,ann,2,Mat\n")
    with pytest.raises(OpenQuestion) as asked:
        read([path], ReadOptions())
    options = asked.value.choices[-1].options
    for setting, column, offered in (("user", "e", 7), ("item", "g", 6), ("rating", "f", 11), ("time", "", 5)):
        with pytest.raises(OpenQuestion) as asked:
            read([path], options)
        assert (asked.value.settings, len(asked.value.choices)) == ((setting,), offered)
        options = next(choice.options for choice in asked.value.choices if getattr(choice.options, setting) == column)
    assert table(read([path], options)) == {("ann", "Mug"): 3, ("bob", "Mug"): 1, ("ann", "Mat"): 2}
    assert options.values is not Values.COUNTS


def test_two_spellings_in_a_log_are_said_to_add_up(question_of, reading_of):
    content = "Buyer,Product,Quantity\nAnn Roe,Mug,2\nann roe,Mug,1\nBo Lin,Mug,1\nBo Lin,Mat,4\n"
    merging = question_of(content).choices[0]
    assert merging.label == "The same person: their quantities add up"
    assert table(reading_of(content, **merging.options.given))["Ann Roe", "Mug"] == 3


@pytest.mark.parametrize("returned", ["-2", "(2)", "2-"])
def test_a_return_may_be_written_as_accountants_do(reading_of, returned):
    content = f"customer,product,quantity\nann,Mug,2\nann,Mat,3\nbob,Mug,5\nann,Mug,{returned}\nbob,Mug,{returned}\n"
    assert table(reading_of(content)) == {("ann", "Mat"): 3, ("bob", "Mug"): 3}


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("1.0", "0.0")])
def test_the_strongest_of_several_flags_counts_however_they_are_written(reading_of, yes, no):
    rows = [("ann", "Mug", yes), ("ann", "Mat", no), ("bob", "Mug", no), ("bob", "Mat", yes), ("cy", "Mug", yes)]
    content = "user,item,click,purchase\n" + "".join(f"{user},{item},{yes},{flag}\n" for user, item, flag in rows)
    assert set(table(reading_of(content))) == {("ann", "Mug"), ("bob", "Mat"), ("cy", "Mug")}


def test_dated_rows_are_a_log_also_when_it_takes_a_question_to_learn_that_they_have_no_rating(tmp_path):
    rows = [
        f"{row % 7},Book {row % 5},2025-03-{1 + row // 2:02},{('North', 'South')[row // 3 % 2]}" for row in range(50)
    ]
    (path := tmp_path / "loans.csv").write_text("\n".join(["user,title,date,Desk", *rows]), encoding="utf-8")
    reading, asked = by_first_choices(path, ReadOptions())
    assert asked == 1 and reading.dataset.ratings.kind is ValueKind.EVENTS
