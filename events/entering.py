"""Joining an event, handing in a list, and moving a place to another phone."""

from itertools import chain, count

from django.core.exceptions import PermissionDenied
from django.http import Http404

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.ids import new_id
from cardsite.text import fold, tidy
from events import entries, lists
from events.access import Access, nameless
from events.entries import ORGANISER, EventError
from events.lists import Decklist
from events.models import Player
from events.recording import Writer, writing


def read_list(access: Access, text: str = "", deck_id: str = "") -> Decklist | None:
    return lists.read(access.game, access.state.settings.format, access.user, text, deck_id)


def why_closed(access: Access) -> str:
    """Why the link takes no more players, if it doesn't."""
    state = access.state
    if state.finished or state.cut:
        return "The event has finished." if state.finished else "The top cut has begun."
    return "" if state.settings.joining else "The organiser has closed sign-up."


def join(access: Access, name: str, decklist: Decklist | None = None) -> int:
    """Joining again gives the same place, and hands in the new list if there is one.

    An organiser who joins again under another name signs that player up, and keeps their own place.
    """
    with writing(access) as at:
        you = at.you
        if you is None:
            if reason := why_closed(at):
                raise EventError(reason)
            return _enter(at, name, decklist, at.user)
        if at.is_organiser and name:
            theirs = (n for n, row in at.players.items() if n in at.own or not row.user_id)
            you = next((n for n in theirs if fold(at.names[n]) == fold(name)), None)
            if you is None:
                return _enter(at, name, decklist, None)
        _change(at, you, name if you not in at.state.frozen else "", decklist)
        return you


def add(access: Access, name: str, decklist: Decklist | None = None) -> int:
    """A player who has no phone."""
    access.require_organiser()
    with writing(access) as at:
        return _enter(at, name, decklist, None)


def may_change(access: Access, player: int) -> bool:
    return access.is_organiser or (player in access.own and player not in access.state.frozen)


def change(access: Access, player: int, name: str = "", decklist: Decklist | None = None) -> None:
    with writing(access) as at:
        _change(at, player, name, decklist)


def _enter(at: Writer, name: str, decklist: Decklist | None, user: User | None) -> int:
    number, name = at.state.last_player + 1, _free_name(at, name)
    at.append(entries.Join(number), number if user else ORGANISER)
    at.event.players.create(number=number, user=user, name=name, decklist=lists.pack(decklist))
    return number


def _change(at: Writer, number: int, name: str, decklist: Decklist | None) -> None:
    player = at.player(number)
    if not at.is_organiser and number not in at.own:
        raise PermissionDenied("You may change only your own name and list.")
    if (name or decklist) and not may_change(at, number):
        raise EventError("Your name and list are frozen. Only the organiser can change them now.")
    if name:
        player.name = _free_name(at, name, but=number)
        at.has_changed = True
    if decklist:
        at.append(entries.HandIn(number), ORGANISER if at.is_organiser else number)
        player.decklist = lists.pack(decklist)
    player.save()


def is_taken(access: Access, name: str, but: int | None = None) -> bool:
    return fold(name) in {fold(each) for n, each in access.names.items() if n != but}


def _free_name(access: Access, name: str, but: int | None = None) -> str:
    """A second Sam is "Sam (2)"."""
    name, longest = tidy(name), limits.PLAYER_NAME_LENGTH
    if not fold(name) or len(name) > longest:
        raise EventError(f"Give a name of 1 to {longest} characters.")
    taken = {fold(each) for n, each in access.names.items() if n != but}
    numbered = (f"{name[: longest - 6].rstrip()} ({n})" for n in count(2))
    return next(each for each in chain([name], numbered) if fold(each) not in taken)


def find_place(key: str) -> Player:
    places = Player.objects.select_related("event").filter(event__deleted__isnull=True)
    place = places.filter(key=tidy(key)).first()
    if place is None:
        raise Http404("This link has been used, or is mistyped. Ask the organiser for a new one.")
    return place


def spare_places(access: Access, place: Player) -> set[int]:
    """Someone who lost their place may well have joined again before they asked for it."""
    return set(access.own) - access.state.frozen - {place.number}


def take_place(key: str, user: User) -> Player:
    """The old phone loses the place, and the key is spent."""
    with writing(Access(find_place(key).event, user)) as at:
        place = find_place(key)
        for spare in spare_places(at, place):
            at.append(entries.Remove(spare), place.number)
            at.event.players.filter(number=spare).delete()
        place.user, place.key = user, new_id()
        place.save(update_fields=["user", "key"])
        at.has_changed = True
    return place


def erase(at: Writer, number: int) -> None:
    """Leaves nothing of the person. A place that was paired stays, for the others' standings."""
    row = at.event.players.filter(number=number)
    row.update(user=None, name=_free_name(at, nameless(number), number), decklist="", key=new_id())
    at.has_changed = True
    # A finished event takes neither entry, and a full log mustn't stop an account's deletion.
    if not at.state.finished and at.has_room:
        was_paired = number in at.state.paired
        at.append(entries.Drop(number) if was_paired else entries.Remove(number))
        if not was_paired:
            row.delete()
