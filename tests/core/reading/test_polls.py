"""Ballots, polls and members' own files whose plain reading would crown the wrong item."""

import pytest

from core.reading import OpenQuestion, ReadOptions, read
from core.reading.options import Layout
from tests.core.reading.support import figures, outcomes, table
from tests.made_up import write_ratings

NAMES = ("Ann", "Bob", "Cara", "Dev", "Eli", "Fay", "Gus", "Hal")


def first_answer(path):
    reading, answers = next(outcomes([path]))
    assert answers, "it opened without a question"
    return reading


def poll(saved, heading, *cells):
    return saved(
        "\n".join([f"Name,{heading}", *(f'{name},"{cell}"' for name, cell in zip(NAMES, cells, strict=False))])
    )


def test_being_left_off_a_ballot_is_asked_about_where_it_decides(saved):
    rows = ["Dune,Emma,Beloved"] * 4 + ["Emma,Beloved,Ulysses"] * 4
    lines = [f"{name},{row}" for name, row in zip(NAMES, rows, strict=True)]
    reading = first_answer(saved("\n".join(["Name,First choice,Second choice,Third choice", *lines])))
    assert (figures(reading)["best_item"], table(reading)["Hal", "Dune"], table(reading)["Ann", "Dune"]) == (
        "Emma",
        0,
        3,
    )


def test_ticks_for_what_is_not_wanted(saved):
    cells = (
        "Monday, Friday",
        "Monday, Friday",
        "Monday, Tuesday",
        "Monday, Friday",
        "Monday, Thursday, Friday",
        "Monday, Friday",
    )
    found = table(first_answer(poll(saved, "Which days can you NOT make?", *cells)))
    assert (found["Ann", "Monday"], found["Ann", "Tuesday"], len(found)) == (1, 5, 24)


def test_titles_with_commas_in_a_cell_of_ticks(saved):
    cells = (
        "Eat, Pray, Love",
        "Eat, Pray, Love, Emma",
        "Emma, Dune",
        "Eat, Pray, Love, Dune",
        "Eat, Pray, Love, Emma, Dune",
    )
    assert list(first_answer(poll(saved, "Which would you read?", *cells)).dataset.ratings.items) == [
        "Dune",
        "Eat, Pray, Love",
        "Emma",
    ]


def test_ticks_with_one_favourite_have_a_right_choice(saved):
    path = poll(saved, "Which would you eat at?", "Thai;Curry", "Thai;Pizza", "Thai", "Thai;Sushi", "Thai;Curry")
    assert ["Curry", "Pizza", "Sushi", "Thai"] in [list(own.dataset.ratings.items) for own, _ in outcomes([path])]
    assert len(read([path], ReadOptions(layout=Layout.TICKS)).dataset.ratings) == 9


def test_a_column_on_which_everyone_agrees_is_not_passed_over(saved):
    path = saved("Name,Thai,Pizza,Sushi,Taco\nAnn,A,B,D,C\nBob,A,B,C,D\nCara,A,D,C,B\nDev,A,C,B,D\n")
    assert "Thai" in {figures(own)["best_item"] for own, _ in outcomes([path])}


def test_a_closing_row_of_ranks_is_nobody(reading_of):
    reading = reading_of("Name,Thai,Pizza,Sushi\nAnn,5,1,3\nBob,5,2,4\nCara,4,1,3\nRank,1,3,2\n")
    assert list(reading.dataset.ratings.users) == ["Ann", "Bob", "Cara"]


def own_files(folder, **ratings):
    for name, given in ratings.items():
        write_ratings(folder / f"{name}.csv", zip(("Heat", "Up", "Jaws"), given, strict=True), "Title,Rating")
    return folder


def test_one_member_rates_out_of_ten(tmp_path):
    found = table(first_answer(own_files(tmp_path, Ann=(10, 6, 3), Bob=(5, 4, 1), Cara=(4, 2, 5))))
    assert (found["Ann", "Jaws"], found["Bob", "Heat"], found["Cara", "Up"]) == (3, 10, 4)


def test_a_second_download_is_no_second_person(tmp_path):
    folder = own_files(tmp_path, **{"Ann": (5, 3, 1), "Ann (1)": (5, 3, 1), "Bob": (5, 4, 1)})
    assert list(first_answer(folder).dataset.ratings.users) == ["Ann", "Bob"]


def test_what_all_the_files_are_called_is_no_part_of_a_name(tmp_path):
    folder = own_files(tmp_path, **{"Film night - Ann": (5, 3, 1), "Film night - Bob": (5, 4, 1)})
    assert list(read([folder]).dataset.ratings.users) == ["Ann", "Bob"]


def test_settled_options_take_a_file_with_other_headings(tmp_path):
    settled = read([own_files(tmp_path, Ann=(5, 3, 1), Bob=(5, 4, 1))]).account.settled
    write_ratings(tmp_path / "Cy.csv", [("Heat", 2), ("Up", 5)], "Film,Score")
    assert len(read([tmp_path], settled).dataset.ratings) == 8


def test_settled_answers_ask_about_a_new_word(saved):
    text = "Name,Dune,Heat\nAnn,Ace,Meh\nBob,Fine,Ace\nCy,Meh,Fine\n"
    settled = read([saved(text)], ReadOptions(answers=("Meh", "Fine", "Ace"))).account.settled
    with pytest.raises(OpenQuestion, match="Awful"):
        read([saved(text + "Dee,Awful,Ace\n")], settled)
