"""The deck that a friend brings."""

from cardsite.accounts.models import User
from cardsite.text import listed
from decks.lists.entries import ListError
from decks.models import Deck
from decks.pasting import game_after, read_deck
from decks.validation import format_of, is_legal
from games.cards import DeckList
from games.engine.modes import SetupError, check_size
from play.decklists import contents_of, deck_list, engine_of, why_illegal
from play.models import FRIEND
from play.playing import Play
from rules.library import get_game


def formats_of(play: Play) -> list[str]:
    """A friend's deck is held to the host's format, so that neither has the stronger pool."""
    setup, players = play.kit.setup, play.match.players
    known = engine_of(get_game(play.match.game_id)).mode(setup.mode).deck_formats
    if setup.seats == 1:
        return list(known)
    seated = zip(setup.decks, players, strict=True)
    is_set = bool(play.match.back_path)  # a campaign gives friends their decks too
    hosts = {deck.format for deck, who in seated if deck and (is_set or who != FRIEND)}
    return [slug for slug in known if slug in hosts] or list(known[:1])


def format_names(play: Play) -> str:
    game = get_game(play.match.game_id)
    return listed([format_of(game, slug).name for slug in formats_of(play)], "or")


def pasted(play: Play, text: str, user: User | None) -> Deck:
    """A deck that isn't saved. Raises `SetupError`."""
    game = get_game(play.match.game_id)
    try:
        reading = read_deck(game, text, user).require_whole()
    except ListError as error:
        raise SetupError(str(error)) from None
    cards = [[code, copies] for code, copies in reading.cards.items()]
    slug = game_after(game, reading).slug
    return Deck(owner=user, game_id=slug, name="Your list", format=formats_of(play)[0], cards=cards)


def checked(play: Play, deck: Deck) -> DeckList:
    """Raises `SetupError` unless it is a starter, or legal in the match's format."""
    game, formats = get_game(play.match.game_id), formats_of(play)
    mode = engine_of(game).mode(play.match.mode)
    if deck.is_ready or deck.game_id != game.slug:
        return deck_list(game, mode, deck, mode.deck_formats)
    check_size(deck.name, sum(deck.quantities.values()))
    contents = contents_of(game, deck)
    for slug in formats:
        if is_legal(contents, slug):
            return contents.deck_list(deck.name, slug)
    as_asked = Deck(owner_id=deck.owner_id, name=deck.name, format=formats[0], cards=deck.cards)
    raise SetupError(why_illegal(game, as_asked))
