import pytest

from decks.models import Deck
from play.playtests import queue


@pytest.fixture(autouse=True)
def wakings(monkeypatch):
    """A real runner couldn't see a test's transaction, so this counts the calls for one."""
    calls = []
    monkeypatch.setattr(queue, "wake_runner", lambda: calls.append(1))
    return calls


@pytest.fixture
def deck(owner):
    cards = Deck.objects.get(pk="altered-muna").cards
    return Deck.objects.create(owner=owner, game_id="altered", name="My <Muna>", cards=cards)


@pytest.fixture
def short_deck(owner, deck):
    return Deck.objects.create(owner=owner, game_id="altered", name="Short", cards=deck.cards[:5])
