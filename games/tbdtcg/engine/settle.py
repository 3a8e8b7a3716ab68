"""Cards that change zone, and the one point at which discards and defeats are settled."""

from games.engine.base import Result
from games.engine.events import Flow, Step
from games.tbdtcg.definitions import Aura
from games.tbdtcg.engine import capital
from games.tbdtcg.engine.asking import Listed, named
from games.tbdtcg.engine.state import Cards, Player, State, Unit


class GameOver(Exception):
    """Ends the flow that is running, however deep, after the step that announces the result."""


def draw(player: Player, number: int) -> list[str]:
    drawn = [player.deck.pop() for _ in range(min(number, len(player.deck)))]
    player.hand += drawn
    return drawn


def decktrim(player: Player, number: int) -> int:
    trimmed = [player.deck.pop() for _ in range(min(number, len(player.deck)))]
    player.discard += trimmed
    return len(trimmed)


def card_names(cards: Cards, codes: list[str]) -> Listed:
    return Listed([(cards[code].name,) for code in codes])


def refresh(player: Player, cards: Cards) -> None:
    """Works out each unit's printed strength plus its bonuses."""
    auras: list[tuple[Unit, Aura]] = []
    for unit in player.units:
        card = cards[unit.code]
        unit.full = card.strength
        if card.aura:
            auras.append((unit, card.aura))
        for aligned in unit.aligned:
            card = cards[aligned.code]
            unit.full += card.bonus
            if card.aura:
                auras.append((unit, card.aura))
    for source, aura in auras:
        for unit in _reached(player, source, aura):
            unit.full += aura.amount


def _reached(player: Player, source: Unit, aura: Aura) -> list[Unit]:
    if aura.to == "institutions":
        return player.institutions
    if aura.to == "agents":
        return player.all_agents
    row = player.agents
    if aura.to == "pawns":
        return [unit for unit in row if unit.type == "pawn"]
    if source not in row:
        return []
    place = row.index(source)
    return row[max(0, place - 1) : place] + row[place + 1 : place + 2]


def discard_spent(player: Player, cards: Cards) -> list[Unit]:
    """Discards the Agents and Institutions at 0, with their aligned cards."""
    spent = [unit for unit in player.units[1:] if not unit.strength]
    for unit in spent:
        for zone in (player.leader_zone, player.agents, player.institutions):
            if unit in zone:
                zone.remove(unit)
        player.discard += unit.codes
    if spent:
        refresh(player, cards)
    return spent


def settle(state: State, cards: Cards) -> Flow:
    """Each pass discards a card, so losing one bonus after another can't loop."""
    players = state.clockwise(state.active)
    for player in players:
        while spent := discard_spent(player, cards):
            text = "{who} discards {0}, with no strength left."
            aligned = [each.code for unit in spent for each in unit.aligned]
            if aligned:
                text = "{who} discards {0}, with no strength left, and the aligned {1}."
            args = (named(cards, spent), card_names(cards, aligned))
            yield Step("card.strength", player.seat, text, args)
    if losers := [each for each in players if not each.deck or not each.leader.strength]:
        yield from _eliminate(state, players, losers)


def _eliminate(state: State, players: list[Player], losers: list[Player]) -> Flow:
    left = [player for player in players if player not in losers]
    causes = set()
    for player in losers:
        if player.leader.strength:
            causes.add("A deck ran out.")
            yield Step("win.empty-deck", player.seat, "{who} has an empty deck, and loses.")
        else:
            causes.add("A Leader ran out of Legitimacy.")
            yield Step("win.legitimacy", player.seat, "{who} has no Legitimacy left, and loses.")
    if len(left) > 1:
        for player in losers:
            returned = _leave(state, player)
            text = "{who}'s cards leave the game, and {0} Capital returns to the Pool."
            yield Step("game.players", player.seat, text, (returned,))
        return
    if left:
        state.result = Result((left[0].seat,), " ".join(sorted(causes)))
        yield Step("win.objective", left[0].seat, "{who} is the last player left, and wins.")
    else:
        state.result = Result((), "The last players lost at the same moment.")
        yield Step("win.objective", None, "Nobody is left, so the game is a draw.")
    raise GameOver


def _leave(state: State, player: Player) -> int:
    player.out = True
    player.removed = player.hand + player.deck + player.discard
    for unit in player.units:
        player.removed += unit.codes
    player.removed += [event.code for event in state.stack if event.seat == player.seat]
    state.stack[:] = [event for event in state.stack if event.seat != player.seat]
    player.hand, player.deck, player.discard = [], [], []
    player.leader_zone, player.agents, player.institutions = [], [], []
    return capital.pay(state, player, player.reserve)
