from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from cardsite.api import View
from decks import access
from decks.editing import EditError, StaleError
from decks.lists.entries import ListError
from decks.lists.reading import UnreadLinesError
from decks.models import Deck
from decks.validation import UnknownFormatError
from games.deck_code import DeckCodeError
from rules.cards.query import QueryError
from rules.library import GameContent


class DeckView(View):
    """Answers the deck functions' errors with a 400 that names the cause."""

    def to_read(self, deck_id: str) -> tuple[GameContent, Deck]:
        return access.to_read(deck_id, self.viewer)

    def to_change(self, deck_id: str, deleted: bool = False) -> tuple[GameContent, Deck]:
        return access.to_change(deck_id, self.viewer, deleted)

    def handle_exception(self, exc: Exception) -> Response:
        match exc:
            case UnreadLinesError():
                return Response({"detail": str(exc), "errors": exc.errors}, 400)
            case StaleError():
                return Response({"detail": str(exc)}, 409)
            case UnknownFormatError():
                exc = ValidationError({"format": [str(exc)]})
            case ListError() | EditError() | DeckCodeError() | QueryError():
                return Response({"detail": str(exc)}, 400)
        return super().handle_exception(exc)
