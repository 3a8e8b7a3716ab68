"""The routes of a match with friends."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.accounts import rates
from cardsite.api import BadInput
from play.api import shapes
from play.api.matches import MISSING, REFUSED, PlayView
from play.decklists import find_decks
from play.friends import invitations, leaving, proposals
from play.friends.decks import pasted
from play.playing import Play, StaleError

A_MATCH = {200: shapes.MatchSerializer, **REFUSED, **MISSING}


class JoinView(PlayView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(request=shapes.JoinMatchSerializer, responses=A_MATCH)
    def post(self, request: Request) -> Response:
        """Takes the seat that an invitation is for. The match starts when its last is taken."""
        given = self.read(shapes.JoinMatchSerializer)
        [deck] = find_decks(self.user, [given.get("deck")])
        if given.get("decklist", "").strip():
            if deck:
                raise BadInput("Give `deck` or `decklist`, not both.")
            seat = invitations.invited_seat(given["key"])
            if seat is None:
                raise Http404(invitations.GONE)
            rates.spend(request, "costly")
            deck = pasted(Play.of(seat.match), given["decklist"], self.user)
        return self.show(invitations.join(given["key"], self.user, given.get("name", ""), deck))


class InviteView(PlayView):
    @extend_schema(request=None, responses=A_MATCH)
    def post(self, request: Request, id: str, seat: int) -> Response:
        """Makes a new invitation for an empty seat. Its earlier one stops working."""
        play = Play.find(id, self.viewer, own=True)
        invitations.renew(play, seat)
        return self.show(play.afresh())

    @extend_schema(responses=A_MATCH)
    def delete(self, request: Request, id: str, seat: int) -> Response:
        """Withdraws an invitation."""
        play = Play.find(id, self.viewer, own=True)
        invitations.withdraw(play, seat)
        return self.show(play.afresh())


class ConcedeView(PlayView):
    @extend_schema(
        request=shapes.ConcedeSerializer, responses={409: shapes.StaleMatchSerializer, **A_MATCH}
    )
    def post(self, request: Request, id: str) -> Response:
        """Gives up. If others can play on, a bot takes your seat."""
        play = Play.find(id, self.viewer, own=True)
        try:
            leaving.concede(play, **self.read(shapes.ConcedeSerializer))
        except StaleError:
            return self.show_stale(id)
        return self.show(play)


class TakeBackView(PlayView):
    @extend_schema(request=shapes.TakeBackSerializer, responses=A_MATCH)
    def post(self, request: Request, id: str) -> Response:
        """Asks the others to let you choose again. They answer at `reply/`."""
        play = Play.find(id, self.viewer, own=True)
        proposals.ask_to_take_back(play, **self.read(shapes.TakeBackSerializer))
        return self.show(play.afresh())


class RematchView(PlayView):
    @extend_schema(request=None, responses=A_MATCH)
    def post(self, request: Request, id: str) -> Response:
        """Asks for a rematch, or agrees to one. Once all have, `request.match` is its id."""
        play = Play.find(id, self.viewer, own=True)
        rates.spend(request, "match")
        proposals.ask_for_rematch(play)
        return self.show(play.afresh())


class ReplyView(PlayView):
    @extend_schema(request=shapes.ReplySerializer, responses=A_MATCH)
    def post(self, request: Request, id: str) -> Response:
        """Answers the open `request`."""
        play = Play.find(id, self.viewer, own=True)
        proposals.reply(play, **self.read(shapes.ReplySerializer))
        return self.show(play.afresh())
