from collections.abc import Sequence

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.api import BadInput
from cardsite.http import download
from cardsite.text import listed, tidy
from decks import editing, gallery
from decks.api import shapes
from decks.api.base import DeckView
from decks.api.shapes import DeckSerializer, present_deck
from decks.contents import Contents
from decks.lists.reading import read_list
from decks.lists.writing import EXPORTS, exports_for
from decks.models import Deck, DeckQuerySet
from decks.pasting import deck_from, game_after, judge_list, read_deck
from decks.validation import check_format
from games import registry
from games.deck_code import SeveralLayouts
from rules.library import all_games, get_game


class ValidateView(DeckView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(tags=["decks"], request=shapes.ListInput, responses=shapes.VerdictSerializer)
    def post(self, request: Request, game: str) -> Response:
        """Says whether a list is legal, and all that is wrong with it. It saves nothing."""
        content, given = get_game(game), self.read(shapes.ListInput)
        return Response(judge_list(content, given["decklist"], given.get("format") or "").verdict)


class Listing(DeckView):
    def listing(self, decks: DeckQuerySet) -> Response:
        shown: Sequence[Deck] = self.paginate_queryset(decks) or []
        games, contents = all_games(), dict[Deck, Contents]()
        for slug in {deck.game_id for deck in shown}:
            some = [deck for deck in shown if deck.game_id == slug]
            each = Contents.of_each(games[slug], [(deck.cards, deck.owner_id) for deck in some])
            contents |= zip(some, each, strict=True)
        return self.get_paginated_response(
            [present_deck(games[deck.game_id], deck, (), contents[deck]) for deck in shown]
        )


class DecksView(Listing):
    @extend_schema(
        operation_id="decks_list",
        parameters=[
            OpenApiParameter("game"),
            OpenApiParameter("shelf", enum=["mine", "ready", "deleted"], default="mine"),
        ],
        responses=DeckSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Your decks, your deleted ones, or those that come with the site."""
        mine = Deck.objects.owned_by(self.viewer)
        shelves = {
            "mine": mine.live(),
            "ready": Deck.objects.ready(),
            "deleted": mine.exclude(deleted=None),
        }
        decks = shelves.get(request.query_params.get("shelf") or "mine")
        if decks is None:
            raise BadInput(f"`shelf` must be {listed(list(shelves), 'or')}.")
        if slug := tidy(request.query_params.get("game", "")):
            decks = decks.filter(game=slug)
        return self.listing(decks.order_by("-updated"))

    @extend_schema(request=shapes.NewDeck, responses={201: DeckSerializer})
    def post(self, request: Request) -> Response:
        """Saves a deck, legal or not."""
        given, games = self.read(shapes.NewDeck), all_games()
        game = games.get(given.pop("game"))
        if game is None:
            raise ValidationError({"game": [f"The games are {listed(list(games))}."]})
        source = given.pop("decklist", "")
        reading = read_deck(game, source, self.viewer) if source.strip() else read_list(game, "")
        game = game_after(game, reading.require_whole())
        deck = deck_from(game, self.user, reading, **given)
        return Response(present_deck(game, deck, reading.warnings), 201)


class GalleryView(Listing):
    @extend_schema(
        tags=["decks"],
        parameters=[OpenApiParameter(name) for name in gallery.FILTERS],
        responses=DeckSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Published decks. `leader` and `card` take a card's name or code."""
        return self.listing(gallery.search(all_games(), gallery.asked(request.query_params)))


class OneDeckView(DeckView):
    @extend_schema(responses=DeckSerializer)
    def get(self, request: Request, deck_id: str) -> Response:
        """A deck of yours, or a shared one."""
        return Response(present_deck(*self.to_read(deck_id)))

    @extend_schema(request=shapes.DeckPatch, responses=DeckSerializer)
    def patch(self, request: Request, deck_id: str) -> Response:
        """Changes the fields given. A `decklist` replaces all the cards."""
        (game, deck), given = self.to_change(deck_id), self.read(shapes.DeckPatch)
        source, version = given.pop("decklist", None), given.pop("version", None)
        reading = None if source is None else read_deck(game, source, self.user).require_whole()
        game = game_after(game, reading) if reading else game
        if chosen := given.pop("format", None):
            given["format"] = check_format(game, chosen)
        with editing.editing(game, deck, version) as draft:
            if reading:
                draft.cards, deck.unread = reading.cards, ""
            for field, value in given.items():
                setattr(deck, field, value)
        return Response(present_deck(game, deck, reading.warnings if reading else ()))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, deck_id: str) -> Response:
        """Deletes a deck. `undelete` brings it back."""
        editing.set_deleted(*self.to_change(deck_id), deleted=True)
        return Response(status=204)


class UndeleteView(DeckView):
    @extend_schema(request=None, responses=DeckSerializer)
    def post(self, request: Request, deck_id: str) -> Response:
        """Brings back a deleted deck."""
        game, deck = self.to_change(deck_id, deleted=True)
        editing.set_deleted(game, deck, False)
        return Response(present_deck(game, deck))


class CopyView(DeckView):
    @extend_schema(request=None, responses={201: DeckSerializer})
    def post(self, request: Request, deck_id: str) -> Response:
        """Makes your own copy of a deck, with credit to the original."""
        game, deck = self.to_read(deck_id)
        return Response(present_deck(game, editing.copy(game, deck, self.user)), 201)


class DeckCardView(DeckView):
    @extend_schema(request=shapes.QuantityInput, responses=DeckSerializer)
    def put(self, request: Request, deck_id: str, code: str) -> Response:
        """Sets how many of one printing the deck holds. 0 removes it."""
        game, deck = self.to_change(deck_id)
        editing.set_quantity(game, deck, code, self.read(shapes.QuantityInput)["quantity"])
        return Response(present_deck(game, deck))

    @extend_schema(request=shapes.DeltaInput, responses=DeckSerializer)
    def post(self, request: Request, deck_id: str, code: str) -> Response:
        """Adds or removes copies, so that changes made at the same time all count."""
        game, deck = self.to_change(deck_id)
        editing.add_copies(game, deck, code, self.read(shapes.DeltaInput)["by"])
        return Response(present_deck(game, deck))


def _named_layouts() -> list[str]:
    """The layouts of deck code that some game offers by name."""
    codecs = (registry.plugin(slug).codec for slug in registry.slugs())
    return [key for c in codecs if isinstance(c, SeveralLayouts) for key in c.named_layouts]


class ExportView(DeckView):
    @extend_schema(
        parameters=[OpenApiParameter("as", enum=[*EXPORTS, *_named_layouts()], default="text")],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, deck_id: str) -> HttpResponse:
        """The deck as a file, which can be given back as a `decklist`."""
        game, deck = self.to_read(deck_id)
        exports = exports_for(game)
        export = exports.get(request.query_params.get("as") or "text")
        if export is None:
            raise BadInput(f"`as` must be {listed(list(exports), 'or')}.")
        text = export.write(deck, Contents(game, deck.cards, deck.owner_id))
        return download(text, deck.name, export.extension, export.media_type)
