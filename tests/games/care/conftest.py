import pytest

from tests.kit.panel import Panel
from tests.kit.tables import seat


@pytest.fixture
def panel(api):
    return Panel(api, "moderator")


@pytest.fixture
def table(api):
    """Four people, with a day a turn. Bob is to lead the two of clubs."""
    people = [api.guest(name) for name in ("Ann", "Bob", "Cy", "Di")]
    return seat(api, people, preset="no_pass", hands="3C | 2C | AC | 4C")
