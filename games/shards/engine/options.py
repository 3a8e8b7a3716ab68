"""The actions that a player may take in the Play phase. Simulations spend most time here."""

from games.engine.events import Option
from games.shards.engine import queries
from games.shards.engine.state import Cards, Player, State

PLAY_ALL: Option = ("play-all",)
FOCUS: Option = ("focus",)
END_PLAY: Option = ("end",)
DESTINY_MASTERY, RELIC_MASTERY = 5, 10
SUMMON_MASTERY = {2: 10, 1: 20}  # by how many Shadow Champions still wait


def play_options(state: State, cards: Cards, player: Player) -> list[Option]:
    hand, gems = player.hand, player.gems
    options = [PLAY_ALL] if len(hand) > 1 else []
    listed = []
    for code in hand:
        if code not in listed:
            listed.append(code)
            options.append(("play", code))
    for code in player.ready:
        card, option = cards.defs[code], ("exhaust", code)
        if queries.can_exhaust(state, cards, player, card) and option not in options:
            options.append(option)
    least_price = cards.least_price
    for code in state.row:
        if least_price[code] <= gems and (option := ("recruit", code)) not in options:
            card = cards.defs[code]
            if not card.always or queries.price(cards, player, card) <= gems:
                options.append(option)
                if card.type == "mercenary":
                    options.append(("fast-play", code))
    if gems and not player.focused:
        options.append(FOCUS)
    if state.team:
        options += _battle_options(state, cards, player)
    elif player.power:
        for seat in player.rivals:
            if state.players[seat].champions:
                _add_attacks(options, state, cards, player, state.players[seat])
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
        card, option = cards.defs[code], ("attack", code, owner.seat)
        if card.health > player.power or option in options:
            continue
        if queries.champion_health(cards, owner, card) <= player.power:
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
    if player.summons and player.mastery >= SUMMON_MASTERY[len(player.summons)]:
        options += [("summon", code) for code in player.summons]
    return options
