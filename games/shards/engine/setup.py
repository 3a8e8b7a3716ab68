"""Set-up, with the variants that change it."""

from collections.abc import Sequence

from games.engine.events import Asking, Choice, Flow, Many, Option, Step, Together
from games.shards.definitions import HAND_SIZE, MAX_HEALTH, RECRUITABLE, Card, of_type
from games.shards.engine import moves
from games.shards.engine.phases import begin_turn
from games.shards.engine.speech import Names, ask, pick, say
from games.shards.engine.state import BOSS, ROW_SIZE, Cards, Player, State

DESTINIES_DEALT, RELICS_EACH = 3, 2
_RAISES = range(1, 11)
_SETS = ("base", "relics", "shadow", "horizon")


def set_up(state: State, cards: Cards) -> Flow:
    rules = cards.rules
    yield from _first_player(state, cards)
    yield from _shard_masters(state, cards)
    yield from _trackers(state, cards)
    if rules.eleventh:
        yield from _eleventh_card(state, cards)
    for player in state.in_turn_order():
        state.rng.shuffle(player.deck)
        yield from moves.draw(state, cards, player, HAND_SIZE, "setup.starting-deck")
    yield _center_row(state, cards)
    if rules.relics:
        yield from _relics(state, cards)
    if rules.destinies:
        yield from _destinies(state, cards)
    if rules.shadow_champions:
        shadows = [card.code for card in of_type("shadow")]
        state.rng.shuffle(shadows)
        yield from _draft(state, cards, shadows[: 2 * rules.seats], "variant.shadow-champions")
    if rules.boss:
        state.rng.shuffle(state.fate)
        text = "{who} has {0} Health, and a shuffled Fate Deck of {1} cards."
        yield say(state.foe, "coop.fate-deck", text, state.foe.health, len(state.fate))
    state.round = 1
    if rules.boss:
        state.phase = BOSS
    else:
        yield begin_turn(state, state.players[state.first])


def default_eleventh(master: Card) -> str:
    allies = [card for card in of_type("ally") if card.faction == master.faction]
    return min(allies, key=lambda card: (card.cost, _SETS.index(card.set))).code


def _first_player(state: State, cards: Cards) -> Flow:
    rules = cards.rules
    state.first = state.rng.below(rules.seats) if rules.first is None else rules.first
    if rules.auction:
        yield from _auction(state)
    state.active = state.first
    first = state.players[state.first]
    if rules.boss:
        yield say(first, "coop.team-leader", "{who} is the Team Leader.")
    else:
        yield say(first, "setup.first-player", "{who} goes first.")


def _auction(state: State) -> Flow:
    rule, bidders = "variant.health-auction", list(state.in_turn_order())
    bid, leader = 0, None
    while bidders and bidders[0] is not leader:
        player = bidders.pop(0)
        bids = [("bid", bid + more) for more in _RAISES if bid + more < MAX_HEALTH]
        prompt = "The bid to go first stands at {0} Health. Raise it?"
        if option := (yield from ask(player, rule, prompt, bids, bid, optional=True)):
            bid, leader = option[1], player
            bidders.append(player)
            yield say(player, rule, "{who} bids {0} Health.", bid)
        else:
            yield say(player, rule, "{who} drops out of the auction.")
    if leader:
        state.first = leader.seat
        leader.health -= bid
        text = "{who} wins the auction and pays {0} Health, leaving {1}."
        yield say(leader, rule, text, bid, leader.health)


def _shard_masters(state: State, cards: Cards) -> Flow:
    rule, free = "setup.shard-masters", list[str]()
    for player in (*state.in_turn_order(), *([state.foe] if cards.rules.solo else ())):
        free = free or [card.code for card in of_type("master")]
        if cards.rules.choose_masters:
            player.master = yield from pick(player, rule, "Choose a Shard Master.", "master", free)
        else:
            player.master = state.rng.pick(
                _fit_rivals(state, cards, free) if player.title else free
            )
        free.remove(player.master)
        master = cards.defs[player.master]
        text = "The Nemesis is {0}, of {1}." if player.title else "{who} plays as {0}, of {1}."
        yield say(player, rule, text, master.name, master.faction.title())
        if player.title:
            player.title = f"Nemesis {master.name}"


def _fit_rivals(state: State, cards: Cards, masters: list[str]) -> list[str]:
    """A Nemesis whose faction has no card in the Center Deck would gain little Mastery."""
    factions = {cards.defs[code].faction for code in state.center}
    return [code for code in masters if cards.defs[code].faction in factions] or masters


def _trackers(state: State, cards: Cards) -> Flow:
    rules = cards.rules
    order = [*state.in_turn_order(), *([state.foe] if rules.solo else ())]
    for place, player in enumerate(order):
        usual = 0 if rules.teams or rules.boss else place
        player.mastery = rules.nemesis_mastery if player.title else usual
        text = "{who} starts with {0} Health and {1} Mastery."
        yield say(player, "setup.mastery", text, player.health, player.mastery)


def _eleventh_card(state: State, cards: Cards) -> Flow:
    player, rule = state.players[0], "deck.nemesis"
    code = default_eleventh(cards.defs[player.master])
    if cards.rules.eleventh == "choose":
        pool = [cards.defs[each] for each in state.center if cards.defs[each].type in RECRUITABLE]
        factions: list[Option] = [("faction", card.faction) for card in pool]
        faction = yield from ask(player, rule, "Your 11th card: from which faction?", factions)
        codes = [card.code for card in pool if ("faction", card.faction) == faction]
        code = yield from pick(player, rule, "Choose your 11th card.", "eleventh", codes)
    if code in state.center:
        state.center.remove(code)
    player.deck.append(code)
    yield say(player, rule, "{who} adds {0} as an 11th card.", cards.defs[code].name)


def _center_row(state: State, cards: Cards) -> Step:
    center, passed_over = state.center, list[str]()
    state.rng.shuffle(center)
    while center and len(state.row) < ROW_SIZE:
        code = center.pop()
        (passed_over if cards.defs[code].type == "ingeminex" else state.row).append(code)
    if passed_over:
        center += passed_over
        state.rng.shuffle(center)
    text = "The Center Row is {0}. The Center Deck holds {1}."
    args = (Names(cards, state.row), Many(len(center), "card"))
    return Step("setup.center-row", None, text, args)


def _relics(state: State, cards: Cards) -> Flow:
    players, deal = state.in_turn_order(), cards.rules.relic_deal

    def own(player: Player) -> list[str]:
        name = cards.defs[player.master].name
        return [card.code for card in of_type("relic") if card.master == name]

    if deal == "own":
        for player in players:
            player.relics = own(player)
            text = "{who} sets aside the Relics {0}."
            yield say(player, "relic.setup", text, Names(cards, player.relics))
        return
    relics = [card.code for card in of_type("relic")]
    if len(players) > len(of_type("master")):
        relics += own(players[-1])
    if deal == "draft":
        yield from _draft(state, cards, relics, "variant.relic-draft")
        return
    state.rng.shuffle(relics)
    for player in players:
        player.relics = [relics.pop() for _ in range(RELICS_EACH)]
        yield Step(
            "variant.mystery-relics",
            player.seat,
            "{who} is dealt two Relics at random.",
            (Names(cards, player.relics),),
            secret="{who} is dealt the Relics {0}.",
        )


def _draft(state: State, cards: Cards, pool: list[str], rule: str) -> Flow:
    state.draft, order = pool, state.in_turn_order()
    yield Step(rule, None, "{0} are laid out for the draft.", (Many(len(pool), "card"),))
    for player in (*reversed(order), *order):
        code = yield from pick(player, rule, "Draft a card.", "draft", pool)
        card = cards.defs[code]
        pool.remove(code)
        (player.relics if card.type == "relic" else player.summons).append(code)
        yield say(player, rule, "{who} drafts {0}.", card.name)
    state.draft = []


def _destinies(state: State, cards: Cards) -> Flow:
    deck, players = state.destiny_deck, state.in_turn_order()
    state.rng.shuffle(deck)
    if cards.rules.destiny_row:
        state.destiny_row = [deck.pop() for _ in range(cards.rules.destiny_row_size)]
        row = Names(cards, state.destiny_row)
        yield Step("variant.destiny-row", None, "The Destiny Row is {0}.", (row,))
        return
    for player in players:
        player.offer = [deck.pop() for _ in range(DESTINIES_DEALT)]
    yield Step("destiny.setup", None, "Each player is dealt 3 Destinies.")
    kept = yield from _keep_one_each(players)
    for player, (_, code) in zip(players, kept, strict=True):
        player.offer.remove(code)
        player.dormant.append(code)
        yield say(player, "destiny.setup", "{who} keeps the Destiny {0}.", cards.defs[code].name)


def _keep_one_each(players: Sequence[Player]) -> Asking[list[Option]]:
    prompt = "Keep one Destiny. You can activate it from 5 Mastery."
    kept: list[Option] = yield Together(
        [
            Choice(
                "destiny.setup", each.seat, "destiny", prompt, [("destiny", c) for c in each.offer]
            )
            for each in players
        ]
    )
    return kept
