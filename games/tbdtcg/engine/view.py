"""What one seat knows."""

from msgspec import Struct

from games.tbdtcg.engine.state import Debated, Engagement, Side, State


class View(Struct, frozen=True):
    seat: int
    hand: list[str]
    sides: list[Side]
    decks: list[int]
    pool: int
    stack: list[Debated]
    engagement: Engagement | None

    @property
    def me(self) -> Side:
        return self.sides[self.seat]

    @property
    def rivals(self) -> list[Side]:
        return [side for side in self.sides if side.seat != self.seat and not side.out]


def observe(state: State, seat: int) -> View:
    return View(
        seat=seat,
        hand=state.players[seat].hand,
        sides=[
            Side(
                seat=player.seat,
                leader_zone=player.leader_zone,
                agents=player.agents,
                institutions=player.institutions,
                discard=player.discard,
                reserve=player.reserve,
                out=player.out,
            )
            for player in state.players
        ],
        decks=[len(player.deck) for player in state.players],
        pool=state.pool,
        stack=state.stack,
        engagement=state.engagement,
    )
