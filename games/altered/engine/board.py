"""The table as the site draws it."""

from games.altered.engine.adventure import totals
from games.altered.engine.choosing import toughness
from games.altered.engine.night import limits
from games.altered.engine.queries import rules_on, statistics, terrains
from games.altered.engine.speech import Order, Terrains, terrain_names
from games.altered.engine.state import IN_PLAY, NOWHERE, PLACES, SIDES, STEPS_TO_MEET, Card, Marker
from games.altered.engine.table import Table
from games.altered.vocabulary import STATUSES, TERRAINS
from games.engine.board import Board, Cell, Counter, Layout, Piece, Score, Total, Zone, zone_ref
from games.engine.events import Many

LAYOUT = Layout(
    table=(
        (Cell("adventure", "The Adventure", "track"), Cell("limbo", "Being played", size="small")),
    ),
    seat=(
        (
            Cell("hero_expedition", "Hero Expedition", icon="crown", facing=True),
            Cell("companion_expedition", "Companion Expedition", icon="star", facing=True),
        ),
        (
            Cell("hero", "Hero", size="small"),
            Cell("reserve", "Reserve", size="small", icon="reserve"),
            Cell("landmarks", "Landmarks", size="small", icon="building"),
        ),
        (
            Cell("mana", "Mana", "pile", icon="crystal"),
            Cell("hand", "Hand", size="large", icon="hand"),
            Cell("deck", "Deck", "pile", icon="cards"),
            Cell("discard", "Discard pile", "pile", icon="discard"),
        ),
    ),
    score=(Score("ready", with_limit=True), Score("steps")),
)
_EXPEDITION_KEYS = ("hero_expedition", "companion_expedition")
_SIDE_ICONS = ("crown", "star")
_KEYWORDS = ("defender", "eternal", "gigantic", "seasoned")


def card_ref(card: Card) -> str:
    return f"card-{card.id}"


def marker_ref(place: int) -> str:
    return f"marker-{place}"


def expedition_ref(place: int) -> str:
    return zone_ref(_EXPEDITION_KEYS[place & 1], place >> 1)


def draw_board(table: Table) -> Board:
    zones, sums = [Zone("adventure", pieces=_regions(table), public=True)], totals(table)
    if limbo := [card for player in table.players for card in player.limbo]:
        zones.append(Zone("limbo", pieces=_pieces(table, limbo), public=True))
    counters = []
    for seat, player in enumerate(table.players):
        zones += [_expedition(table, place, sums[place]) for place in (2 * seat, 2 * seat + 1)]
        zones += _own_zones(table, seat)
        counters += [
            Counter("ready", "Mana ready", player.ready, seat, len(player.mana), "gem"),
            Counter("steps", "Steps (7 to win)", table.state.distance(seat), seat, icon="compass"),
        ]
    return Board(zones, counters, [_title(table, seat) for seat in (0, 1)])


def _title(table: Table, seat: int) -> str:
    """The deck comes last, as a narrow seat cuts off the end."""
    state, player = table.state, table.players[seat]
    first = "First player" if state.first == seat and state.round else ""
    return " · ".join(filter(None, ("Passed" if player.passed else "", first, player.title)))


def _regions(table: Table) -> list[Piece]:
    state, pieces = table.state, []
    for region in (STEPS_TO_MEET,) if state.arena else range(STEPS_TO_MEET + 1):
        markers = tuple(
            Piece(
                label=SIDES[place & 1],
                ref=marker_ref(place),
                icons=(_SIDE_ICONS[place & 1],),
                owner=place >> 1,
                marks=("Ascended",) if state.expeditions[place].ascended else (),
            )
            for place in PLACES
            if state.region_of(place) == region
        )
        if not state.revealed[region]:
            pieces.append(Piece(label="Tumult", face_down=True))
            continue
        bits = terrains(table, region)
        ends = {0: "Hero region", STEPS_TO_MEET: "Arena" if state.arena else "Companion region"}
        label = ends.get(region) or str(Terrains(bits))
        markers += tuple(
            Piece(label=_marker_name(each), icons=tuple(terrain_names(each.terrains)))
            for each in state.markers
            if each.region == region
        )
        pieces.append(Piece(label=label, icons=tuple(terrain_names(bits)), attached=markers))
    return pieces


def _marker_name(marker: Marker) -> str:
    return f"{Terrains(marker.terrains)} Marker"


def _expedition(table: Table, place: int, total: list[int]) -> Zone:
    state, seat = table.state, place >> 1
    cards = [card for card in table.players[seat].expedition if card.place == place]
    parts = [f"{terrain.title()} {n}" for terrain, n in zip(TERRAINS, total, strict=True)]
    region = terrains(table, state.region_of(place))
    parts.append("all three count" if region.bit_count() == 3 else f"region: {Terrains(region)}")
    halted = ("can't advance today",) if state.expeditions[place].halted else ()
    here = terrain_names(region)
    return Zone(
        _EXPEDITION_KEYS[place & 1],
        seat,
        _pieces(table, cards),
        public=True,
        note=" · ".join((*parts, *halted)),
        totals=tuple(
            Total(terrain.title(), terrain, n, terrain in here)
            for terrain, n in zip(TERRAINS, total, strict=True)
        ),
        marks=halted,
    )


def _own_zones(table: Table, seat: int) -> list[Zone]:
    player = table.players[seat]
    reserve, landmarks = (f"Keeps {limit} overnight" for limit in limits(table, seat))
    promised = "; ".join(str(Order(each.effect)) for each in player.lasting)
    orbs = [
        Piece(table.kinds[card.kind].code, card_ref(card), turned=number >= player.ready)
        for number, card in enumerate(player.mana)
    ]
    return [
        Zone("reserve", seat, _pieces(table, player.reserve), public=True, note=reserve),
        Zone("hero", seat, _pieces(table, player.hero), public=True, note=promised),
        Zone("landmarks", seat, _pieces(table, player.landmarks), public=True, note=landmarks),
        Zone("mana", seat, orbs, seen_by=(seat,)),
        Zone("hand", seat, _plain(table, player.hand), seen_by=(seat,)),
        Zone("deck", seat, count=len(player.deck)),
        Zone("discard", seat, _plain(table, player.discard), public=True),
    ]


def _plain(table: Table, cards: list[Card]) -> list[Piece]:
    return [Piece(table.kinds[card.kind].code, card_ref(card)) for card in cards]


def _pieces(table: Table, cards: list[Card]) -> list[Piece]:
    return [_piece(table, card) for card in cards]


def _piece(table: Table, card: Card) -> Piece:
    kind = table.kinds[card.kind]
    marks = [status.title() for status in STATUSES if getattr(card, status)]
    if card.completed:
        marks.append("Completed")
    if kind.reverts_to is not None:
        marks.append("Temple")
    if card.zone == "hero":
        held = (
            each for each in table.state.markers if (each.region, each.seat) == (NOWHERE, card.seat)
        )
        marks += map(_marker_name, held)
    if card.boosts:
        marks.append(str(Many(card.boosts, "boost")))
    if card.counters:
        marks.append(f"{card.counters} {card.counter}")
    if card.zone in IN_PLAY:
        marks += [
            keyword.title()
            for keyword in _KEYWORDS
            if kind.is_character and rules_on(table, keyword, card)
        ]
        if tough := toughness(table, card):
            marks.append(f"Tough {tough}")
    now = statistics(table, card) if kind.is_character else kind.statistics
    return Piece(
        card=kind.code,
        ref=card_ref(card),
        stats=dict(zip(TERRAINS, now, strict=True)) if now != kind.statistics else {},
        marks=tuple(marks),
        turned=card.exhausted,
        owner=card.seat if card.zone == "limbo" else None,
    )
