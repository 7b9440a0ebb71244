"""A note's summary, which is all that a digest prints of it, holds nothing from the user's files."""

import ast
import csv
import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from core.data import Scale
from core.reading import ImportReport, read
from core.reading.notes import Note, counted, listed, note
from core.reports.findings import Section
from core.session import save
from core.session.building import build
from core.session.codec import decode
from core.session.migrations import _notes_of_version_3
from core.session.reporting import export
from tests.core.reading.support import outcomes
from tests.core.reports.cases import text_of
from tests.core.session.support import load
from tests.support import FIXTURES

ROOT = Path(__file__).parents[3]
MARK = "zqx"
INPUTS = [path for path in sorted((FIXTURES / "inputs").glob("[!.]*")) if path.suffix not in (".md", ".json")]
INPUTS += sorted((FIXTURES / "picks").glob("*.csv"))
# The arguments of each function that reach a summary as they are.
SHOWN_ARGUMENTS = {"note": slice(1), "counted": slice(1, None), "product_words": slice(1), "Note": slice(1, None)}
# Add to these only what can never hold text from a file, a file's name or a folder.
PRODUCT_WORDS = {
    "encoding_name(table.encoding)",
    "self._files[0][2]",
    "self.layout.words",
    "str(export.program)",
    "table.format",
    "table.unit.capitalize()",
}


def test_a_summary_has_the_numbers_and_not_the_examples():
    warning = note("{} of {:,} lie outside {}[: {}].", counted(1, "rating"), 1200, Scale(1, 5), "“{ann} [x]”")
    assert warning.text == "1 rating of 1,200 lie outside 1 to 5: “{ann} [x]”."
    assert warning.summary == "1 rating of 1,200 lie outside 1 to 5."


@pytest.mark.parametrize("blank", ["Ann", Note("Ann"), note("{}", "Ann"), Path("Ann")], ids=repr)
def test_text_that_is_not_set_apart_withholds_the_whole_note(blank):
    assert note("Ask {} about it.", blank) == Note("Ask Ann about it.", "")


def test_a_stand_in_takes_the_place_of_a_name():
    names = listed([Note("ann.csv", "a file"), note("{} more", 2)])
    assert note("From {}", names) == Note("From ann.csv and 2 more", "From a file and 2 more")


def is_literal(node):
    if isinstance(node, ast.IfExp):
        return is_literal(node.body) and is_literal(node.orelse)
    return isinstance(node, ast.Constant)


def unchecked_words(source):
    """The expressions, other than literals, that a module puts in a summary or in the label beside one."""
    tree = ast.parse(source)
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        shown = call.args[SHOWN_ARGUMENTS.get(name, slice(0))]
        keywords = {"counted": ("noun", "plural"), "product_words": ("text",), "note": ("template",)}.get(name, ())
        keywords += ("summary",) if name in ("Note", "replace") else ()
        shown += [keyword.value for keyword in call.keywords if keyword.arg in keywords]
        if name == "Fact" and not re.fullmatch(r"Fact\(.*, Note\(f?('[^']*'|\"[^\"]*\")\)\)", ast.unparse(call)):
            shown += call.args[:1]  # a label is printed only if its note has a summary
        yield from (ast.unparse(node) for node in shown if not is_literal(node))


def test_every_summary_in_the_source_is_made_of_literal_words():
    found = set()
    for path in (*ROOT.glob("core/**/*.py"), *ROOT.glob("ui/**/*.py")):
        if "core.reading.notes" in (source := path.read_text(encoding="utf-8")):
            found.update(unchecked_words(source))
    assert found <= PRODUCT_WORDS


@pytest.mark.parametrize(
    "mistake",
    ['note(f"{name} left")', "note(error)", "counted(2, name)", "Note(a, a)", "Note(a, summary=a)", "Fact(name, a)"],
)
def test_the_check_of_the_source_sees_a_mistake(mistake):
    assert list(unchecked_words(mistake))


def marked_copy(path, folder, ids):
    """A copy with the mark in its name, and in every cell or sheet that names a person or an item."""
    if path.is_dir():
        (copy := folder / f"{MARK}-{path.name}").mkdir()
        for file in path.iterdir():
            marked_copy(file, copy, ids)
        return copy
    words = re.compile(b"|".join(rb"(?<![\w<=\"/:-])%s\b" % re.escape(text.encode()) for text in ids) or b"$^")

    def marked(content):
        return words.sub(rb"\g<0>" + MARK.encode(), content)

    copy = folder / f"{MARK}-{path.name}"
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as book, zipfile.ZipFile(copy, "w") as new_book:
            for part in book.namelist():
                content = book.read(part).replace(b'<sheet name="', b'<sheet name="' + MARK.encode())
                new_book.writestr(part, marked(content) if re.search("sharedStrings|sheet\\d+.xml$", part) else content)
    else:
        copy.write_bytes(marked(path.read_bytes()))
    return copy


def digest_of(reading, path, folder):
    session = build(replace(reading, groups=None, vetoes=()), [path])  # a rule names its items, as a list does
    settings = replace(session.settings, title="Report", sections=(Section.DATA, Section.SETTINGS))
    export(replace(session, settings=settings), folder / "report.html")
    return text_of(folder / "report.html")


def assert_no_mark(path, folder):
    """Only the list of the files that were read may name one, and not where they are named for people."""
    for position, (reading, _) in enumerate(outcomes([path], depth=2)):
        report = reading.account.for_digest()
        shown = repr((report.how, report.left_out, report.warnings)).lower()
        assert MARK not in shown and "“" not in shown  # a marked heading would be read otherwise, so it has no mark
        if position == 0:
            text = digest_of(reading, path, folder)
            for source in report.item_sources if report.names_people_by_file else report.all_sources:
                text = text.replace(source.name, "")
            assert "How it was read" in text and MARK not in text.lower()
    return reading.account


@pytest.mark.parametrize("path", INPUTS, ids=lambda path: path.name)
def test_no_marked_name_reaches_a_digest(path, tmp_path):
    ratings = next(outcomes([path]))[0].dataset.ratings
    ids = [text for text in (*ratings.users, *ratings.items) if len(text) > 2 and text[0].isalpha()]
    assert_no_mark(marked_copy(path, tmp_path, ids), tmp_path)


def test_no_marked_cell_reaches_a_digest_from_a_warning_or_a_row_left_out(tmp_path):
    (folder := tmp_path / MARK).mkdir()
    rows = [
        [f"{MARK}{user}", f"{MARK}item{item}", 1 + (user + item) % 5, "a"] for user in range(9) for item in range(9)
    ]
    rows += [[f"{MARK}1", "9,7E+12", 3, "b"], [f"{MARK}1", f"{MARK}ITEM1", 3, "b"], [f"{MARK}2", "x", f"{MARK}?", "b"]]
    for name, more in (("ratings 1", []), ("ratings 2", [["", f"{MARK}item1", 2, "b"]])):
        csv.writer(stream := io.StringIO()).writerows([[f"Of {MARK}"], ["user", "item", "rating", MARK], *rows, *more])
        (folder / f"{MARK}-{name}.csv").write_text(stream.getvalue())
    report = assert_no_mark(folder, tmp_path)
    assert MARK in repr(report.warnings) and MARK in repr(report.left_out) and MARK in repr(report.how)


@pytest.mark.parametrize("name", ["items.csv", "users.csv"])
def test_a_saved_session_names_no_folder_of_a_file_that_could_not_be_used(tmp_path, name):
    (folder := tmp_path / MARK).mkdir()
    (folder / name).mkdir()
    (path := folder / "ratings.csv").write_text("user,item,rating\nann,Up,4\nbob,Up,2\nbob,Jaws,5\n")
    save(build(read([path]), [path]), tmp_path / "work.cground", None)
    (warning,) = load(tmp_path / "work.cground").account.warnings
    assert name in warning.text and MARK not in warning.text


def test_the_sentences_of_version_3_stay_whole_and_a_digest_shows_no_more_of_them():
    facts = [("Recognised as", "IMDb"), ("Sheet", "1 of 2: “Ann”"), ("Answers", "Bad, Ann"), ("Edited since", "1")]
    report = {
        "sources": [{"name": "r.csv", "path": "/home/ana/r.csv", "sha256": "f00d"}],
        "options": {},
        "how": facts,
        "left_out": [{"reason": "Not a number (“Ann”)", "count": 1, "where": "line 4 of “Ann”"}],
        "warnings": ["2 names are alike: “Ann”.", "“Ann” left.", "/home/ana/films.csv lacks 2 items."],
    }
    _notes_of_version_3(report)
    migrated = decode(ImportReport, report | {"rows": 9, "duplicates": 0}, None)
    assert (migrated.program, migrated.edits) == ("IMDb", "1")
    assert migrated.facts()[2:] == facts
    assert list(map(str, migrated.warnings)) == ["2 names are alike: “Ann”.", "“Ann” left.", "films.csv lacks 2 items."]
    digest = migrated.for_digest()
    assert "Ann" not in repr(digest) and digest.how[0].note.text == "IMDb"
    assert (digest.warnings[0].text, digest.left_out[0].reason.text) == ("2 names are alike.", "Not a number")
