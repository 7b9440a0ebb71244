"""Numbers, answers in words, scales and times."""

import math

import pytest

from core.data import Scale
from core.errors import InputError
from core.reading import read
from core.reading.cells import number
from core.reading.guessing.words import UnknownAnswers
from core.reading.options import DateOrder, DecimalMark
from tests.core.reading.support import left_out, long_text, table

STARS = [1, 2, 3, 3, 4, 4, 4, 5, 5, 5]


def test_numbers_as_people_write_them():
    right = {"4,5": 4.5, "−2": -2, "４": 4, "4e0": 4, ".5": 0.5, "4 stars": 4, "Good (4)": 4, "80%": 80, "3½": 3.5}
    right |= {"1.234,5": 1234.5, "1,234.5": 1234.5, "1 234": 1234, "1,234,567": 1234567, "4 out of 5": 4, "2nd": 2}
    assert {text: number(text) for text in right} == right
    assert all(math.isnan(number(text)) for text in ["3-4", "4 or 5", "04-May", "inf", "1e999", "1_0", "1.2.3", "$4"])


@pytest.mark.parametrize(
    ("values", "scale"),
    [
        (STARS, (1, 5)),
        ([*STARS * 30, 0.5], (0.5, 5)),
        (list(range(11)) * 3, (0, 10)),
        ([3, 4, 5, 10, 8], (1, 10)),
        ([-1, 0, 1, 1], (-1, 1)),
        ([-2, -1, 0, 1, 2], (-2, 2)),
        (list(range(1, 101)), (1, 100)),
        ([60, 75, 99, 88], (1, 100)),
        ([0, 1, 2, 2], (0, 2)),
    ],
)
def test_a_clear_scale_needs_no_question(reading_of, values, scale):
    reading = reading_of(long_text(values))
    assert reading.dataset.ratings.scale == Scale(*scale)
    assert len(reading.dataset.ratings) == len(values)


@pytest.mark.parametrize("copies", [1, 50])
def test_a_stray_does_not_become_the_scale(reading_of, copies):
    reading = reading_of(long_text([55, *STARS * copies]))
    assert reading.dataset.ratings.scale == Scale(1, 5)
    assert left_out(reading) == {"Off the scale of 1 to 5 (“55”)": (1, "line 2")}


@pytest.mark.parametrize("odd", [[6], [7], [10], [100], [99], [99] * 200, [-1] * 9, [0] * 40, [0], [9] * 20, [98, 99]])
def test_a_number_that_may_or_may_not_be_a_rating_is_asked_about(saved, question_of, odd):
    content = long_text(STARS * 20 + odd)
    question = question_of(content)
    assert "scale" in question.settings
    without, within = (read([saved(content)], choice.options).dataset.ratings for choice in question.choices)
    assert (len(without), without.scale) == (200, Scale(1, 5))
    assert len(within) == 200 + len(odd)


def test_a_code_among_continuous_ratings_is_asked_about(question_of):
    question = question_of(long_text([step / 100 for step in range(-1000, 1000)] + [99] * 5000))
    assert question.choices[0].options.missing == ("99",)


def test_zeros_in_a_wide_table_without_gaps_are_asked_about(question_of, reading_of):
    content = "user,A,B,C\nann,0,1,5\nbob,3,2,4\n"
    assert "missing" in question_of(content).settings
    assert len(reading_of(content, missing=("0.0",)).dataset.ratings) == 5
    assert len(reading_of(content, missing=()).dataset.ratings) == 6


def test_a_comma_before_three_digits_is_asked_about(question_of, reading_of):
    content = "user;item;rating\nann;A;4,125\nbob;A;5\n"
    assert question_of(content).settings == ("decimal",)
    assert table(reading_of(content, decimal=DecimalMark.COMMA))["ann", "A"] == 4.125


@pytest.mark.parametrize(
    ("answers", "right"),
    [
        (["Strongly agree", "disagree", "AGREE", "Neither agree nor disagree", "Agree."], [5, 2, 4, 3, 4]),
        (["Somewhat agree", "Agree", "Strongly disagree"], [5, 6, 1]),
        (["Very favourably", "Somewhat unfavourably", "Don't know"], [5, 2]),
        (["Poor", "Very good", "Excellent"], [1, 4, 5]),
        (["Hate it", "Love it", "Haven’t seen it"], [1, 5]),
    ],
)
def test_usual_answers_are_put_in_order(reading_of, answers, right):
    assert list(reading_of(long_text(answers)).dataset.ratings.values) == right


def test_a_survey_in_words_skips_its_other_questions(reading_of):
    reading = reading_of("Gender,Fan,Up,Jaws\nF,Yes,Like,Dislike\nM,No,Love,Like\nF,Yes,Neutral,\n")
    assert table(reading) == {("1", "Up"): 4, ("1", "Jaws"): 2, ("2", "Up"): 5, ("2", "Jaws"): 4, ("3", "Up"): 3}


@pytest.mark.parametrize("content", [long_text(["meh", "wow", "ugh", "meh"]), "name,A,B\nann,meh,wow\nbob,ugh,meh\n"])
def test_unknown_answers_are_ordered_by_the_user(question_of, reading_of, content):
    question = question_of(content)
    assert isinstance(question, UnknownAnswers)
    assert sorted(question.found) == ["meh", "ugh", "wow"]
    ratings = reading_of(content, answers=("Ugh", "Meh", "Wow")).dataset.ratings
    assert (list(ratings.values), ratings.scale) == ([2, 3, 1, 2], Scale(1, 3))


def test_labelled_ends_of_a_numbered_scale_are_not_dropped(question_of):
    assert "answers" in question_of(long_text(["Strongly agree", 2, 3, 4, 4, 3, 2] * 2)).settings


def test_text_in_the_rating_column_is_named(reading_of):
    with pytest.raises(InputError, match=r"text where numbers are expected: “note a”.*lines 2, 3"):
        reading_of(long_text(f"note {letter}" for letter in "abcdefghijklmnopqrst"))


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("1700000001", "1700000000"),
        ("1700000000001", "1700000000000"),
        ("45323.5", "45323.25"),
        ("20240201", "20240131"),
        ("2024-02-01", "2024-01-31 23:59"),
        ("2024-02-01T09:00:00Z", "2024-02-01T10:00:00+02:00"),
        ("2024/2/1", "2024/1/31"),
        ("01/02/2024", "31/01/2024"),
        ("2/1/24 1:00 PM", "1/31/24 11:00 AM"),
        ("1/31/24 12:30 PM", "1/31/24 11:00 AM"),
        ("1/31/24 1:00 am", "1/31/24 12:30 am"),
        ("01.02.2024", "02.01.2024"),
        ("1 Feb 2024", "31-Jan-24"),
        ('"February 1, 2024"', '"Jan 31st, 2024"'),
        ("2024-02-01", ""),
        ('"Fri, 15 Mar 2024 10:00:00 GMT"', '"Fri, 16 Feb 2024 10:00:00 GMT"'),
        ("2024-03", "2024-02"),
        ("Mar 2024", "Feb 2024"),
        ("1er août 2024", "16 février 2024"),
        ("3. Oktober 2024 09:30", "3. Oktober 2024 08:15"),
        ("2 de diciembre de 2024", "15 de enero de 2024"),
    ],
)
def test_the_latest_duplicate_wins(reading_of, later, earlier):
    reading = reading_of(f"user,item,rating,date\nann,A,5,{later}\nann,A,1,{earlier}\nbob,A,3,{earlier}\n")
    assert table(reading) == {("ann", "A"): 5, ("bob", "A"): 3}
    assert reading.account.duplicates == 1
    assert reading.dataset.ratings.times[0] > reading.dataset.ratings.times[1]


def test_without_times_the_last_duplicate_wins(reading_of):
    reading = reading_of("user,item,rating\nann,A,5\nbob,A,3\nann,A,2\nann,A,1\n")
    assert table(reading) == {("ann", "A"): 1, ("bob", "A"): 3}
    assert "lines 2 and 4" in dict(reading.account.facts())["Duplicates"]


def test_day_or_month_first_is_asked_when_it_changes_the_order(question_of, reading_of):
    content = "user,item,rating,date\nann,A,5,01/02/2024\nann,A,1,02/01/2024\nbob,A,5,01/01/2024\n"
    assert question_of(content).settings == ("dates",)
    assert table(reading_of(content, dates=DateOrder.DAY_FIRST))["ann", "A"] == 5
    assert table(reading_of(content, dates=DateOrder.MONTH_FIRST))["ann", "A"] == 1


def test_harmed_ids_are_pointed_out(reading_of):
    reading = reading_of("user;item;rating\nann;9,78292E+12;5\nbob;Up;3\nbob;up;1\n")
    damaged, twins = map(str, reading.account.warnings)
    assert "“9,78292E+12” (line 2)" in damaged
    assert "“Up” and “up”" in twins


@pytest.mark.parametrize(
    ("values", "right", "scale"),
    [
        ([1, 3, 4.5], [1, 3, 4.5], (1, 4.5)),
        ([0.12, 0.5, 0.93], [0.12, 0.5, 0.93], (0.12, 0.93)),
        ([0, 1, 7, 9], [0, 1, 7, 9], (0, 9)),
        ([40, 61, 92], [40, 61, 92], (40, 92)),
        ([1, -1, 1, -1], [1, -1, 1, -1], (-1, 1)),
        (["⭐", "⭐️⭐️⭐️", "⭐⭐⭐⭐⭐"], [1, 3, 5], (1, 5)),
        (["1 - Poor", "5 - Excellent", "6 - Don't know"], [1, 5], (1, 5)),
        ([1, 3, 5, "Not applicable (6)", "99 - No answer"], [1, 3, 5], (1, 5)),
        (["1 - Disagree", "3 - Not sure", "5 - Agree"], [1, 3, 5], (1, 5)),
        (["1 = Strongly agree", "4 = Disagree", "5 = Strongly disagree"], [5, 2, 1], (1, 5)),
        (["1 - Excellent", 2, 5], [5, 4, 1], (1, 5)),
        (["1 star", "2 stars", "5 stars"], [1, 2, 5], (1, 5)),
        (["2/10", "5 out of 10", "3/10"], [2, 5, 3], (1, 10)),
        (["8/10", "4/5", "5/5"], [8, 8, 10], (1, 10)),
    ],
)
def test_what_the_cells_say_sets_the_values_and_the_scale(reading_of, values, right, scale):
    ratings = reading_of(long_text(values)).dataset.ratings
    assert (list(ratings.values), ratings.scale) == (right, Scale(*scale))


def test_the_best_end_of_unknown_labels_is_asked_for(saved, question_of):
    content = long_text(["1 - sehr gut", "2 - gut", "5 - mangelhaft"])
    readings = [read([saved(content)], choice.options) for choice in question_of(content).choices]
    assert [list(reading.dataset.ratings.values) for reading in readings] == [[1, 2, 5], [5, 4, 1]]


def test_unreadable_times_are_asked_about_only_if_they_decide(saved, question_of, reading_of):
    content = "user,item,rating,date\nann,A,5,yesterday\nbob,A,3,last week\n"
    assert "none that can be read" in reading_of(content).account.warnings[0].text
    content += "ann,A,1,last week\n"
    question = question_of(content)
    assert question.settings == ("time",)
    assert table(read([saved(content)], question.choices[0].options))["ann", "A"] == 1
