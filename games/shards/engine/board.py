"""The table as the site draws it."""

from collections.abc import Iterator, Sequence

from games.engine.board import Board, Cell, Counter, Layout, Piece, Score, Zone
from games.shards.definitions import MAX_MASTERY, UNLIMITED
from games.shards.engine import queries
from games.shards.engine.state import Cards, Player, State

LAYOUT = Layout(
    table=(
        (
            Cell("nemesis", "Nemesis", "names"),
            Cell("nemesis-play", "Nemesis's Play Zone", size="small"),
            Cell("nemesis-banished", "Nemesis's Banish pile", "pile", icon="close"),
            Cell("boss", "Boss", size="small"),
            Cell("fate", "Fate Deck", "pile", icon="moon"),
            Cell("fate-discard", "Fate discard pile", "pile", icon="discard"),
            Cell("ingeminex", "Ingeminex", size="small", icon="skull"),
        ),
        (Cell("revealed", "Revealed"),),
        (
            Cell("center", "Center Deck", "pile", icon="cards"),
            Cell("row", "Center Row", size="large"),
        ),
        (
            Cell("destiny-deck", "Destinies", "pile", icon="compass"),
            Cell("destiny-row", "Destiny Row", size="small"),
        ),
        (Cell("draft", "Draft"),),
    ),
    seat=(
        (
            Cell("master", "Shard Master", "names"),
            Cell("threats", "Fate cards in play", size="small", icon="skull"),
            Cell("destinies", "Destiny", size="small", icon="compass"),
            Cell("champions", "Champions", size="small", icon="shield"),
            Cell("play", "Played this turn", size="small", icon="play"),
        ),
        (
            Cell("relics", "Relics", "names", icon="crystal"),
            Cell("offer", "Destinies set aside", "names", icon="compass"),
            Cell("summons", "Shadow Champions to summon"),
        ),
        (
            Cell("hand", "Hand", icon="hand"),
            Cell("deck", "Deck", "pile", icon="cards"),
            Cell("discard", "Discard pile", "pile", icon="discard"),
            Cell("banished", "Banish pile", "pile", icon="close"),
        ),
    ),
    score=(
        Score("health"),
        Score("mastery"),
        Score("boss-health", "Boss"),
        Score("boss-mastery", "Boss"),
        Score("nemesis-health", "Nemesis"),
        Score("nemesis-mastery", "Nemesis"),
    ),
)


def ref(zone: str, code: str, seat: int | None = None) -> str:
    """Copies in one zone are alike, so they share a ref, and none can be traced by it."""
    return f"{zone}{'' if seat is None else seat}-{code}"


def draw_board(state: State, cards: Cards) -> Board:
    seats = state.players[: cards.rules.seats]
    return Board(
        zones=[
            *_table(state, cards),
            *(zone for player in seats for zone in _seat(cards, player)),
        ],
        counters=list(_counters(state, cards)),
        titles=[_title(state, cards, player) for player in seats],
    )


def _pieces(zone: str, codes: Sequence[str], seat: int | None = None) -> list[Piece]:
    return [Piece(code, ref(zone, code, seat)) for code in codes]


def _open(zone: str, codes: Sequence[str], seat: int | None = None) -> Zone:
    return Zone(zone, seat, _pieces(zone, codes, seat), public=True)


def _table(state: State, cards: Cards) -> Iterator[Zone]:
    rules, foe = cards.rules, state.foe
    yield Zone("center", count=len(state.center))
    row = [Piece(code, ref("row", code)) if code else Piece(label="Empty") for code in state.row]
    yield Zone("row", pieces=row, public=True)
    if state.ingeminex or "horizon" in rules.sets:
        area = _open("ingeminex", state.ingeminex)
        for piece in area.pieces:
            piece.marks = ("Attacks this turn",) if piece.card in state.looming else ()
        yield area
    if state.revealed:
        yield _open("revealed", state.revealed)
    if state.draft:
        yield _open("draft", state.draft)
    if rules.destiny_row:
        yield Zone("destiny-deck", count=len(state.destiny_deck))
        yield _open("destiny-row", state.destiny_row)
    if rules.solo:
        yield _open("nemesis", [foe.master] if foe.master else [])
        in_play = _standing(cards, foe, "champions", foe.champions) + _pieces("nemesis", foe.hired)
        yield Zone("nemesis-play", pieces=in_play, public=True)
        yield _open("nemesis-banished", foe.banished)
    if rules.boss:
        boss = Piece(foe.master, ref("boss", foe.master), stats={"health": foe.health})
        yield Zone("boss", pieces=[boss], public=True)
        yield Zone("fate", count=len(state.fate))
        yield _open("fate-discard", state.fate_discard)


def _seat(cards: Cards, player: Player) -> Iterator[Zone]:
    rules, seat = cards.rules, player.seat
    master = _open("master", [player.master] if player.master else [], seat)
    for piece in master.pieces:
        piece.marks = ("Eliminated",) if player.out else ("Focused",) if player.focused else ()
    yield master
    yield Zone("deck", seat, count=len(player.deck))
    yield Zone("hand", seat, _hand(cards, player), seen_by=(seat,))
    yield _open("discard", player.discard, seat)
    yield _open("banished", player.banished, seat)
    champions = _standing(cards, player, "champions", player.champions)
    yield Zone("champions", seat, champions, public=True)
    played = _open("play", player.allies + player.hired, seat)
    for piece in played.pieces[len(player.allies) :]:
        piece.marks = ("Fast-Played",)
    played.note = "Unlimited Power" if player.power >= UNLIMITED else ""
    yield played
    if player.relics:
        relics, public = _pieces("relics", player.relics, seat), rules.relic_deal != "mystery"
        yield Zone("relics", seat, relics, public=public, seen_by=(seat,))
    if rules.destinies:
        dormant = [
            Piece(c, ref("destinies", c, seat), marks=("Not active",)) for c in player.dormant
        ]
        active = _standing(cards, player, "destinies", player.destinies)
        yield Zone("destinies", seat, active + dormant, public=True)
    if player.offer:
        yield Zone("offer", seat, _pieces("offer", player.offer, seat), seen_by=(seat,))
    if player.summons:
        yield _open("summons", player.summons, seat)
    if rules.boss:
        yield _open("threats", player.shadows + player.ongoing, seat)


def _hand(cards: Cards, player: Player) -> list[Piece]:
    pieces = _pieces("hand", player.hand, player.seat)
    for piece in pieces:
        card = cards.defs[piece.card]
        if (shield := queries.shield_in_hand(cards, player, card)) != card.shield:
            piece.stats = {"shield": shield}
    return pieces


def _standing(cards: Cards, owner: Player, zone: str, codes: Sequence[str]) -> list[Piece]:
    pieces, ready = _pieces(zone, codes, owner.seat), owner.ready[:]
    for piece in reversed(pieces):
        card = cards.defs[piece.card]
        piece.turned = card.code not in ready
        if not piece.turned:
            ready.remove(card.code)
        if (
            card.is_champion
            and (health := queries.champion_health(cards, owner, card)) != card.health
        ):
            piece.stats["health"] = health
        if shield := queries.shield_in_play(cards, owner, card):
            piece.stats["shield"] = shield
    return pieces


def _counters(state: State, cards: Cards) -> Iterator[Counter]:
    """Unlimited Power has no counter: the Play Zone's note tells of it."""
    rules, foe = cards.rules, state.foe
    if rules.solo or rules.boss:
        key, name = ("boss", "Boss") if rules.boss else ("nemesis", "Nemesis")
        yield Counter(f"{key}-health", f"{name} Health", foe.health, None, foe.max_health, "heart")
        yield Counter(f"{key}-mastery", f"{name} Mastery", foe.mastery, None, MAX_MASTERY, "star")
        key, name = ("pooled", "Pooled") if rules.boss else (key, name)
        if (power := queries.power_at_hand(state, foe)) < UNLIMITED:
            yield Counter(f"{key}-power", f"{name} Power", power, icon="bolt")
    for seat, player in enumerate(state.players[: rules.seats]):
        yield Counter("health", "Health", player.health, seat, player.max_health, "heart")
        yield Counter("mastery", "Mastery", player.mastery, seat, MAX_MASTERY, "star")
        yield Counter("gems", "Gems", player.gems, seat, icon="gem")
        if player.power < UNLIMITED:
            yield Counter("power", "Power", player.power, seat, icon="bolt")


def _title(state: State, cards: Cards, player: Player) -> str:
    """The role comes before the name, as a narrow seat cuts off the end."""
    parts = ["Eliminated"] if player.out else []
    if cards.rules.teams:
        parts.append(f"Team {'AB'[player.seat % 2]}")
    if cards.rules.mode == "alliance":
        parts.append("Enemy of {} and {}".format(*sorted(s + 1 for s in player.rivals)))
    if cards.rules.boss and player.seat == state.first and player.master:
        parts.append("Team Leader")
    if player.master:
        parts.append(cards.defs[player.master].name)
    return ", ".join(parts)
