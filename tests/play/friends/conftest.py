import pytest

from tests.play.friends.company import begin, guest


@pytest.fixture
def ana(db):
    return guest()


@pytest.fixture
def ben(db):
    return guest()


@pytest.fixture
def cy(db):
    return guest()


@pytest.fixture
def duel(ana, ben):
    """The API path of a game of Altered between Ana and Ben."""
    return begin(ana, ben)
