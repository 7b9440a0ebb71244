"""Try each way of getting Common Ground as its user would: in a new folder, with an empty environment."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import resources
from resources.packaging.layout import ARCHIVE, COMMAND, FOLDER, NAME, PINS, PROGRAM, ROOT, SYSTEM

# The way to the screen, and what Windows itself cannot do without.
_KEPT = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "USERPROFILE")
_PATIENCE_SECONDS = 600


def app(folder: Path) -> None:
    if not ARCHIVE.exists():
        sys.exit(f"There is no {ARCHIVE.relative_to(ROOT)}. Build it first, with `make app`.")
    if SYSTEM == "windows":
        shutil.unpack_archive(ARCHIVE, folder)
        _run([folder / FOLDER / f"{NAME}.exe", "--self-test"], folder)
    else:
        unpack = ["ditto", "-x", "-k", str(ARCHIVE), "."] if SYSTEM == "macos" else ["tar", "-xzf", str(ARCHIVE)]
        subprocess.run(unpack, cwd=folder, check=True)
    _try_out(folder / FOLDER / PROGRAM, folder)


def wheel(folder: Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT], check=True)
    _try_out(_installed(str(next(folder.glob("*.whl"))), folder), folder)


def git(folder: Path) -> None:
    """This installs the last commit, and not the files as they stand."""
    _try_out(_installed(f"git+{ROOT.as_uri()}", folder), folder)


def _installed(source: str, folder: Path) -> Path:
    venv.create(folder / "environment", with_pip=True, symlinks=SYSTEM != "windows")
    programs = folder / "environment" / ("Scripts" if SYSTEM == "windows" else "bin")
    subprocess.run([programs / "python", "-m", "pip", "install", "-q", "--no-compile", "-c", PINS, source], check=True)
    return programs / COMMAND


def _try_out(program: Path, folder: Path) -> None:
    _run([program, "--self-test"], folder)
    ratings = shutil.copy(resources.SAMPLE_RATINGS, folder / "café ratings.csv")
    for command in ("inspect", "groups", "recommend", "evaluate", "decide"):
        if len(_run([program, command, ratings], folder, capture=True).splitlines()) < 2:
            sys.exit(f"The {command} command printed no result.")
        print(f"ok: the {command} command", flush=True)


def _run(command: list[Path | str], folder: Path, *, capture: bool = False) -> bytes:
    return subprocess.run(
        command,
        cwd=folder,
        env={name: os.environ[name] for name in _KEPT if name in os.environ},
        stdout=subprocess.PIPE if capture else None,
        timeout=_PATIENCE_SECONDS,
        check=True,
    ).stdout


if __name__ == "__main__":
    ways = {way.__name__: way for way in (app, wheel, git)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="+", choices=ways)
    for name in parser.parse_args().ways:
        print(f"Trying: {name}", flush=True)
        with tempfile.TemporaryDirectory(prefix="Zoë's downloads " if name == "app" else None) as place:
            ways[name](Path(place))
