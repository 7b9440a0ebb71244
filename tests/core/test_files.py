import subprocess
import sys

import pytest

from core.files import clear_drafts, replacing
from tests.support import ROOT

WRITER = """
import sys, pathlib, core.files
with core.files.replacing(pathlib.Path(sys.argv[1])) as stream:
    print(stream.write(b"ratings"), flush=True)
    sys.stdin.read()
"""


def write_beside(folder):
    with replacing(folder / "other") as stream:
        stream.write(b"more")


@pytest.mark.parametrize("clear", [clear_drafts, write_beside])
def test_the_draft_of_a_killed_write_is_cleared_but_not_a_live_one_nor_a_strangers(tmp_path, clear):
    (stranger := tmp_path / ".download.part").touch()
    command = [sys.executable, "-c", WRITER, str(tmp_path / "work")]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        (draft,) = set(tmp_path.iterdir()) - {stranger}
        clear(tmp_path)
        assert draft.exists()
        writer.kill()
    clear(tmp_path)
    assert stranger.exists() and not draft.exists()
