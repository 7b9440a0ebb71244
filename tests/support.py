"""Where the tests find their files."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
SHARED = ROOT.parent / "shared"


def shared(path):
    """A file that may not be redistributed, and so lives beside the checkout."""
    if not (SHARED / path).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"../shared/{path} is not here")
    return SHARED / path
