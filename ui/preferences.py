"""What is remembered between runs, apart from sessions."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

_MOST_RECENT = 8
_MOST_WRITTEN_TO = 20


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._store = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)

    def text(self, name: str, default: str = "") -> str:
        return str(self._store.value(name, default))

    def layout(self, name: str) -> QByteArray:
        stored = self._store.value(f"layout/{name}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def keep(self, name: str, value: str | QByteArray) -> None:
        self._store.setValue(f"layout/{name}" if isinstance(value, QByteArray) else name, value)
        self._store.sync()

    def recent(self) -> list[Path]:
        return self._paths("recent", _MOST_RECENT)

    def set_recent(self, paths: list[Path]) -> None:
        self._keep_paths("recent", paths, _MOST_RECENT)

    def add_recent(self, path: Path) -> None:
        self.set_recent([path.absolute(), *self.recent()])

    def written_to(self) -> list[Path]:
        """The folders in which a write that was killed may have left its draft."""
        return self._paths("written", _MOST_WRITTEN_TO)

    def note_writing(self, path: Path) -> None:
        self._keep_paths("written", [path.absolute().parent, *self.written_to()], _MOST_WRITTEN_TO)

    def _paths(self, name: str, most: int) -> list[Path]:
        self._store.sync()
        return [Path(text) for place in range(most) if (text := self.text(f"{name}/{place}"))]

    def _keep_paths(self, name: str, paths: list[Path], most: int) -> None:
        self._store.remove(name)
        for place, path in enumerate(list(dict.fromkeys(paths))[:most]):
            self._store.setValue(f"{name}/{place}", str(path))
        self._store.sync()
