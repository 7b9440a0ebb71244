import pytest

from ui.jobs import Workers
from ui.theme import apply_theme


@pytest.fixture(scope="session")
def workers(qapp):
    """Shared by all tests, as starting them takes seconds."""
    apply_theme("Light")
    shared = Workers()
    yield shared
    shared.shut_down()
