"""What card texts do, and the chance to react that comes before some of them."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from games.engine.events import Asking, Choice, Flow, Many, Step, Who
from games.shifters.definitions import Action, Effect
from games.shifters.engine.ongoing import PASS, Game, may
from games.shifters.engine.state import Play


def show(game: Game, play: Play, action: Action, announcement: Step) -> Flow:
    """Announces a card and lets opponents answer it. Follow it with `settle`.

    Declining makes no step, so the frames are the same whether or not anyone could have answered.
    """
    game.world.plays.append(play)
    yield announcement
    for seat in game.opponents(play.seat):
        if play.against in (None, seat):
            yield from _reactions(game, seat, play, action)


def settle(game: Game, play: Play) -> Asking[bool]:
    """Lifts a shown card for its player to put away, unless it was cancelled."""
    game.world.plays.pop()
    if play.cancelled:
        game.discard(play.seat, play.code)
        text = "{who} discards the cancelled {0}."
        yield Step("reaction.order", play.seat, text, (game.name(play.code),))
    return not play.cancelled


def _reactions(game: Game, seat: int, play: Play, action: Action) -> Flow:
    while not play.cancelled:
        held = game.in_hand(seat, "reaction")
        options = [("react", code) for code in held if game.cards[code].answers == action]
        if not options and not (game.state.always_ask and game.secrets[seat].hand):
            return
        prompt, args = "React to {0}'s {1}?", (Who(play.seat), game.name(play.code))
        option = yield Choice("card.reaction", seat, "react", prompt, [*options, PASS], args)
        if option == PASS:
            return
        card = game.cards[option[1]]
        game.secrets[seat].hand.remove(card.code)
        reaction = Play(seat, card.code)
        text = "{who} answers {0}'s {1} with {2}."
        step = Step("card.reaction", seat, text, (*args, card.name))
        yield from show(game, reaction, "reaction", step)
        if not reaction.cancelled:
            yield from apply(game, seat, card.on_play, card.name, "reaction.order", play)
        if (yield from settle(game, reaction)):
            game.discard(seat, card.code)


class Use(Struct, frozen=True):
    """One effect, as one player uses it."""

    seat: int
    amount: int
    source: str
    rule: str
    answered: Play | None

    def step(self, text: str, *args: object) -> Step:
        """In `text`, the source is {0} and `args` count from {1}."""
        return Step(self.rule, self.seat, "{0}: " + text, (self.source, *args))

    @property
    def play(self) -> Play:
        if self.answered is None:
            raise ValueError(f"{self.source} has an effect that only a Reaction can have.")
        return self.answered


def apply(
    game: Game,
    seat: int,
    effects: Sequence[Effect],
    source: str,
    rule: str,
    answered: Play | None = None,
) -> Flow:
    for effect in effects:
        if not game.sides[seat].out:
            yield from _EFFECTS[effect.do](game, Use(seat, effect.amount, source, rule, answered))


def _draw(game: Game, use: Use) -> Flow:
    yield from game.draw(use.seat, use.amount, use.rule, f"{use.source}: ")


def _gain(game: Game, use: Use) -> Flow:
    side = game.sides[use.seat]
    side.particles += use.amount
    yield use.step(
        "{who} gains {1}, and has {2}.", Many(use.amount, "Time Particle"), side.particles
    )


def _recover(game: Game, use: Use) -> Flow:
    pile = game.sides[use.seat].discard
    codes = [pile.pop() for _ in range(min(use.amount, len(pile)))]
    game.put_under(use.seat, codes)
    if not codes:
        yield use.step("{who} has no discarded card to put under the Time Deck.")
        return
    text = "{who} puts {1} from the Discard pile under the Time Deck, which now holds {2}."
    yield use.step(text, game.names(codes), len(game.secrets[use.seat].deck))


def _mill(game: Game, use: Use, seat: int) -> Flow:
    if codes := game.take(seat, use.amount):
        game.sides[seat].discard += codes
        text = "{1} discards {2} from the top of the Time Deck, leaving {3}."
        yield use.step(text, Who(seat), game.names(codes), len(game.secrets[seat].deck))
        yield from game.check_time(seat)


def _restore(game: Game, use: Use) -> Flow:
    options = [("restore", code) for code, site in game.sites.items() if site.alterations]
    prompt = "{0}: restore an altered Location?"
    option = yield from may("location.restore", use.seat, "restore", prompt, options, use.source)
    if not option:
        yield use.step("{who} restores no Location.")
        return
    site = game.sites[option[1]]
    removed, site.alterations = site.alterations, []
    for alteration in removed:
        game.discard(alteration.seat, alteration.code)
    args = (use.source, game.name(site.code), game.names(each.code for each in removed))
    yield Step("location.restore", use.seat, "{0}: {who} restores {1}, discarding {2}.", args)


def _find(game: Game, use: Use) -> Flow:
    secrets = game.secrets[use.seat]
    codes = sorted({code for code in secrets.deck if game.cards[code].type == "location"})
    prompt, options = "{0}: take a Location from your Time Deck?", [("find", c) for c in codes]
    option = yield from game.may_from(
        secrets.deck, use.rule, use.seat, "find", prompt, options, use.source
    )
    if option:
        secrets.deck.remove(option[1])
        secrets.hand.append(option[1])
    game.state.rng.shuffle(secrets.deck)
    found = game.name(option[1]) if option else "no Location"
    yield use.step("{who} searches the Time Deck, takes {1} and shuffles.", found)
    yield from game.check_time(use.seat)


def _cancel(game: Game, use: Use) -> Flow:
    use.play.cancelled = True
    yield use.step("{who} cancels {1}.", game.name(use.play.code))


def _defend(game: Game, use: Use) -> Flow:
    use.play.defence += use.amount
    yield use.step("{who} adds {1} against {2}.", use.amount, game.name(use.play.code))


_EFFECTS: dict[str, Callable[[Game, Use], Flow]] = {
    "draw": _draw,
    "gain": _gain,
    "recover": _recover,
    "lose_time": lambda game, use: _mill(game, use, use.seat),
    "drain": lambda game, use: _mill(game, use, use.play.seat),
    "restore": _restore,
    "find": _find,
    "cancel": _cancel,
    "defend": _defend,
}
