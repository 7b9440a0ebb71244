"""A session remembers every file that it has read. None is written over, and a refresh takes in their changes."""

import re
import shutil

import pytest

from core.data import Group, ListEdits
from core.errors import InputError
from core.reading import read
from core.reading.side_tables.rules import read_exclusion, read_vetoes
from core.session import save
from core.session.source_paths import SourceWatch
from tests.core.session.support import contents, load, rewrite
from tests.core.session.test_typing_in import typed
from tests.made_up import taste_rows, write_ratings

MEMBERS = [("north" if user < 30 else "south", f"u{user}") for user in range(60)]
PEOPLE = [(f"u{user}", "ab"[user % 2]) for user in range(62)]
SIDE_FILES = {
    "--members": ("members.csv", "group,user", MEMBERS),
    "--users": ("about.csv", "user,region", PEOPLE),
    "--choices": ("chosen.csv", "group,item", [("north", "i1"), ("south", "i2")]),
    "--exclude": ("banned.csv", "item", [("i3",)]),
    "--vetoes": ("vetoes.csv", "user,item", [("u1", "i4")]),
}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "secret-client").mkdir()
    write_ratings(folder / "ratings.csv", taste_rows())
    write_ratings(folder / "users.csv", [(f"u{user}", "xyz"[user % 3]) for user in range(60)], "user,team")
    for name, header, rows in SIDE_FILES.values():
        write_ratings(folder / name, rows, header)
    return folder


@pytest.fixture
def work(run, folder, tmp_path):
    options = [part for flag, (name, _, _) in SIDE_FILES.items() for part in (flag, folder / name)]
    run("decide", folder / "ratings.csv", *options, "--method", "AV", "--save", tmp_path / "a.cground")
    return tmp_path / "a.cground"


def mailed(run, work, folder):
    rows = run("decide", work, "--refresh", folder / "ratings.csv", "--per", "member", "--save", work)
    return {(row["group"], row["user"]) for row in rows}


def test_no_source_is_written_over_even_where_it_has_been_moved(run, work, folder, tmp_path):
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    for name in before:
        run("decide", work, "--out", folder / name, code=2)
        assert "is one of the files that were read" in run.err
    moved = shutil.move(folder, tmp_path / "moved")
    for name in before:
        run("groups", work, "--out", tmp_path / "moved" / name, code=2)
    assert {path.name: path.read_bytes() for path in moved.iterdir()} == before


def test_the_folder_of_a_side_file_is_not_stored(run, work, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    run("decide", work, "--save", elsewhere / "b.cground")
    assert b"secret-client" not in b"".join(contents(elsewhere / "b.cground")[1].values())


def test_a_session_of_version_3_knows_the_side_files_beside_it(run, work, folder):
    def as_version_3(index, _):
        index["version"] = 3
        del index["authored"]["side_files"], index["authored"]["own_groups"]["provenance"]["file"]

    run("decide", work, "--save", old := folder / "old.cground")
    rewrite(old, as_version_3)
    for name in ("members.csv", "chosen.csv", "banned.csv", "vetoes.csv"):
        run("decide", old, "--out", folder / name, code=2)


@pytest.mark.parametrize("name", ["users.csv", *(name for name, _, _ in SIDE_FILES.values())])
def test_every_file_is_watched(work, folder, own_folder, name):
    session = load(work, own_folder)
    assert not SourceWatch().changed(session)
    with (folder / name).open("a") as stream:
        stream.write("\n")
    assert list(SourceWatch().changed(session)) == [name]


def test_a_refresh_follows_the_members_file_and_keeps_what_was_changed_by_hand(run, work, folder, own_folder):
    session = typed(load(work, own_folder), "u0", "i1", "2")
    # By hand, u0 counts twice, u29 leaves the north, and u30 and u31 join it.
    north = Group.of("north", [*range(29), 30, 31], [2] + [1] * 30)
    session = session.with_own_groups(session.groups.with_group(0, north)).with_group_name(0, "Up there")
    save(session.with_edits(ListEdits("north", removed=("i9",))), work, own_folder)
    # In the file, u0 and u31 leave, u2 moves, and a stranger comes.
    listed = [seat for seat in MEMBERS if seat[1] not in ("u0", "u2", "u31")] + [("south", "u2"), ("south", "new")]
    write_ratings(folder / "members.csv", listed, "group,user")
    run("decide", work)
    assert "“members.csv” has changed since it was read" in run.err
    assert mailed(run, work, folder) == {*listed, ("north", "u30")} - {("north", "u29")}
    groups = load(work, own_folder).groups
    assert (groups.names[0], groups.edits_of("north").removed) == ("Up there", ("i9",))


def test_a_group_that_leaves_the_members_file_has_its_name_again_when_it_returns(run, work, folder, own_folder):
    save(load(work, own_folder).with_group_name(1, "Down there"), work, own_folder)
    for rows in (MEMBERS[:30], MEMBERS):
        write_ratings(folder / "members.csv", rows, "group,user")
        assert mailed(run, work, folder) == set(rows)
    assert load(work, own_folder).groups.names[1] == "Down there"


def test_groups_from_the_table_about_the_people_follow_it(run, folder, tmp_path):
    options = "--users", folder / "about.csv", "--group-column", "region", "--method", "AV"
    run("decide", folder / "ratings.csv", *options, "--save", work := tmp_path / "a.cground")
    newer = [("u0", "b"), *PEOPLE[1:61]]
    write_ratings(folder / "about.csv", newer, "user,region")
    assert mailed(run, work, folder) == {(region, user) for user, region in newer}


def test_a_refresh_takes_in_changed_rules_and_choices_and_says_what_has_lapsed(run, work, folder, own_folder):
    write_ratings(folder / "banned.csv", [("i5",)], "item")
    write_ratings(folder / "vetoes.csv", [("u2", "i6")], "user,item")
    write_ratings(folder / "chosen.csv", [("north", "i7")], "group,item")
    mailed(run, work, folder)
    assert "No longer in force: 1 veto (“i4” by “u1”)." in run.err and "No longer excluded: 1 item (“i3”)." in run.err
    session = load(work, own_folder)
    assert (session.rules.essence.exclusions[0].items, session.rules.essence.vetoes[0].pairs) == (
        ("i5",),
        (("u2", "i6"),),
    )
    assert list(session.choices.items) == ["i7"] and not SourceWatch().changed(session)


def test_a_side_file_that_is_gone_or_broken_loses_nothing(run, work, folder):
    (folder / "members.csv").unlink()
    assert mailed(run, work, folder) == set(MEMBERS)
    assert "Taken as read before, as it is not known where it is now: “members.csv”." in run.err
    (folder / "members.csv").write_text("group,user\nnorth,nobody\n")
    run("decide", work, "--refresh", folder / "ratings.csv", code=2)
    assert "“members.csv” cannot be read as it was before" in run.err


def test_a_file_of_only_the_new_rows_needs_add_or_replace(run, folder, tmp_path):
    run("recommend", folder / "ratings.csv", "--methods", "AV", "--save", work := tmp_path / "a.cground")
    newer = write_ratings(tmp_path / "new.csv", taste_rows(users=70)[-150:])
    run("groups", work, "--refresh", newer, code=2)
    assert "60 of the 60 people" in run.err and "(Options: --add, --replace)" in run.err
    assert len(run("groups", work, "--add", newer)) == 70
    assert len(run("groups", work, "--refresh", newer, "--replace")) == 10


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_our_own_exports_are_read_back(run, folder, tmp_path, suffix):
    write_ratings(folder / "items.csv", [(f"i{item}", f"Film {item % 20}") for item in range(60)], "item,title")
    source = folder / "ratings.csv", "--members", folder / "members.csv"
    dataset, out = read([source[0]]).dataset, tmp_path / f"out.{suffix}"
    for command, *options in (
        ("meet", "--meetings", 2),
        ("recommend", "--methods", "AV"),
        ("decide", "--method", "AV"),
        ("decide", "--method", "AV", "--per", "member"),
    ):
        rows = run(command, *source, *options)
        run(command, *source, *options, "--out", out)
        rule = read_exclusion(out, dataset)
        assert (set(rule.items), rule.remarks) == ({row["item"] for row in rows}, ())
        if "member" not in options:
            with pytest.raises(InputError, match="whose each veto is"):
                read_vetoes(out, dataset)
    assert set(read_vetoes(out, dataset).pairs) == {(row["user"], row["item"]) for row in rows}
    assert run("groups", source[0], "--members", out) == run("groups", *source)
    run("groups", *source, "--out", out)
    assert run("groups", source[0], "--members", out) == run("groups", *source)
    with pytest.raises(InputError, match="no item"):
        read_exclusion(out, dataset)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_our_report_excludes_its_final_lists(run, folder, tmp_path, suffix):
    out, work = tmp_path / f"report.{suffix}", tmp_path / "a.cground"
    run("evaluate", folder / "ratings.csv", "--methods", "AV,LM", "--repeats", 1, "--out", out, "--save", work)
    rule = read_exclusion(out, load(work).dataset)
    assert (set(rule.items), rule.remarks) == ({row["item"] for row in run("decide", work)}, ())


def test_a_digest_names_no_person_as_a_category(run, folder, tmp_path):
    groups = run("groups", folder / "ratings.csv")
    led = [(row["user"], f"u{row['group']}", f"Zone {row['group']}") for row in groups]
    about = write_ratings(folder / "led.csv", led, "user,manager,zone")
    run("decide", folder / "ratings.csv", "--users", about, "--out", out := tmp_path / "brief.html")
    assert "zone: Zone 1" in out.read_text("utf-8") and "manager" not in out.read_text("utf-8")


def test_a_question_names_its_answers_and_a_refresh_keeps_them(run, folder, tmp_path):
    trips = write_ratings(folder / "trips.csv", [("north", "i1", "yes"), ("south", "i2", "no")], "group,item,cancelled")
    source, saved = (folder / "ratings.csv", "--members", folder / "members.csv"), tmp_path / "a.cground"
    run("recommend", *source, "--choices", trips, code=2)
    answers = re.findall(r'--answer "(.+)"', run.err)
    chosen = []
    for answer in answers:
        run("recommend", *source, "--methods", "AV", "--choices", trips, "--answer", answer, "--save", saved)
        chosen.append(list(load(saved).choices.items))
    assert chosen == [["i1"], ["i2"], ["i1", "i2"]]
    trips.write_text(trips.read_text() + "north,i3,no\n")
    run("recommend", saved, "--refresh", source[0], "--save", saved)
    assert list(load(saved).choices.items) == ["i1", "i2", "i3"]


def test_a_newer_table_about_the_people_under_another_name_has_no_leavers(run, folder, tmp_path):
    work = tmp_path / "a.cground"
    options = "--group-column", "region", "--method", "AV", "--save", work
    run("decide", folder / "ratings.csv", "--users", folder / "about.csv", *options)
    newer = write_ratings(folder / "february.csv", PEOPLE[5:], "user,region")
    rows = run("decide", work, "--refresh", folder / "ratings.csv", "--users", newer, "--per", "member", *options)
    expected = {(region, user) for user, region in PEOPLE[5:]} | {("(not given)", user) for user, _ in PEOPLE[:5]}
    assert {(row["group"], row["user"]) for row in rows} == mailed(run, work, folder) == expected


def test_tables_about_different_people_add_up(run, folder, tmp_path):
    first = write_ratings(folder / "first.csv", PEOPLE[:30], "user,region")
    second = write_ratings(folder / "second.csv", PEOPLE[30:], "user,region")
    run("decide", folder / "ratings.csv", "--users", first, "--save", work := tmp_path / "a.cground")
    rows = run("decide", work, "--users", second, "--group-column", "region", "--per", "member")
    assert {row["user"] for row in rows} == {user for user, _ in PEOPLE}


@pytest.mark.parametrize("flag", ["--exclude", "--vetoes"])
def test_a_rule_file_that_is_empty_for_once_is_a_doubt_and_holds_again_later(run, work, folder, flag):
    name, header, rows = SIDE_FILES[flag]
    refreshing = "decide", work, "--refresh", folder / "ratings.csv", "--save", work
    rules = load(work).rules.essence
    write_ratings(folder / name, [], header)
    run(*refreshing, code=2)
    assert f"“{name}” has no " in run.err
    run(*refreshing, "--accept-doubts")
    assert len(list(load(work).rules.essence)) == 1
    write_ratings(folder / name, rows, header)
    run(*refreshing)
    assert load(work).rules.essence == rules
