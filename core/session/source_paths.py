"""Where a session's rating files are. The file that is sent on names no folder but its own; this machine remembers."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath

from core.errors import InputError, Setting
from core.files import check_not_among, replacing
from core.reading import ReadOptions, Source
from core.reading.reader import rating_files
from core.session.session import Session
from core.session.side_files import in_use

_BESIDE = "./"  # starts a path inside the session's own folder
_KEY = re.compile("[0-9a-f]{32}")


def for_sending(session: Session, folder: Path, own_folder: Path | None) -> Session:
    """The session as it is saved in `folder`. The paths that this leaves out are noted in `own_folder`."""
    files = {source.path for source in all_sources(session)}

    def shortened(text: str) -> str:
        if Path(text).is_absolute() and (path := Path(text).resolve()).is_relative_to(folder):
            return _BESIDE + path.relative_to(folder).as_posix()
        # This kind of path knows both separators, and a session may have come from another system.
        return PureWindowsPath(text).name if text in files or text not in session.opened else ""

    if (note := _note_of(session, own_folder)) and known_paths(session):
        with suppress(OSError, InputError):
            note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(note) as stream:
                stream.write(json.dumps(_paths(session)).encode())
    return _with_paths(session, shortened)


def on_this_machine(session: Session, folder: Path, own_folder: Path | None) -> Session:
    """The session with full paths where they are known. A file beside it comes first, as both may have moved."""
    remembered = stored = _paths(session)
    with suppress(OSError, ValueError, TypeError):
        # A note from before side files were remembered ends early.
        if (note := _note_of(session, own_folder)) and len(noted := json.loads(note.read_bytes())) <= len(stored):
            remembered = [*map(str, noted), *stored[len(noted) :]]
    others = iter(remembered)

    def located(text: str) -> str:
        other, beside = next(others), folder / text
        is_beside = text.startswith(_BESIDE) and ".." not in PurePosixPath(text).parts
        return str(beside) if is_beside and (beside.exists() or other == text) else other

    return _with_paths(session, located)


def known_paths(session: Session) -> list[Path]:
    """The session's full paths. A bare name says nothing about where its file is."""
    return [path for text in _paths(session) if (path := Path(text)).is_absolute()]


def all_sources(session: Session) -> tuple[Source, ...]:
    return *session.account.all_sources, *(file.source for file in session.side_files)


def check_is_no_source(session: Session, path: Path, setting: Setting = Setting.REPORT_FILE) -> None:
    """Refuses a path to write to that is one of the session's source files."""
    check_not_among(path, [source.path for source in all_sources(session)], setting)


def opened_paths(session: Session) -> list[Path]:
    """What the user chose to open, or nothing if any of it is not to be found."""
    paths = list(map(Path, session.opened))
    return paths if all(path.is_absolute() and path.exists() for path in paths) else []


class SourceWatch:
    """Tells which of a session's files no longer hold what was read. It reads one only when it has been touched."""

    def __init__(self) -> None:
        self._checksums: dict[Path, tuple[tuple[int, int], str]] = {}
        self._in_folders: tuple[object, set[Path]] = (None, set())

    def changed(self, session: Session) -> dict[str, str]:
        """The new checksums of the files that have changed, by name. A missing one counts only in an opened folder."""
        opened, report = opened_paths(session), session.account
        # The files that later rows were added to are not read again.
        sources = [source for source in report.sources if any(map(Path(source.path).is_relative_to, opened))]
        sources += [*(report.item_sources if opened else ()), *(file.source for file in in_use(session))]
        known = {Path(source.path): source.sha256 for source in sources}
        found = {path.name: "" for path in known if not path.exists() and any(map(path.is_relative_to, opened))}
        for path in (*known, *sorted(self._files_in(opened, session.account.settled) - known.keys())):
            with suppress(OSError):
                if path.is_absolute() and path.is_file() and (checksum := self._checksum(path)) != known.get(path):
                    found[path.name] = checksum
        return found

    def _files_in(self, opened: list[Path], options: ReadOptions) -> set[Path]:
        """The rating files that the opened folders hold now. They may have gained one, such as a new member's."""
        with suppress(OSError, InputError):
            state = options, [(path, path.stat().st_mtime_ns) for path in opened if path.is_dir()]
            if state != self._in_folders[0]:
                self._in_folders = state, set()
                self._in_folders = state, rating_files(opened, options) if state[1] else set()
        return self._in_folders[1]

    def _checksum(self, path: Path) -> str:
        state = path.stat().st_mtime_ns, path.stat().st_size
        if path not in self._checksums or self._checksums[path][0] != state:
            with path.open("rb") as stream:
                self._checksums[path] = state, hashlib.file_digest(stream, "sha256").hexdigest()
        return self._checksums[path][1]


def _note_of(session: Session, own_folder: Path | None) -> Path | None:
    key = session.sources_key
    return own_folder / "sources" / f"{key}.json" if own_folder and _KEY.fullmatch(key) else None


def _paths(session: Session) -> list[str]:
    found: list[str] = []

    def collect(text: str) -> str:
        found.append(text)
        return text

    _with_paths(session, collect)
    return found


def _with_paths(session: Session, change: Callable[[str], str]) -> Session:
    def moved(source: Source) -> Source:
        return replace(source, path=change(source.path))

    old = session.account
    sources, item_sources = tuple(map(moved, old.sources)), tuple(map(moved, old.item_sources))
    options = replace(old.options, items_file=old.options.items_file and change(old.options.items_file))
    account = replace(old, sources=sources, item_sources=item_sources, options=options)
    opened = tuple(map(change, session.opened))
    side_files = tuple(replace(file, source=moved(file.source)) for file in session.side_files)
    return replace(session, account=account, opened=opened, side_files=side_files)
