"""The page that waits for friends, and the one that their link opens."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST

from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.accounts.models import User
from cardsite.http import number, wants_fragment
from cardsite.links import is_local, link_to_share
from games.engine.modes import SetupError
from play.decklists import engine_of, find_decks
from play.friends import decks, invitations
from play.friends.company import poll
from play.friends.pages import act
from play.kits import PlayError
from play.models import FRIEND, PEOPLE, Seat
from play.pages.forms import deck_field, decks_on_offer
from play.playing import Play
from play.starting import seat_names
from rules.library import get_game

_CHANGES = {
    "withdraw": invitations.withdraw,
    "renew": invitations.renew,
    "bot": invitations.seat_a_bot,
}


def lobby(request: HttpRequest, play: Play) -> HttpResponse:
    """Stands in for the board until the last seat is taken."""
    if wants_fragment(request):
        return HttpResponse(headers={"HX-Refresh": "true"})
    match, empty = play.match, {seat.number: seat for seat in invitations.empty_seats(play)}
    is_host, own = match.owner_id == play.user_id, play.seats_of(play.user_id)
    if not (is_host or own):
        raise Http404("This match hasn't started yet.")
    invited = [
        {
            "number": seat.number,
            "name": _given_name(play, seat),
            "link": seat.key and link_to_share(request, invitations.path_of(seat)),
        }
        for seat in empty.values()
        if is_host
    ]
    context = _about(play) | {
        "seats": [
            {"name": name, "is_empty": n in empty, "is_own": n in own, "is_bot": who not in PEOPLE}
            for n, (name, who) in enumerate(zip(match.names, match.players, strict=True))
        ],
        "invited": invited,
        "is_host": is_host,
        "is_seated": bool(own),
        "can_seat_a_bot": match.players.count(FRIEND) > 1,
        "is_local": is_local(link_to_share(request, "/")),
        "poll": poll(match, is_urgent=True),
    }
    return render(request, "play/friends/lobby.html", context)


def _about(play: Play) -> dict[str, Any]:
    return {
        "match": play.match,
        "game": get_game(play.match.game_id),
        "mode_name": play.kit.mode_name,
        "formats": decks.format_names(play),
    }


def _given_name(play: Play, seat: Seat) -> str:
    name = play.match.names[seat.number]
    return "" if name == seat_names(play.match.players, ())[seat.number] else str(name)


@require_POST
def invites(request: HttpRequest, match_id: str) -> HttpResponse:
    seat = number(request.POST.get("seat"), -1, -1, limits.SEATS)
    change = _CHANGES.get(request.POST.get("do", ""))
    return act(request, match_id, lambda play: change(play, seat) if change else None)


class JoinForm(forms.Form):
    def __init__(self, play: Play, seat: Seat, user: User | None, data: Any) -> None:
        super().__init__(data)
        game = get_game(play.match.game_id)
        mode = engine_of(game).mode(play.match.mode)
        if not invitations.keeps_name(play):
            self.fields["name"] = forms.CharField(
                label="Your name",
                max_length=limits.NAME_LENGTH,
                required=False,
                initial=user.username if user and not user.is_guest else _given_name(play, seat),
            )
        if not invitations.keeps_deck(play, seat.number):
            chosen = play.kit.setup.decks[seat.number]
            default = "The deck chosen for you" if chosen else mode.default_deck
            offered = decks_on_offer(game, user, None)
            self.fields["deck"] = deck_field("Your deck", offered, mode.deck_formats, default)
            self.fields["decklist"] = forms.CharField(
                label="Decklist",
                help_text="A list, a deck code or a link. It takes the place of the deck above.",
                required=False,
                widget=forms.Textarea(attrs={"rows": 6, "spellcheck": "false"}),
            )


@cache_control(no_store=True)
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Only the POST takes the seat, so a chat app's preview of the link uses nothing up."""
    seat, user = invitations.invited_seat(key), guests.viewer(request)
    if seat is None:
        return render(request, "play/friends/gone.html", status=404)
    play = Play.of(seat.match)
    if play.seats_of(user.pk if user else None):
        return redirect(play.match)
    if not invitations.is_open(seat):
        return render(request, "play/friends/gone.html", status=404)
    form = JoinForm(play, seat, user, request.POST if request.method == "POST" else None)
    try:
        if form.is_valid() and _take_seat(request, play, key, form):
            return redirect(play.match)
    except Http404:
        return render(request, "play/friends/gone.html", status=404)
    hosts = [_given_name(play, s) for s in play.seats if s.user_id == play.match.owner_id]
    context = _about(play) | {"form": form, "host": hosts[0] if hosts else ""}
    context |= {"name": _given_name(play, seat), "is_host": play.match.is_owned_by(user)}
    return render(request, "play/friends/join.html", context, status=422 if form.errors else 200)


def _take_seat(request: HttpRequest, play: Play, key: str, form: JoinForm) -> bool:
    given, user = form.cleaned_data, guests.viewer(request)
    rates.spend(request, "costly")
    try:
        text = given.get("decklist")
        deck = decks.pasted(play, text, user) if text else find_decks(user, [given.get("deck")])[0]
        invitations.join(key, guests.author(request), given.get("name", ""), deck)
    except (PlayError, SetupError) as error:
        field = next((name for name in ("decklist", "deck") if given.get(name)), None)
        form.add_error(field, forms.ValidationError(str(error).splitlines()))
        return False
    return True
