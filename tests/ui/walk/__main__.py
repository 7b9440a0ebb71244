"""The long walk: `make walk`, or `make walk ARGS="--steps 500 --seed 7"`."""

import argparse
import faulthandler
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tests.ui.walk import SCREEN, Walk
from ui.jobs import Workers
from ui.preferences import Preferences
from ui.theme import apply_theme
from ui.window import MainWindow

STEPS_IN_A_WINDOW = 500


def walk_in_new_window(workers, steps, seed):
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(workers, Preferences(Path(folder) / "own"))
        window.resize(*SCREEN)
        window.show()
        walk = Walk(window, Path(folder), seed)
        walk.run(steps)
        window.files.may_leave = lambda: True
        window.close()
        window.deleteLater()
        return (
            f"{walk.quiet_points} quiet points, {walk.promises.made} promises and {walk.exports.checked} exported lists"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1, help=f"the next is taken after every {STEPS_IN_A_WINDOW} steps")
    args = parser.parse_args()
    faulthandler.enable()
    qInstallMessageHandler(lambda _, __, text: "This plugin does not" in text or print(text))
    application, workers = QApplication([]), Workers()
    apply_theme("Light")
    started = time.monotonic()
    try:
        for seed, done in enumerate(range(0, args.steps, STEPS_IN_A_WINDOW), start=args.seed):
            steps = min(STEPS_IN_A_WINDOW, args.steps - done)
            checked = walk_in_new_window(workers, steps, seed)
            pace = (done + steps) / (time.monotonic() - started)
            print(
                f"Seed {seed}: {checked} checked; {done + steps:,} steps without a fault, {pace:.1f} a second",
                flush=True,
            )
    finally:
        workers.shut_down()
