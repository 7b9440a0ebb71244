"""What is remembered between runs, apart from sessions."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

_MOST_RECENT = 8


def own_folder() -> Path:
    """Where this user's preferences, log and autosaves live."""
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))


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
        self._store.sync()
        return [path for place in range(_MOST_RECENT) if (path := Path(self.text(f"recent/{place}"))).name]

    def set_recent(self, paths: list[Path]) -> None:
        self._store.remove("recent")
        for place, path in enumerate(list(dict.fromkeys(paths))[:_MOST_RECENT]):
            self._store.setValue(f"recent/{place}", str(path))
        self._store.sync()

    def add_recent(self, path: Path) -> None:
        self.set_recent([path.absolute(), *self.recent()])
