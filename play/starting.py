"""Starts matches. Other apps use `start_match`, and later read `Match.outcome`."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from django.utils.http import url_has_allowed_host_and_scheme

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import listed, tidy
from decks.models import Deck
from games.cards import DeckList
from games.engine.base import SET_UP, AnyEngine
from games.engine.board import Frame
from games.engine.chunks import Chunk
from games.engine.modes import Mode, Setup, SetupError
from games.engine.run import Position, Run
from games.engine.scenarios import Guide
from play.decklists import deck_list, engine_of, modes_for
from play.history import History
from play.kits import Kit
from play.models import BOT, HUMAN, PLAYERS, RANDOM, Match
from play.playing import Play
from rules.library import GameContent

_CALLED = {HUMAN: "Player", BOT: "Bot", RANDOM: "Random"}


class Back(NamedTuple):
    """A link that the board shows its owner, prominently once the match has ended."""

    label: str
    path: str  # on this site, such as "/campaigns/ID/". "{match}" stands for the match's id.


def start_match(
    owner: User,
    game: GameContent,
    mode: str = "",
    options: Mapping[str, object] | None = None,
    players: Sequence[str] = (),
    names: Sequence[str] = (),
    decks: Sequence[Deck | DeckList | None] = (),
    table_deck: Deck | DeckList | None = None,
    seed: int | None = None,
    back: Back | None = None,
) -> Match:
    """Stores a new match at step 0. Raises `SetupError`, whose message is fit to show.

    `players` has "human", "bot" or "random" for each seat; by default a person has seat 0 and bots
    the rest. A missing name or deck gets a default. Saved decks are checked; a `DeckList` is taken
    as it is. Send the user to `match.get_absolute_url()`. When the match has ended,
    `match.outcome` is its `Result`, with `winners`, `reason` and `feats`.
    """
    engine = engine_of(game)
    chosen = _mode(engine, mode, [*decks, table_deck])
    seats = len(players) or max(len(decks), len(names), chosen.seats[0])
    players = list(players) or [HUMAN, *[BOT] * (seats - 1)]
    if not set(players) <= set(PLAYERS):
        raise SetupError(f"A player is {listed(list(PLAYERS), 'or')}.")

    def cards_of(deck: Deck | DeckList | None, formats: Sequence[str]) -> DeckList | None:
        return deck_list(game, chosen, deck, formats) if deck else None

    setup = chosen.setup(
        seed=new_seed() if seed is None else seed,
        seats=seats,
        options=options,
        decks=[cards_of(deck, chosen.deck_formats) for deck in decks],
        table_deck=cards_of(table_deck, chosen.table_deck_formats),
        names=seat_names(players, names),
    )
    play = set_out(Match(owner=owner, game_id=game.slug, players=players), engine, setup)
    if back:
        if not (back.path.startswith("/") and url_has_allowed_host_and_scheme(back.path, None)):
            raise SetupError("The link back must be a path on this site.")
        play.match.back_label, play.match.back_path = back
    return _store(play)


def start_guided(owner: User, game: GameContent, guide: Guide) -> Match:
    engine = engine_of(game)
    mode = engine.mode(guide.mode)
    players = [HUMAN, *[BOT] * (mode.seats[0] - 1)]
    setup = mode.setup(guide.seed, options=guide.options, names=seat_names(players, ()))
    match = Match(owner=owner, game_id=game.slug, players=players, guided=True)
    return _store(set_out(match, engine, setup))


def start_again(old: Play, game: GameContent) -> Match:
    """The same seats, decks and options, with a new deal."""
    setup, match = old.kit.setup, old.match
    back = Back(match.back_label, match.back_path) if match.back_path else None
    seats = (match.players, setup.names, setup.decks, setup.table_deck)
    return start_match(match.owner, game, setup.mode, setup.options, *seats, back=back)


def new_seed() -> int:
    return secrets.randbits(62)


def seat_names(players: Sequence[str], given: Sequence[str]) -> list[str]:
    if len(given) > len(players):
        raise SetupError(f"{len(given)} names were given; the seats number {len(players)}.")
    names = []
    for seat, player in enumerate(players):
        name = tidy(given[seat])[: limits.NAME_LENGTH] if seat < len(given) else ""
        is_the_bot = player == BOT and players.count(BOT) == 1
        names.append(name or ("Bot" if is_the_bot else f"{_CALLED[player]} {seat + 1}"))
    return [f"{n} ({seat + 1})" if names.count(n) > 1 else n for seat, n in enumerate(names)]


def set_out(match: Match, engine: AnyEngine, setup: Setup) -> Play:
    """Fills in an unsaved match. Step 0 is the table before set-up, as a choice may come first."""
    kit, mode = Kit.compile(match.game_id, engine, setup), engine.mode(setup.mode)
    state = engine.start(setup, kit.cards)
    board, everyone = engine.board(state, kit.cards), listed(list(setup.names))
    text = f"{mode.name}. The table is laid for {everyone}."
    start = Position.of(engine, state, first_step=1)
    tail = Chunk(msgspec.msgpack.encode(start))
    tail.add(Frame(0, 0, 0, SET_UP, None, text, mode.rule, board))
    titles = board.titles if len(board.titles) == 2 and all(board.titles) else ()
    match.title = " against ".join(titles) or mode.name
    match.mode, match.names = mode.slug, list(setup.names)
    play = Play(match, kit, History(match.pk, tail))
    play.run = Run(engine, kit.cards, setup.names, start, kit.engine_version)
    return play


def _store(play: Play) -> Match:
    play.let_bots_answer()
    play.insert()
    return play.match


def _mode(engine: AnyEngine, slug: str, decks: Sequence[Deck | DeckList | None]) -> Mode:
    """With none named, the first mode that takes the decks."""
    takers = [modes_for(engine, deck.format) for deck in decks if deck]
    fitting = (mode for mode in engine.modes if all(mode in each for each in takers))
    return engine.mode(slug) if slug else next(fitting, engine.mode())
