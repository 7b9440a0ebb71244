"""The made-up files of tests/fixtures/inputs, walked through their questions as a script would."""

import json

import pytest

import main
from core.data import Scale
from core.reading import ReadOptions, read
from core.reading.options import Layout, Sameness
from core.reading.side_tables.members import read_members
from tests.core.reading.support import agrees, figures, table
from tests.support import FIXTURES
from ui.commands import _parser
from ui.commands.source import arguments_for, read_options

INPUTS = FIXTURES / "inputs"
CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))


def options_of(arguments):
    return read_options(_parser().parse_args(["inspect", *arguments]))


@pytest.fixture
def walk(capsys):
    def ends(arguments, depth=3):
        """The arguments of each way to a reading, what it printed, and how many questions it took."""
        code, printed = main.main(["inspect", *arguments]), capsys.readouterr()
        if code == 0:
            yield arguments, json.loads(printed.out), 3 - depth
        elif printed.out and depth:
            question = json.loads(printed.out)
            assert code == 2 and question["question"] in printed.err
            assert 2 <= len(question["choices"]) <= 6
            for choice in question["choices"]:
                yield from ends([*arguments, *choice["options"]], depth - 1)

    return ends


def test_all_the_kinds_are_here():
    assert len(CASES) == 41


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_case_is_read_right_or_asked_about(walk, case):
    path = INPUTS / case["file"]
    others = [part for name in ("items", "members") if name in case for part in (f"--{name}", str(INPUTS / case[name]))]
    right = []
    for arguments, *end in walk([str(path), *case.get("options", ()), *others]):
        reading = read([path], options_of(arguments))
        users = reading.dataset.ratings.users
        groups = read_members(INPUTS / case["members"], users, reading.account.options) if "members" in case else None
        right += [(reading, *end)] * agrees(figures(reading, groups), case["right"])
    assert right, "no answers lead to the right reading"
    reading, printed, asked = right[0]
    assert case["may_ask"] or not asked
    assert printed["ratings"] == case["right"]["ratings"]
    assert sorted(printed.get("group_sizes", ())) == case["right"].get("group_sizes", [])
    again = read([path], reading.account.settled)
    assert (table(again), again.dataset.ratings.scale) == (table(reading), reading.dataset.ratings.scale)
    assert again.account.settled == reading.account.settled


def test_every_option_survives_the_command_line():
    options = ReadOptions(
        user="",
        item="-x",
        layout=Layout.PER_PERSON,
        answers=("No, never", 'So "so"', "Yes"),
        missing=("-1", "-x-"),
        scale=Scale(-10, 10),
        separator="\t",
        ignore=("Week", "a,b"),
        same_names=Sameness.APART,
        items_file="",
    )
    assert options_of(["a.csv", *arguments_for(options)]) == options
    assert options_of(["a.csv", *arguments_for(ReadOptions(missing=()))]).missing == ()


def test_many_choices_come_six_at_a_time(walk, tmp_path):
    for at, name in enumerate("abcdefghijkl"):
        (tmp_path / f"{name}.csv").write_text(f"user,item,rating\nann,{name},{at % 5 + 1}\nbob,Up,5\n")
    found = [printed["sources"] for _, printed, _ in walk([str(tmp_path)])]
    assert sorted(sources[0]["name"][0] for sources in found if len(sources) == 1) == list("abcdefghijkl")


def test_a_question_about_the_members_is_printed_too(walk, tmp_path):
    (tmp_path / "r.csv").write_text("user,item,rating\n007,A,5\n12,A,1\n")
    (tmp_path / "m.csv").write_text("group,user\ng,7\ng,12\n")
    ends = walk([str(tmp_path / "r.csv"), "--members", str(tmp_path / "m.csv")])
    assert [(printed["group_sizes"], printed["members_left_out"]) for _, printed, _ in ends] == [
        ([2], []),
        ([1], ["7"]),
    ]
