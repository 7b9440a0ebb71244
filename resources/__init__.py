"""Files that ship with the application."""

from pathlib import Path

FOLDER = Path(__file__).parent
SAMPLE_RATINGS = FOLDER / "sample" / "ratings.csv"
MANUAL = FOLDER.parent / "docs"
