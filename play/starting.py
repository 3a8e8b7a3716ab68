"""Starts matches. Other apps use `start_match` or `start_between`, then read `Match.outcome`."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from django.utils.http import url_has_allowed_host_and_scheme
from msgspec.structs import replace

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.ids import new_id
from cardsite.text import listed, tidy
from decks.models import Deck
from games.cards import DeckList
from games.engine.base import SET_UP, AnyEngine
from games.engine.board import Board, Frame
from games.engine.chunks import Chunk
from games.engine.modes import Mode, Setup, SetupError
from games.engine.run import Position, Run
from games.engine.scenarios import Guide
from play.decklists import deck_list, engine_of, modes_for
from play.history import History
from play.kits import Kit
from play.models import BOT, EXPERT, FRIEND, HUMAN, PLAYERS, RANDOM, Match, Seat
from play.playing import Play
from rules.library import GameContent, get_game

_CALLED = {HUMAN: "Player", FRIEND: "Player", BOT: "Bot", RANDOM: "Random", EXPERT: "Expert"}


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

    `players` has one of `PLAYERS` for each seat; by default a person has seat 0 and bots the rest.
    Each "friend" gets an invitation, and the match waits for them. A missing name or deck gets a
    default. Saved decks are checked; a `DeckList` is taken as it is. Send the user to
    `match.get_absolute_url()`. When the match has ended, `match.outcome` is its `Result`, with
    `winners`, `reason` and `feats`.
    """
    if FRIEND in players and seed is not None:
        raise SetupError("A match with friends takes no seed: it would tell everyone's cards.")
    setup, players = _checked(game, mode, options, players, names, decks, table_deck, seed)
    match = _new(owner.pk, game, players, back)
    seats = [
        Seat(match=match, number=seat, user=owner)
        if players[seat] == HUMAN
        else Seat(match=match, number=seat, key=new_id())
        for seat in (match.humans if match.has_friends else ())
    ]
    match.live.gathering = match.has_friends
    return _store(set_out(match, engine_of(game), setup), seats)


def start_between(
    users: Sequence[User],
    game: GameContent,
    names: Sequence[str] = (),
    decks: Sequence[Deck | DeckList | None] = (),
    back: Back | None = None,
    mode: str = "",
    options: Mapping[str, object] | None = None,
    sealed: bool = False,
) -> Match:
    """Seats known users, each on their own device, with no invitation. Raises `SetupError`.

    The match is on each one's Play page at once, and shows `back` to them all. Its row is deleted
    when the last of them has deleted it. One that is `sealed` keeps its secrets after the end, and
    has no rematch.
    """
    setup, players = _checked(game, mode, options, [FRIEND] * len(users), names, decks)
    match = _new(users[0].pk, game, players, back)
    match.live.arranged, match.live.sealed = True, sealed
    seats = [Seat(match=match, number=seat, user=user) for seat, user in enumerate(users)]
    return _store(set_out(match, engine_of(game), setup), seats)


def _new(owner_id: int, game: GameContent, players: Sequence[str], back: Back | None) -> Match:
    match = Match(owner_id=owner_id, game_id=game.slug, players=list(players))
    if back:
        if not (back.path.startswith("/") and url_has_allowed_host_and_scheme(back.path, None)):
            raise SetupError("The link back must be a path on this site.")
        match.back_label, match.back_path = back
    return match


def _checked(
    game: GameContent,
    mode: str,
    options: Mapping[str, object] | None,
    players: Sequence[str],
    names: Sequence[str],
    decks: Sequence[Deck | DeckList | None],
    table_deck: Deck | DeckList | None = None,
    seed: int | None = None,
) -> tuple[Setup, list[str]]:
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
    discreet = FRIEND in players or players.count(HUMAN) > 1
    return replace(setup, discreet=discreet, hides_decks=FRIEND in players), players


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
    if match.has_friends:
        raise SetupError("Ask for a rematch once this match has ended.")
    back = Back(match.back_label, match.back_path) if match.back_path else None
    seats = (match.players, setup.names, setup.decks, setup.table_deck)
    new = start_match(match.owner, game, setup.mode, setup.options, *seats, back=back)
    return to_first_choice(new)


def to_first_choice(match: Match) -> Match:
    """For a page, which opens a new match where its player has something to do."""
    play = Play.of(match)
    if match.humans and not match.has_friends and not play.run.open_choices:
        play.advance(match.version, until="choice")
    return match


def set_out_rematch(old: Play, game: GameContent) -> tuple[Play, list[Seat]]:
    """The same people, decks and options, with a new deal. Nothing is stored yet."""
    was, setup = old.match, old.kit.setup
    back = Back(was.back_label, was.back_path) if was.back_path else None
    match = _new(was.owner_id, game, was.players, back)
    match.live.arranged = was.live.arranged
    play = set_out(match, engine_of(game), replace(setup, seed=new_seed()))
    open_play(play)
    return play, [Seat(match=match, number=each.number, user_id=each.user_id) for each in old.seats]


def new_seed() -> int:
    return secrets.randbits(62)


def seat_names(players: Sequence[str], given: Sequence[str]) -> list[str]:
    if len(given) > len(players):
        raise SetupError(f"{len(given)} names were given; the seats number {len(players)}.")
    names = []
    for seat, player in enumerate(players):
        name = tidy(given[seat])[: limits.NAME_LENGTH] if seat < len(given) else ""
        is_the_bot = player in (BOT, EXPERT) and players.count(player) == 1
        names.append(name or _CALLED[player] + ("" if is_the_bot else f" {seat + 1}"))
    return [f"{n} ({seat + 1})" if names.count(n) > 1 else n for seat, n in enumerate(names)]


def set_out(match: Match, engine: AnyEngine, setup: Setup) -> Play:
    """Fills in an unsaved match. Step 0 is the table before set-up, as a choice may come first."""
    kit, mode = Kit.compile(match.game_id, engine, setup), engine.mode(setup.mode)
    state = engine.start(setup, kit.cards)
    board, everyone = engine.board(state, kit.cards), listed(list(setup.names))
    if match.live.gathering:
        board = Board([])  # or those who join later could pick a deck to beat what they see
    text = f"{mode.name}. The table is laid for {everyone}."
    start = Position.of(engine, state, first_step=1)
    tail = Chunk(msgspec.msgpack.encode(start))
    tail.add(Frame(0, 0, 0, SET_UP, None, text, mode.rule, board))
    titles = board.titles if len(board.titles) == 2 and all(board.titles) else ()
    match.title = " against ".join(titles) or mode.name
    if match.has_friends:
        match.live.kit_key = new_id()
        is_duel = setup.seats == 2 and mode.slug not in get_game(match.game_id).spec.co_op_modes
        match.title = " against ".join(setup.names) if is_duel else everyone
    match.mode, match.names = mode.slug, list(setup.names)
    play = Play(match, kit, History(match.pk, tail))
    play.run = Run(engine, kit.cards, setup.names, start, kit.engine_version)
    return play


def open_play(play: Play) -> None:
    """Nobody steps through the set-up for friends."""
    if not play.match.live.gathering:
        play.let_bots_answer()
        if play.match.has_friends:
            play.go_on("choice")


def _store(play: Play, seats: Sequence[Seat] = ()) -> Match:
    open_play(play)
    play.insert(seats)
    return play.match


def _mode(engine: AnyEngine, slug: str, decks: Sequence[Deck | DeckList | None]) -> Mode:
    """With none named, the first mode that takes the decks."""
    takers = [modes_for(engine, deck.format) for deck in decks if deck]
    fitting = (mode for mode in engine.modes if all(mode in each for each in takers))
    return engine.mode(slug) if slug else next(fitting, engine.mode())
