"""The numbers by which the bot judges. Most are in steps along the Adventure."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

FITTED_PATH = Path(__file__).with_name("weights.toml")
_WITH_THEIR_OWN = [path.stem.split("-")[1] for path in FITTED_PATH.parent.glob("weights-*.toml")]


class Leaning(Struct, frozen=True, array_like=True):
    """What one trait of a card adds to each of these. Any may be under 0."""

    hand: float = 0.0  # its worth in hand
    early: float = 0.0  # the same, while its player has few Mana Orbs
    reserve: float = 0.0  # its worth in Reserve
    reluctance: float = 0.0  # what playing it must gain, as a better moment may come
    eagerness: float = 0.0  # what it adds to a plan besides, while the opponent can answer
    delay: float = 0.0  # how late in a plan it comes


class Leanings(Struct, frozen=True, forbid_unknown_fields=True):
    """By trait. `traits.py` says how much of each a card has, from hand and from Reserve."""

    card: Leaning = Leaning(hand=0.3, reserve=0.15, eagerness=0.3)  # every card has it
    from_reserve: Leaning = Leaning()
    cost: Leaning = Leaning(eagerness=0.2, delay=2)
    tiny: Leaning = Leaning()  # in cost
    huge: Leaning = Leaning()
    spell: Leaning = Leaning(hand=-0.1, reserve=-0.1, reluctance=0.1)
    permanent: Leaning = Leaning(delay=-1.5)
    bargain: Leaning = Leaning(hand=0.15, reserve=0.15)  # all that it gives, beyond its cost
    strength: Leaning = Leaning()  # the same, of its statistics alone
    peak: Leaning = Leaning()  # its best statistic, over the mean
    answer: Leaning = Leaning(delay=0.5)  # it removes a card
    cheap_answer: Leaning = Leaning()
    aid: Leaning = Leaning()  # it gives other cards boosts or a status
    draws: Leaning = Leaning()
    resupplies: Leaning = Leaning()
    sabotages: Leaning = Leaning()
    rolls: Leaning = Leaning()
    watches: Leaning = Leaning()  # a Character that reacts to what follows it
    defender: Leaning = Leaning()
    fleeting: Leaning = Leaning()
    cheaper_again: Leaning = Leaning()  # from Reserve
    support: Leaning = Leaning(reserve=0.2)


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are first guesses, from which `games.altered.fitting` starts.

    All but the leanings are over 0.
    """

    # How Dusk may go, in points of statistics for each mana that is still to be spent
    own_push: float = 0.2
    rival_push: float = 0.3
    own_doubt: float = 0.5
    rival_doubt: float = 0.4
    trick_push: float = 0.3  # in all, while its Hero can still give a boost
    trick_doubt: float = 0.25
    block: float = 1.0  # stopping a step of the opponent's
    finish: float = 1.2  # how many times as much a step counts, close to the goal
    last_stand: float = 1.5  # the same, for the opponent's

    # How much of the game is left
    days_a_step: float = 0.7
    horizon: float = 2.5  # with fewer Days left, what pays only later counts for less

    # What abilities do
    mana: float = 0.13
    statistic: float = 0.15  # a point in each terrain
    peak: float = 0.04  # each point by which the best statistic is over the mean
    boost: float = 0.13
    token: float = 1.0  # against a Character with the same statistics
    draw: float = 0.3
    resupply: float = 0.2
    sabotage: float = 0.15
    removal: float = 0.55
    reach: float = 0.08  # the share that a removal loses for each point of cost under 7
    step: float = 0.9  # one that an effect gives or takes
    push: float = 1.0
    orb: float = 0.3
    anchored: float = 0.9  # the share of a Character's worth that it has again tomorrow
    asleep: float = 0.25
    counter: float = 0.06
    tempo: float = 0.1  # seeing the opponent's next card before playing one's own
    terrain: float = 0.06  # each terrain by which an Expedition can leave its region
    knack: float = 0.1  # the unit for the many abilities that help a little
    condition: float = 0.55  # the chance that an "if" is met
    lasting: float = 0.9  # the share of a Permanent's work that comes about
    passing: float = 0.6  # the share of a Day's work that a Character does
    defender: float = 0.25

    # What a card is worth before it is played
    hand_card: float = 0.25
    second_use: float = 0.6  # the share of its worth in Reserve that a card in hand has
    permanent: float = 0.4  # the share of the work that it would do in the Days left
    today: float = 0.8  # the share of what today's best plan would lose without it
    glut: float = 0.06  # off a Spell or a Permanent, for each other in hand
    dear_glut: float = 0.06  # the same, among the cards that it can't yet pay for
    too_dear: float = 0.06  # for each Mana Orb that is missing

    # Whether to add a Mana Orb
    enough_orbs: float = 7.0
    demand: float = 0.2  # how many more for each mana beyond them that its cards could use
    reluctance: float = 2.0  # how many fewer for each step that the card to give up is worth

    # What to play, and in which order
    thrift: float = 0.4  # the share of a card's worth that playing it must make up for
    plenty: float = 0.15  # how much less that is for each card in hand

    leanings: Leanings = Leanings()


def path_of(faction: str = "") -> Path:
    return FITTED_PATH.with_stem(f"weights-{faction}") if faction else FITTED_PATH


@cache
def fitted(faction: str = "") -> Weights:
    """For a deck with a Hero of this faction: its own weights if it has any, or the shared ones."""
    path = path_of(faction) if faction in _WITH_THEIR_OWN else FITTED_PATH
    return msgspec.toml.decode(path.read_bytes(), type=Weights)


FITTED = fitted()
