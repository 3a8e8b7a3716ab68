"""The actions that a player may take in the Play phase. Simulations spend most time here."""

from games.engine.events import Option
from games.shards.engine import queries
from games.shards.engine.lookups import TABLED_GEMS
from games.shards.engine.state import Cards, Player, State

PLAY_ALL: Option = ("play-all",)
FOCUS: Option = ("focus",)
END_PLAY: Option = ("end",)
DESTINY_MASTERY, RELIC_MASTERY = 5, 10


def play_options(state: State, cards: Cards, player: Player) -> list[Option]:
    """In one piece, as each call would add a hundredth to a simulation's time."""
    hand, gems, menu = player.hand, player.gems, cards.menu
    options = [PLAY_ALL] if len(hand) > 1 else []
    if hand:
        listed = []
        for code in hand:
            if code not in listed:
                listed.append(code)
                options.append(("play", code))
    if player.ready:  # cheaper than a loop over nothing
        for code in player.ready:
            if code in menu.free or (
                code in menu.exhausts
                and queries.can_exhaust(state, cards, player, cards.defs[code])
            ):
                option = menu.exhausts[code]
                if option not in options:
                    options.append(option)
    within_reach = menu.within_reach[gems if gems < TABLED_GEMS else TABLED_GEMS]
    if within_reach and not within_reach.isdisjoint(state.row):
        listed = []
        for code in state.row:
            if code in within_reach and code not in listed:
                listed.append(code)
                if code in menu.fixed_price or (
                    queries.price(cards, player, cards.defs[code]) <= gems
                ):
                    options += menu.purchases[code]
    if gems and not player.focused:
        options.append(FOCUS)
    if player.power and not state.team:
        for seat in player.rivals:
            owner = state.players[seat]
            for code in owner.champions:
                if cards.defs[code].health <= player.power:
                    _add_attacks(options, state, cards, player, owner)
                    break
    if menu.extras:
        if state.team:
            options += _battle_options(state, cards, player)
        if state.ingeminex:
            options += _ingeminex_within_reach(state, cards, player)
        if player.relics or player.summons or cards.rules.destinies:
            options += _unlocks(state, cards, player)
    options.append(END_PLAY)
    return options


def _add_attacks(
    options: list[Option], state: State, cards: Cards, player: Player, owner: Player
) -> None:
    for code in queries.open_to_attack(state, cards, owner, player.mastery):
        if queries.champion_health(cards, owner, cards.defs[code]) <= player.power:
            option = ("attack", code, owner.seat)
            if option not in options:
                options.append(option)


def _ingeminex_within_reach(state: State, cards: Cards, player: Player) -> list[Option]:
    power = queries.power_at_hand(state, player)
    return [("slay", c) for c in dict.fromkeys(state.ingeminex) if cards.defs[c].health <= power]


def _battle_options(state: State, cards: Cards, player: Player) -> list[Option]:
    defs, power = cards.defs, queries.power_at_hand(state, player)
    shadows = dict.fromkeys(queries.enemy_champions(state, cards, player))
    return [
        *(("attack", code, seat) for code, seat in shadows if defs[code].health <= power),
        *(("lift", c) for c in dict.fromkeys(player.ongoing) if defs[c].price <= player.gems),
    ]


def _unlocks(state: State, cards: Cards, player: Player) -> list[Option]:
    options: list[Option] = []
    if player.mastery >= DESTINY_MASTERY and not player.destiny_taken:
        options += [("activate", code) for code in player.dormant or state.destiny_row]
        if not options and cards.rules.destiny_row and state.destiny_deck:
            options.append(("activate-top",))
    if player.mastery >= RELIC_MASTERY and not player.relic_taken:
        options += [("claim", code) for code in dict.fromkeys(player.relics)]
    needed = cards.rules.summon_mastery * (1 if len(player.summons) > 1 else 2)
    if player.summons and player.mastery >= needed:
        options += [("summon", code) for code in player.summons]
    return options
