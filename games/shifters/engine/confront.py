"""Step 4: Confrontations."""

from games.engine.events import Asking, Choice, Flow, Many, Step, Who, ask
from games.shifters.definitions import Contest
from games.shifters.engine.deploy import particles
from games.shifters.engine.effects import settle, show
from games.shifters.engine.ongoing import Game, may
from games.shifters.engine.state import Play, Unit

RULE = "turn.confront"


def confront(game: Game, seat: int) -> Asking[bool]:
    """One Confrontation. Says whether the player may want another."""
    side = game.sides[seat]
    playable = {
        card.code: card.contest
        for card in map(game.cards.__getitem__, game.in_hand(seat, "confrontation"))
        if card.contest and card.cost <= side.particles and game.targets(seat, card.contest)
    }
    prompt, options = "Play a Confrontation? You have {0}.", [("confront", c) for c in playable]
    hand, purse = game.secrets[seat].hand, particles(side.particles)
    while option := (
        yield from game.may_from(hand, RULE, seat, "confront", prompt, options, purse)
    ):
        card, contest = game.cards[option[1]], playable[option[1]]
        targets = [("target", card.code, unit.id) for unit in game.targets(seat, contest)]
        aim = "Choose the target of {0}."
        if option := (yield from may(RULE, seat, "target", aim, targets, card.name)):
            yield from _play(game, seat, card.code, contest, option[2])
            return True
    if not game.state.acted:
        yield Step(RULE, seat, "{who} confronts nobody.")
    return False


def _play(game: Game, seat: int, code: str, contest: Contest, target: int) -> Flow:
    card, side = game.cards[code], game.sides[seat]
    other, unit = game.find(target)
    game.secrets[seat].hand.remove(code)
    side.particles -= card.cost
    game.state.acted = True
    play = Play(seat, code, target, other)
    text = "{who} pays {0} to play {1} against {2}'s {3} at {4}."
    args = (particles(card.cost), card.name, Who(other), game.name(unit.code))
    step = Step(RULE, seat, text, (*args, game.top(unit.at).name))
    yield from show(game, play, "confrontation", step)
    if not play.cancelled and not game.sides[other].out:
        attack, defence = game.odds(seat, contest, target)
        defence += play.defence
        text = "{who}'s {0} is {1} against {2}'s {3}, so {4} {5}."
        verdict = "succeeds" if attack > defence else "fails"
        totals = (contest.attribute.title(), attack, Who(other), defence)
        yield Step(RULE, seat, text, (*totals, card.name, verdict))
        if attack > defence:
            yield from _OUTCOMES[contest.outcome](game, seat, other, unit)
    if (yield from settle(game, play)):
        game.discard(seat, code)
        yield Step("zone.discard", seat, "{who} discards the used {0}.", (card.name,))


def _eliminate(game: Game, seat: int, other: int, unit: Unit) -> Flow:
    game.sides[other].support.remove(unit)
    game.discard(other, unit.code)
    text = "{0} is eliminated, and goes to {1}'s Discard pile."
    yield Step("confront.eliminate", seat, text, (game.name(unit.code), Who(other)))


def _send(game: Game, seat: int, other: int, unit: Unit) -> Flow:
    name = game.name(unit.code)
    options = [("send", unit.id, site) for site in game.sites if site != unit.at]
    choice = Choice("confront.send", seat, "send", "Where is {0} sent?", options, (name,))
    option = yield from ask(choice)
    game.place(other, unit, option[2])
    site = game.top(unit.at)
    args = (Who(other), name, site.name, site.era, site.region)
    yield Step("confront.send", seat, "{who} sends {0}'s {1} to {2} ({3}, {4}).", args)


def _unmark(game: Game, seat: int, other: int, unit: Unit) -> Flow:
    here = [key for key, markers in game.secrets[other].markers.items() if markers.at == unit.at]
    codes = game.collect_markers(other, here)
    text = "{who} takes {0} at {1} into hand."
    args = (Many(len(codes), "marker"), game.top(unit.at).name, game.warnings(*codes))
    yield Step(RULE, other, text, args, text + "{2}")


_OUTCOMES = {"eliminate": _eliminate, "send": _send, "unmark": _unmark}
