"""The board."""

from games.engine.board import Board, Cell, Counter, Layout, Piece, Score, Zone
from games.tbdtcg.definitions import STRENGTHS
from games.tbdtcg.engine.state import Cards, Engagement, Player, State, Unit

LAYOUT = Layout(
    table=((Cell("stack", "Debate Stack", size="small", icon="megaphone"),),),
    seat=(
        (Cell("agents", "Agent Row", icon="megaphone", facing=True),),
        (
            Cell("leader", "Leader Zone", size="small", icon="crown"),
            Cell("institutions", "Institution Row", size="small", icon="building"),
        ),
        (
            Cell("hand", "Hand", size="large", icon="hand"),
            Cell("deck", "Deck", "pile", icon="cards"),
            Cell("discard", "Discard pile", "pile", icon="discard"),
        ),
    ),
    score=(Score("legitimacy"), Score("pool", "Pool")),
)


def played_ref(card_id: int) -> str:
    return f"c{card_id}"


def pile_ref(zone: str, seat: int, code: str) -> str:
    """Copies in a hand or a discard pile share a ref, so none can be traced."""
    return f"{zone}{seat}-{code}"


def draw_board(state: State, cards: Cards) -> Board:
    stack = [Piece(event.code, played_ref(event.id), owner=event.seat) for event in state.stack]
    zones = [Zone("stack", pieces=stack, public=True)]
    counters = [Counter("pool", "Shared Pool", state.pool, icon="coin")]
    engagement = state.engagement or Engagement()
    if engagement.total is not None:
        counters.append(Counter("attack", "Attack Total", engagement.total, icon="sword"))
    for player in state.players:
        zones += _zones(player, cards, engagement)
        legitimacy = 0 if player.out else player.leader.strength
        counters += [
            Counter("legitimacy", "Legitimacy", legitimacy, player.seat, icon="crown"),
            Counter("reserve", "Reserve", player.reserve, player.seat, icon="coin"),
        ]
    return Board(zones, counters, [player.title for player in state.players])


def _zones(player: Player, cards: Cards, engagement: Engagement) -> list[Zone]:
    seat = player.seat

    def row(key: str, units: list[Unit], note: str = "") -> Zone:
        pieces = [_piece(unit, cards, engagement) for unit in units]
        return Zone(key, seat, pieces, public=True, note=note)

    def pile(key: str, codes: list[str]) -> list[Piece]:
        return [Piece(code, pile_ref(key, seat, code)) for code in codes]

    ready = sum(unit.strength for unit in player.agents if not unit.suppressed)
    return [
        row("agents", player.agents, f"{ready} Influence ready" if player.agents else ""),
        row("institutions", player.institutions),
        row("leader", player.leader_zone, "Out of the game" if player.out else ""),
        Zone("deck", seat, count=len(player.deck), note=_deck_note(player, engagement)),
        Zone("discard", seat, pile("discard", player.discard), public=True),
        Zone("hand", seat, pile("hand", player.hand), seen_by=(seat,)),
    ]


def _deck_note(player: Player, engagement: Engagement) -> str:
    if player.out:
        return ""
    if (engagement.defender, engagement.target) == (player.seat, None):
        return "Target"
    return "Unguarded" if player.deck_is_open else "Guarded"


def _piece(unit: Unit, cards: Cards, engagement: Engagement) -> Piece:
    marks = (
        (unit.suppressed, "Suppressed"),
        (unit.used, "Ability used"),
        (unit.id in engagement.attackers, "Attacking"),
        (unit.id == engagement.target, "Target"),
        (unit.id in engagement.defenders, "Deflecting" if unit.type == "leader" else "Defending"),
        (unit.pending, f"Takes {unit.pending}"),
    )
    changed = unit.strength != cards[unit.code].strength
    return Piece(
        card=unit.code,
        ref=played_ref(unit.id),
        stats={STRENGTHS[unit.type]: unit.strength} if changed else {},
        marks=tuple(mark for due, mark in marks if due),
        turned=unit.suppressed,
        attached=tuple(Piece(each.code, played_ref(each.id)) for each in unit.aligned),
    )
