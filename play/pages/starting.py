"""The list of matches, the start form, the guided first turn, and a deck's buttons."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from cardsite.accounts import guests, rates
from cardsite.http import number, wants_fragment
from cardsite.text import tidy
from decks.models import Deck
from decks.validation import is_legal
from games import registry
from games.engine.base import AnyEngine
from games.engine.modes import Mode, SetupError, why_too_large
from games.engine.scenarios import guide
from play.decklists import caveats, contents_of, find_decks, modes_for, why_unplayable
from play.models import BOT, FRIEND, HUMAN, Match, Playtest
from play.pages.forms import StartForm, decks_on_offer
from play.pages.listing import calling, listed_matches, matches_of
from play.pages.matches import get_or_post
from play.playtests import queue
from play.starting import start_guided, start_match, to_first_choice
from rules.library import GameContent, all_games, get_game
from rules.my_games import my_games

MATCHES_A_PAGE = 12
_NOT_FIELDS = ("csrfmiddlewaretoken", "attempt", "reload")
# The usual seatings: what each is called, who has the first seat, and who has the others.
_WAYS = {
    "bot": ("Play a bot", HUMAN, BOT),
    "friend": ("Play a friend", HUMAN, FRIEND),
    "device": ("Pass and play", HUMAN, HUMAN),
    "watch": ("Watch bots", BOT, BOT),
}


def named_deck(request: HttpRequest) -> Deck | None:
    return find_decks(guests.viewer(request), [tidy(request.GET.get("deck", ""))])[0]


def chosen_mode(request: HttpRequest, modes: list[Mode], default: Mode) -> Mode:
    slug = request.POST.get("mode") or request.GET.get("mode")
    return next((mode for mode in modes if mode.slug == slug), default)


def is_submitted(request: HttpRequest) -> bool:
    """A form is also posted just to show the fields of another mode."""
    return request.method == "POST" and "reload" not in request.POST


def typed(request: HttpRequest) -> dict[str, Any]:
    """What a form that is shown again starts with."""
    return (request.POST or request.GET).dict()


def reloading(request: HttpRequest) -> HttpResponse | None:
    """Without scripts, another mode's fields are shown by a page that is safe to reload."""
    if request.method != "POST" or is_submitted(request) or wants_fragment(request):
        return None
    kept = {key: request.GET[key] for key in ("game", "deck", "with") if key in request.GET}
    fields = {key: value for key, value in typed(request).items() if key not in _NOT_FIELDS}
    return redirect(f"{request.path}?{urlencode(fields | kept)}")


@get_or_post
def home(request: HttpRequest) -> HttpResponse:
    if answer := reloading(request):
        return answer
    user, games, deck = guests.viewer(request), all_games(), named_deck(request)
    slug = deck.game_id if deck else request.GET.get("game")
    offered = my_games(request, games, slug)
    game = get_game(slug) if slug else next(iter(offered.values()))
    context: dict[str, Any] = {"game": game, "games": offered.values(), "deck": deck}
    form = None
    if engine := registry.engine(game.slug):
        form = _start_form(request, game, engine, deck)
        if form.is_valid() and (match := _start(request, game, form)):
            return redirect(to_first_choice(match))
        context["ways"] = _ways(request, game, form, deck)
        context["has_guide"] = guide(game.slug) is not None
        context["refusal"] = deck and not form.is_bound and why_unplayable(game, deck)
    page = Paginator(matches_of(user), MATCHES_A_PAGE).get_page(request.GET.get("page"))
    calls = calling(games, user)
    tests = Playtest.objects.owned_by(user).only("deck_name", "state", "played", "games", "created")
    if any(test.state == Playtest.State.RUNNING for test in tests):
        queue.wake_runner()
    context |= {
        "form": form,
        "page": page,
        "latest": next((match for match in page if match.result is None), None),
        "matches": listed_matches(games, page),
        "calls": calls,
        "playtests": tests,
    }
    status = 422 if form and form.errors else 200
    return render(request, "play/home.html", context, status=status)


def _way(request: HttpRequest) -> str:
    return way if (way := request.GET.get("with", "")) in _WAYS else "bot"


def _ways(
    request: HttpRequest, game: GameContent, form: StartForm, deck: Deck | None
) -> list[tuple[str, str, bool]]:
    """The label and link of each usual seating, and whether the form began as that one."""
    shared = [mode for mode in (form.chosen, *form.modes) if mode.seats[0] > 1]
    if not shared:
        return []
    query = {"game": game.slug, "mode": shared[0].slug} | ({"deck": deck.pk} if deck else {})
    return [
        (label, reverse("play:home", query=query | {"with": way}), way == _way(request))
        for way, (label, _, _) in _WAYS.items()
    ]


def _start_form(
    request: HttpRequest, game: GameContent, engine: AnyEngine, deck: Deck | None
) -> StartForm:
    takers = modes_for(engine, deck.format) if deck else []
    mode = chosen_mode(request, list(engine.modes), [*takers, engine.mode()][0])
    seats = number(typed(request).get("seats"), 0, 0, max(mode.seats))
    _, first, others = _WAYS[_way(request)]
    initial: dict[str, Any] = {f"player{n}": others if n else first for n in range(max(mode.seats))}
    if (user := guests.viewer(request)) and not user.is_guest and others == FRIEND:
        initial["name0"] = user.username
    if deck:
        initial["table_deck" if deck.format in mode.table_deck_formats else "deck0"] = deck.pk
    return StartForm(
        engine.modes,
        mode,
        seats if seats in mode.seats else mode.seats[0],
        decks_on_offer(game, guests.viewer(request), deck),
        data=request.POST if is_submitted(request) else None,
        initial=initial | typed(request),
    )


def _start(request: HttpRequest, game: GameContent, form: StartForm) -> Match | None:
    seats = zip(form.by_seat("player"), form.by_seat("deck"), strict=True)
    ids = [form.cleaned_data.get("table_deck"), *("" if who == FRIEND else d for who, d in seats)]
    table_deck, *decks = find_decks(guests.viewer(request), ids)
    rates.spend(request, "match")
    try:
        return start_match(
            guests.author(request),
            game,
            form.chosen.slug,
            form.options(),
            form.by_seat("player"),
            form.by_seat("name"),
            decks,
            table_deck,
            form.cleaned_data["seed"],
        )
    except SetupError as error:
        form.add_error(None, str(error))
        return None


@get_or_post
def guided(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    if registry.engine(slug) is None:
        return redirect("rules:turn", slug)
    coaching = guide(slug)
    if coaching is None:
        raise Http404(f"{game.name} has no guided first turn.")
    if request.method != "POST":
        return render(request, "play/guide.html", {"game": game, "guide": coaching})
    rates.spend(request, "match")
    return redirect(start_guided(guests.author(request), game, coaching))


@require_safe
def deck_buttons(request: HttpRequest, deck_id: str) -> HttpResponse:
    deck = get_object_or_404(Deck.objects.visible_to(guests.viewer(request)), pk=tidy(deck_id))
    game, engine = get_game(deck.game_id), registry.engine(deck.game_id)
    context: dict[str, Any] = {"game": game, "deck": deck}
    if engine and modes_for(engine, deck.format):
        context["is_playable"] = True
        context["has_friend_mode"] = modes_for(engine, deck.format)[0].seats[0] > 1
        contents = contents_of(game, deck)
        context["too_large"] = why_too_large(deck.name, contents.total)
        context["is_legal"] = is_legal(contents, deck.format)
        context["caveats"] = caveats(engine, contents.deck_list(deck.name))
    return render(request, "play/deck_buttons.html", context)
