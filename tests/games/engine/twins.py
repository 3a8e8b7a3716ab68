"""Twin games, which differ only in one seat's hidden cards."""

import msgspec
from msgspec.structs import replace

from games import registry
from games.engine.board import board_for, frame_for
from games.engine.run import Position, Run

# The rules under which a step shows cards from a hand or a deck, or that none there fits.
REVEALING = {
    "altered": {
        *("keyword.discard", "keyword.resupply", "keyword.exhausted-resupply", "keyword.put"),
        *("timing.targets", "zone.layout"),
    },
    "shards": {
        *("play.all", "play.card", "card.champion", "win.infinity-shard", "end.cleanup"),
        *("keyword.unify", "keyword.dominion", "effect.draw", "win.elimination"),
    },
    "troopers": {"action.immediately"},
    "shifters": {"setup.first-player", "reaction.order", "location.text"},
    "tbdtcg": {"engagement.resolution", "keyword.decktrim"},
}


def _mix(dice, *piles):
    cards = [card for pile in piles for card in pile]
    dice.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _ in pile]


def _altered(state, cards, seat, dice):
    player = state.players[seat]
    held = player.hand + player.mana
    kinds = [card.kind for card in held]
    _mix(dice, kinds, player.deck)
    for card, kind in zip(held, kinds, strict=True):
        card.kind = kind


def _shifters(state, cards, seat, dice):
    secrets = state.secrets[seat]
    _mix(dice, secrets.hand, secrets.deck, *(each.cards for each in secrets.markers.values()))
    for number, shift in enumerate(secrets.shifts):
        if shift.id in secrets.markers:
            continue
        for place, card in enumerate(cards.definitions[code] for code in secrets.deck):
            # What a concealed Shift is worth is public.
            if card.type == "shift" and card.particles == cards.definitions[shift.code].particles:
                secrets.deck[place] = shift.code
                secrets.shifts[number] = replace(shift, code=card.code)
                break


def _hand_and_deck(state, cards, seat, dice):
    _mix(dice, state.players[seat].hand, state.players[seat].deck)


def _troopers(state, cards, seat, dice):
    _mix(dice, state.table.hand, state.deck)


_DEALERS = {
    "altered": _altered,
    "shards": _hand_and_deck,
    "troopers": _troopers,
    "shifters": _shifters,
    "tbdtcg": _hand_and_deck,
}


def is_at_checkpoint(run):
    return run.position.steps == 0 and not run.position.answers and run.result is None


def redealt(game, run, seat, dice):
    """The last checkpoint, with a seat's hidden cards in other places."""
    state = msgspec.msgpack.decode(run.position.checkpoint, type=run.engine.state_type)
    _DEALERS[game](state, run.cards, seat, dice)
    return Position.of(run.engine, state, run.position.first_step, run.position.earlier_answers)


def with_strangers(deck, cards):
    """A list under another name, with more cards for the match to know. None of them is dealt."""
    held = {card.code for card, _ in deck.cards}
    extra = {card.code: (card, 0) for card in cards if card.code not in held}
    return replace(deck, name="Secret tech", cards=(*extra.values(), *deck.cards))


def every_card(game):
    return [card for deck in registry.ready_lists(game).values() for card, _ in deck.cards]


def _offers(run, seat):
    """Each with its card, as a Common and a Rare read alike."""
    cards = {
        piece.ref: piece.card for zone in run.board().zones for piece in zone.pieces if piece.ref
    }
    choice = next(each for each in run.open_choices if each.seat == seat)
    return [(offer, cards.get(offer.ref)) for offer in run.question(choice).options]


def common_option(run, twin, choice, wanted):
    """One that means the same in both games: the wanted one, if it does. None if there is none."""
    offered = _offers(twin, choice.seat)
    common = [offer.id for offer, card in _offers(run, choice.seat) if (offer, card) in offered]
    return wanted if wanted in common else common[-1] if common else None


def seen(run, watcher):
    """Who is asked, and what the watcher is shown meanwhile."""
    seats = () if watcher is None else (watcher,)
    asked = [run.question(c) if c.seat == watcher else c.seat for c in run.open_choices]
    return asked, asked and board_for(run.board(), seats), run.result


def follow(run, twin, watcher, answer, most=10**6):
    """Plays both alike, and fails if a pause differs. Gives the first frames that do, or None."""
    seats = () if watcher is None else (watcher,)
    for _ in range(most):
        assert seen(run, watcher) == seen(twin, watcher), (run.open_choices, twin.open_choices)
        if run.result:
            break
        if choices := run.open_choices:
            option = common_option(run, twin, choices[0], answer(run, choices[0]))
            if option is None:
                break
            run.answer(choices[0].seat, option)
            twin.answer(choices[0].seat, option)
        elif (frames := (frame_for(run.step(), seats), frame_for(twin.step(), seats)))[0] != frames[
            1
        ]:
            return frames
    return None


def copy_of(run, position=None):
    return Run(run.engine, run.cards, run.names, position or run.position)
