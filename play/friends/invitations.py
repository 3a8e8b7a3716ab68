"""Fills a match's seats. Until the last is taken, each change sets the table out again."""

from collections.abc import Sequence

from django.db import transaction
from django.http import Http404
from django.urls import reverse
from msgspec.structs import replace

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.ids import new_id
from cardsite.text import tidy
from decks.models import Deck
from games.cards import DeckList
from play.decklists import engine_of
from play.friends.decks import checked
from play.friends.retrying import insist
from play.kits import PlayError
from play.models import BOT, FRIEND, Seat, StoredKit
from play.playing import Play
from play.starting import open_play, seat_names, set_out
from rules.library import get_game

GONE = "This invitation has been used or withdrawn. Ask your friend for a new link."


def path_of(seat: Seat) -> str:
    return reverse("play:join", args=[seat.key])


def empty_seats(play: Play) -> list[Seat]:
    return (
        [seat for seat in play.seats if seat.user_id is None] if play.match.live.gathering else []
    )


def invited_seat(key: str) -> Seat | None:
    """The seat that a key was made for, taken or not."""
    return Seat.objects.select_related("match").filter(key=tidy(key)).first()


def is_open(seat: Seat) -> bool:
    return seat.user_id is None and seat.match.live.gathering


def keeps_name(play: Play) -> bool:
    """A campaign knows its players by name, and may have dealt them their decks."""
    return bool(play.match.back_path)


def keeps_deck(play: Play, seat: int) -> bool:
    return keeps_name(play) and play.kit.setup.decks[seat] is not None


def join(key: str, user: User, name: str = "", deck: Deck | None = None) -> Play:
    """Takes the invited seat. Raises `Http404`, `PlayError` or `SetupError`."""
    invited = invited_seat(key)
    if invited is None:
        raise Http404(GONE)

    def take(play: Play) -> Play:
        if play.seats_of(user.pk):
            raise PlayError("You already have a seat in this match. The link is for a friend.")
        seat = next((each for each in empty_seats(play) if each.key == invited.key), None)
        if seat is None:
            raise Http404(GONE)
        names, decks = list(play.match.names), list(play.kit.setup.decks)
        if tidy(name) and not keeps_name(play):
            names[seat.number] = _unlike(tidy(name), names, seat.number)
        if deck and keeps_deck(play, seat.number):
            raise PlayError("The campaign has set your deck for this match.")
        if deck:
            decks[seat.number] = checked(play, deck)
        seat.user = user
        return _set_out_again(play, seat, names, decks)

    joined = insist(Play.of(invited.match), take)
    joined.user_id = user.pk
    return joined


def _unlike(name: str, names: Sequence[str], seat: int) -> str:
    others, name = [*names[:seat], *names[seat + 1 :]], name[: limits.NAME_LENGTH]
    return f"{name[: limits.NAME_LENGTH - 5]} ({seat + 1})" if name in others else name


def withdraw(play: Play, number: int) -> None:
    """The link stops working, and the seat stays empty."""
    insist(play, lambda play: _set_key(play, number, None))


def renew(play: Play, number: int) -> None:
    """A new link, in the place of any earlier one."""
    insist(play, lambda play: _set_key(play, number, new_id()))


def _set_key(play: Play, number: int, key: str | None) -> None:
    seat = _hosts_empty_seat(play, number)
    with transaction.atomic():
        play.save_aside()
        Seat.objects.filter(pk=seat.pk).update(key=key)


def seat_a_bot(play: Play, number: int) -> None:
    """For a friend who isn't coming, so that the others can start."""

    def change(play: Play) -> None:
        seat, match = _hosts_empty_seat(play, number), play.match
        if match.players.count(FRIEND) == 1:
            raise PlayError("No other friend is invited. Start a match against a bot instead.")
        match.players[number], names = BOT, list(match.names)
        if not keeps_name(play):
            names[number] = _unlike("Bot", names, number)
        _set_out_again(play, seat, names, play.kit.setup.decks)

    insist(play, change)


def vacate(play: Play, seat: Seat) -> None:
    """Someone leaves before the start, with their name and deck. Raises `StaleError`."""
    names, decks = list(play.match.names), list(play.kit.setup.decks)
    if not keeps_name(play):
        plain = seat_names(play.match.players, ())[seat.number]
        names[seat.number], decks[seat.number] = _unlike(plain, names, seat.number), None
    seat.user, seat.key = None, None
    _set_out_again(play, seat, names, decks)


def _hosts_empty_seat(play: Play, number: int) -> Seat:
    if play.user_id != play.match.owner_id:
        raise PlayError("Only the player who set up the match can change its invitations.")
    for seat in empty_seats(play):
        if seat.number == number:
            return seat
    raise PlayError("That seat isn't waiting for a friend.")


def _set_out_again(
    old: Play, changed: Seat, names: Sequence[str], decks: Sequence[DeckList | None]
) -> Play:
    match = old.match
    seats = [seat for seat in old.seats if match.players[seat.number] != BOT]
    match.live.gathering = any(seat.user_id is None for seat in seats)
    setup = replace(old.kit.setup, names=tuple(names), decks=tuple(decks))
    play = set_out(match, engine_of(get_game(match.game_id)), setup)
    play.seats, play.has_moved = seats, True
    open_play(play)
    kit = play.kit.pack()
    with transaction.atomic():
        play.save(match.version, "players", "names", "title")
        StoredKit.objects.filter(pk=match.pk).update(data=kit)
        if changed in seats:
            changed.save(update_fields=("user", "key"))
        else:
            changed.delete()
    return play
