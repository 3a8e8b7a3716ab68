"""Step 2: a Shift, a Location, an alteration, then support."""

from games.engine.events import Flow, Many, Option, Step
from games.shifters.engine.effects import apply, settle, show
from games.shifters.engine.ongoing import Game
from games.shifters.engine.state import Alteration, Play, Shift, Site, Unit


def particles(number: int) -> Many:
    return Many(number, "Time Particle")


def deploy(game: Game, seat: int) -> Flow:
    for part in (_shift, _location, _alteration, _support):
        yield from part(game, seat)
    if not game.state.acted:
        yield Step("turn.deploy", seat, "{who} deploys nothing.")


def add_shift(game: Game, seat: int, code: str, rule: str) -> Flow:
    card, side = game.cards[code], game.sides[seat]
    game.secrets[seat].shifts.append(Shift(game.new_id(), code))
    side.particles += card.particles
    yield Step(
        rule,
        seat,
        "{who} conceals a Shift worth {0}, and has {1} to spend.",
        (particles(card.particles), side.particles, card.name, game.warnings(code)),
        "{who} conceals {2}, worth {0}, and has {1} to spend.{3}",
    )


def add_location(game: Game, seat: int, code: str, rule: str) -> Flow:
    card = game.cards[code]
    site = game.sites.setdefault(code, Site(code, []))
    site.players.append(seat)
    text = "{who} deploys {0} ({1}, {2})."
    if site.alterations:
        rule, text = "location.shared", text + " The copy goes under the alteration."
    elif len(site.players) > 1:
        rule, text = "location.shared", text + " It is shared: {3} players use its Player Text."
    args = (card.name, card.era, card.region, len(site.players), game.warnings(code))
    yield Step(rule, seat, text + "{4}", args)


def _play(game: Game, seat: int, code: str, price: int = 0) -> None:
    game.secrets[seat].hand.remove(code)
    game.sides[seat].particles -= price
    game.state.acted = True


def _shift(game: Game, seat: int) -> Flow:
    options = [("deploy", code) for code in game.in_hand(seat, "shift")]
    hand, prompt = game.secrets[seat].hand, "Deploy a Shift?"
    if option := (yield from game.may_from(hand, "deploy.shift", seat, "shift", prompt, options)):
        _play(game, seat, option[1])
        yield from add_shift(game, seat, option[1], "deploy.shift")


def _location(game: Game, seat: int) -> Flow:
    options = [
        ("deploy", code)
        for code in game.in_hand(seat, "location")
        if code not in game.sites or seat not in game.sites[code].players
    ]
    hand, prompt = game.secrets[seat].hand, "Deploy an unaltered Location?"
    option = yield from game.may_from(hand, "deploy.location", seat, "location", prompt, options)
    if option:
        _play(game, seat, option[1])
        yield from add_location(game, seat, option[1], "deploy.location")


def _alteration(game: Game, seat: int) -> Flow:
    side = game.sides[seat]
    options = [
        ("alter", card.code)
        for card in map(game.cards.__getitem__, game.in_hand(seat, "altered"))
        if card.alters in game.sites
        and game.top(card.alters).code != card.code
        and card.cost <= side.particles
    ]
    prompt, purse = "Alter a Location? You have {0}.", particles(side.particles)
    hand = game.secrets[seat].hand
    option = yield from game.may_from(hand, "location.alter", seat, "alter", prompt, options, purse)
    if not option:
        return
    card = game.cards[option[1]]
    _play(game, seat, card.code, card.cost)
    play = Play(seat, card.code)
    args = (particles(card.cost), game.top(card.alters).name, card.name, side.particles)
    text = "{who} pays {0} to alter {1} into {2}, and has {3} left."
    yield from show(game, play, "alteration", Step("location.alter", seat, text, args))
    if (yield from settle(game, play)):
        game.sites[card.alters].alterations.append(Alteration(seat, card.code))
        text = "{0} now covers {1}. Its Player Text faces {who}."
        yield Step("location.alter", seat, text, (card.name, game.name(card.alters)))


def _support(game: Game, seat: int) -> Flow:
    side = game.sides[seat]
    prompt = "Deploy Support Personnel or an object? You have {0}."
    while option := (
        yield from game.may_from(
            game.secrets[seat].hand,
            "deploy.support",
            seat,
            "support",
            prompt,
            _support_options(game, seat),
            particles(side.particles),
        )
    ):
        _, code, site = option
        card = game.cards[code]
        _play(game, seat, code, card.price)
        side.support.append(Unit(game.new_id(), code, site))
        rule, role = "deploy.native" if card.native else "deploy.support", ""
        if card.type == "shifter":
            rule, role = "card.extra-shifter", " as Support Personnel"
        yield Step(
            rule,
            seat,
            "{who} pays {0} to deploy {1}{2} at {3}, and has {4} left.{5}",
            (
                particles(card.price),
                card.name,
                role,
                game.top(site).name,
                side.particles,
                game.warnings(code),
            ),
        )
        yield from apply(game, seat, card.on_play, card.name, rule)


def _support_options(game: Game, seat: int) -> list[Option]:
    side, options = game.sides[seat], list[Option]()
    for code in game.in_hand(seat, "personnel", "object", "shifter"):
        card = game.cards[code]
        if card.price > side.particles:
            continue
        if 0 < card.blips <= sum(game.name(unit.code) == card.name for unit in side.units):
            continue
        sites = [game.shifter(seat).at]
        if card.native:
            sites = [site for site in game.sites if game.fits(seat, site, card.native)]
        options += [("support", code, site) for site in sites]
    return options
