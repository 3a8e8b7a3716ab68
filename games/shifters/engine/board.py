"""The table as it is drawn: a shared map, and each player's cards."""

from collections.abc import Iterator

from games.engine.board import Board, Cell, Counter, Layout, Piece, Score, Total, Zone
from games.engine.events import Many
from games.shifters.definitions import ATTRIBUTES, ERAS, REGIONS
from games.shifters.engine.ongoing import Game
from games.shifters.engine.state import Shift, Site, Unit

LAYOUT = Layout(
    table=(
        (Cell("map", "Map of eras by regions", "grid"),),
        (Cell("playing", "Being played", size="small"),),
    ),
    seat=(
        (
            Cell("shifter", "Shifter", size="small", icon="hourglass"),
            Cell("support", "Support", size="small", icon="users"),
            Cell("shifts", "Concealed Shifts", size="small", icon="lock"),
        ),
        (Cell("completed", "Completion Area", "pile", icon="check"),),
        (
            Cell("hand", "Hand", size="large", icon="hand"),
            Cell("deck", "Time Deck", "pile", icon="cards"),
            Cell("discard", "Discard pile", "pile", icon="discard"),
        ),
    ),
    score=tuple(Score(key, with_limit=True) for key in ("different", "of_kind", "eras", "worth")),
)
_ICONS = {"knowledge": "book", "honor": "shield", "stealth": "eye"}


def hand_ref(seat: int, code: str) -> str:
    return f"hand-{seat}-{code}"


def site_ref(code: str) -> str:
    return f"site-{code}"


def card_ref(card_id: int) -> str:
    """For a card that was numbered as it was deployed."""
    return f"card-{card_id}"


def draw_board(game: Game) -> Board:
    zones, counters = list(_map(game)), list[Counter]()
    if game.world.plays:
        shown = [
            Piece(play.code, owner=play.seat, marks=("Cancelled",) if play.cancelled else ())
            for play in game.world.plays
        ]
        zones.append(Zone("playing", pieces=shown, public=True))
    for seat in range(len(game.sides)):
        zones += _zones(game, seat)
        counters += _counters(game, seat)
    titles = [f"{side.title} (out of time)" if side.out else side.title for side in game.sides]
    return Board(zones, counters, titles)


def _in_order(found: set[str], order: tuple[str, ...]) -> list[str]:
    return [name for name in order if name in found] + sorted(found.difference(order))


def _map(game: Game) -> Iterator[Zone]:
    """Every square of the eras and regions in play, the empty ones too."""
    squares: dict[tuple[str, str], list[Piece]] = {}
    for code, site in game.sites.items():
        card = game.cards[code]
        squares.setdefault((card.era, card.region), []).append(_site(game, site))
    for era in _in_order({era for era, _ in squares}, ERAS):
        for region in _in_order({region for _, region in squares}, REGIONS):
            place = (era, region)
            yield Zone("map", pieces=squares.get(place, []), public=True, place=place)


def _site(game: Game, site: Site) -> Piece:
    """The top card, with the cards under it, a pawn for each card there, and the markers."""
    stack = [(each.code, each.seat) for each in reversed(site.alterations)]
    (code, owner), *under = stack + [(site.code, seat) for seat in site.players]
    attached = [Piece(below, owner=seat) for below, seat in under]
    for seat in range(len(game.sides)):
        attached += [_pawn(game, seat, unit) for unit in game.crew(seat, site.code)]
        attached += _markers(game, seat, site.code)
    marks = ("Altered",) if site.alterations else ("Shared",) if under else ()
    return Piece(code, site_ref(site.code), marks=marks, owner=owner, attached=tuple(attached))


def _pawn(game: Game, seat: int, unit: Unit) -> Piece:
    icon = "gem" if game.is_object(unit) else "user"
    if unit is game.sides[seat].shifter:
        icon = "hourglass"
    return Piece(ref=card_ref(unit.id), label=game.name(unit.code), icons=(icon,), owner=seat)


def _markers(game: Game, seat: int, site: str) -> list[Piece]:
    """One heap for all of a player's Shifts, so that it doesn't tell which is being worked on."""
    objects = {unit.id for unit in game.sides[seat].support}
    count = sum(
        len(markers.cards)
        for task_id, markers in game.secrets[seat].markers.items()
        if markers.at == site and task_id not in objects
    )
    return [Piece(label=str(Many(count, "marker")), icons=("clock",), owner=seat)] if count else []


def _zones(game: Game, seat: int) -> list[Zone]:
    side, secrets = game.sides[seat], game.secrets[seat]
    hand = [Piece(code, hand_ref(seat, code)) for code in secrets.hand]
    shifts = [_shift(game, seat, shift) for shift in secrets.shifts]
    return [
        _shifter(game, seat),
        Zone("support", seat, [_unit(game, seat, unit) for unit in side.support], public=True),
        Zone("shifts", seat, shifts, public=True),
        Zone("completed", seat, [Piece(code) for code in side.completed], public=True),
        Zone("hand", seat, hand, seen_by=(seat,)),
        Zone("deck", seat, count=len(secrets.deck)),
        Zone("discard", seat, [Piece(code) for code in side.discard], public=True),
    ]


def _shifter(game: Game, seat: int) -> Zone:
    unit = game.sides[seat].shifter
    if unit is None:
        return Zone("shifter", seat, public=True)
    piece, card, crew = _unit(game, seat, unit), game.cards[unit.code], game.crew(seat, unit.at)
    completed = [game.cards[code].boost for code in game.sides[seat].completed]
    stats = {
        name: getattr(card, name) + sum(getattr(boost, name) for boost in completed)
        for name in ATTRIBUTES
    }
    stats["shifting"] = game.shifting_ability(seat)
    piece.stats = {name: value for name, value in stats.items() if value != getattr(card, name)}
    totals = tuple(
        Total(name.title(), _ICONS[name], game.total(seat, unit.at, name, crew))
        for name in ATTRIBUTES
    )
    note = "Totals here: " + ", ".join(f"{total.name} {total.value}" for total in totals)
    return Zone("shifter", seat, [piece], public=True, note=note, totals=totals)


def _unit(game: Game, seat: int, unit: Unit) -> Piece:
    marks = [f"At {game.top(unit.at).name}"]
    if unit.walked:
        marks.append("Moved")
    if unit.jumps:
        marks.append("Shifted" if unit.jumps == 1 else f"Shifted {unit.jumps} times")
    if count := game.marker_count(seat, unit.id):
        marks.append(str(Many(count, "marker")))
    if game.world.trip and unit.id in game.world.trip.party:
        marks.append("Leaving")
    if any(play.target == unit.id for play in game.world.plays):
        marks.append("Target")
    return Piece(unit.code, card_ref(unit.id), marks=tuple(marks))


def _shift(game: Game, seat: int, shift: Shift) -> Piece:
    """Opponents see the mark. The label, like the card, is its owner's secret."""
    card = game.cards[shift.code]
    label = ""
    if card.task and card.task.turns:
        label = f"{game.marker_count(seat, shift.id)} of {Many(card.task.turns, 'marker')}"
    marks = (str(Many(card.particles, "Time Particle")),)
    return Piece(card.code, card_ref(shift.id), label, marks=marks, face_down=True, seen_by=(seat,))


def _counters(game: Game, seat: int) -> Iterator[Counter]:
    side = game.sides[seat]
    yield Counter("particles", "Time Particles", side.particles, seat, icon="bolt")
    if side.shifter:
        for part in game.objective(seat):
            name = f"Objective: {part.name}"
            yield Counter(part.key, name, min(part.have, part.need), seat, part.need, "flag")
