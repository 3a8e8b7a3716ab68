import pytest

from decks.models import Deck


@pytest.fixture
def deck(owner):
    cards = Deck.objects.get(pk="altered-muna").cards
    return Deck.objects.create(owner=owner, game_id="altered", name="My <Muna>", cards=cards)


@pytest.fixture
def short_deck(owner, deck):
    return Deck.objects.create(owner=owner, game_id="altered", name="Short", cards=deck.cards[:5])
