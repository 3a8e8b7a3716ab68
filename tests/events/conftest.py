import pytest

from tests.events.night import Night


@pytest.fixture
def duel(as_owner):
    """Ana (1) and Bo (2) at table 1."""
    event = Night(as_owner, 2)
    event.pair()
    return event
