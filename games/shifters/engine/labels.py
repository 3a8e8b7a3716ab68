"""How each option reads, and which card a player taps to take it."""

from games.engine.board import zone_ref
from games.engine.events import Choice, Label, Many, Option
from games.shifters.definitions import Card
from games.shifters.engine.board import card_ref, hand_ref, site_ref
from games.shifters.engine.ongoing import Game
from games.shifters.engine.state import Unit
from games.shifters.objectives import within_reach
from games.shifters.wording import objective_text, task_text

_DECLINE = {
    "mulligan": "Keep this hand",
    "mark": "Done placing markers",
    "shift": "Deploy no Shift",
    "location": "Deploy no Location",
    "alter": "Alter nothing",
    "support": "Done deploying",
    "mover": "Done moving",
    "destination": "Stay there",
    "party": "Leave the rest behind",
    "confront": "Done confronting",
    "target": "Keep the card",
    "react": "Don't react",
    "reveal": "Done revealing",
    "resolve": "Leave it",
    "restore": "Restore nothing",
    "find": "Take nothing",
}
_FROM_HAND = {
    "deploy": "Deploy {name}",
    "discard": "Discard {name}",
    "bury": "Put {name} under the deck",
    "react": "Play {name}",
    "confront": "Play {name} for {price}",
}


def label(game: Game, choice: Choice, option: Option) -> Label:
    seat = choice.seat
    match option:
        case ("pass",):
            return Label(_DECLINE[choice.kind])
        case ("redraw",):
            return Label("Take a new hand")
        case ("everyone",):
            return Label("Bring everyone")
        case ("start" | "find", code):
            card = game.cards[code]
            deck = (game.cards[each] for each in game.secrets[seat].decklist)
            hopeless = card.objective and not within_reach(card, deck)
            warning = " (your deck lacks the Shifts)" if hopeless else ""
            return Label(_introduce(card) + warning, card=code)
        case ("draw", paid):
            last = paid + 1 >= len(game.secrets[seat].deck)
            return Label(f"Draw {Many(paid + 1, 'card')}{' and run out of time' * last}")
        case (verb, code) if verb in _FROM_HAND:
            card = game.cards[code]
            text = _FROM_HAND[verb].format(name=card.name, price=card.price)
            return Label(text, hand_ref(seat, code), _homes(seat, verb, card))
        case ("alter", code):
            card = game.cards[code]
            text = f"Alter {game.top(card.alters).name} into {card.name} for {card.cost}"
            return Label(text, hand_ref(seat, code), (site_ref(card.alters),))
        case ("support", code, site):
            card = game.cards[code]
            text = f"Deploy {card.name} at {game.top(site).name} for {card.price}"
            return Label(text, hand_ref(seat, code), (site_ref(site),))
        case ("restore", site):
            return Label(f"Restore {game.top(site).name} to {game.name(site)}", site_ref(site))
        case ("mark", task_id, site):
            return Label(_mark(game, seat, task_id, site), card_ref(task_id), (site_ref(site),))
        case ("reveal" | "resolve" as verb, task_id):
            code, _ = game.tasks(seat)[task_id]
            return Label(f"{verb.title()} {game.name(code)}", card_ref(task_id))
        case ("mover", unit_id):
            unit = game.find(unit_id)[1]
            sites = tuple(map(site_ref, game.destinations(seat, unit)))
            return Label(f"Move {_placed(game, unit)}", card_ref(unit_id), sites)
        case ("bring", unit_id):
            return Label(f"Bring {game.name(game.find(unit_id)[1].code)}", card_ref(unit_id))
        case ("go" | "send" as verb, unit_id, site):
            if verb == "go":
                verb = "move" if game.same_era(game.find(unit_id)[1].at, site) else "shift"
            return Label(f"{verb.title()} to {_introduce(game.top(site))}", site_ref(site))
        case ("target", code, unit_id) if contest := game.cards[code].contest:
            other, unit = game.find(unit_id)
            attack, defence = game.odds(seat, contest, unit_id)
            totals = f"your {contest.attribute.title()} {attack} against {defence}"
            return Label(f"{{seat{other}}}'s {_placed(game, unit)}: {totals}", card_ref(unit_id))
    raise ValueError(f"No label for {option}")


def _homes(seat: int, verb: str, card: Card) -> tuple[str, ...]:
    if verb == "deploy" and card.type == "shift":
        return (zone_ref("shifts", seat),)
    return (zone_ref("discard", seat),) if verb == "discard" else ()


def _introduce(card: Card) -> str:
    """A card's name and what matters in choosing it, for one that may be out of sight."""
    if card.objective:
        return f"{card.name}: complete {objective_text(card.objective)}"
    if card.type == "shift":
        task = f": {task_text(card.task)}" if card.task else ""
        return f"{card.name} ({Many(card.particles, 'Time Particle')}){task}"
    return f"{card.name} ({card.era}, {card.region})"


def _placed(game: Game, unit: Unit) -> str:
    return f"{game.name(unit.code)} at {game.top(unit.at).name}"


def _mark(game: Game, seat: int, task_id: int, site: str) -> str:
    code, task = game.tasks(seat)[task_id]
    text = f"Mark {game.name(code)} at {game.top(site).name}"
    if game.markers_placed(seat, site) >= len(game.secrets[seat].deck):
        return f"{text} and run out of time"
    return f"{text} (it has {game.marker_count(seat, task_id)} of {task.turns})"
