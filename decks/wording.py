"""The one place where a deck's problems are put into words."""

import re
from collections.abc import Iterable, Sequence

from cardsite.text import counted, listed
from decks.constraints import Breach, main_factions
from decks.contents import Contents, Line
from games.cards import CardFacts
from games.formats import Banned, Copies, Count, Excluded, Factions, Fixed, Format, Pool, Sets
from games.words import with_article
from rules.library import GameContent
from rules.one_offs.pools import season
from rules.one_offs.ranges import placed
from rules.serials import is_stand_in

MOST_NAMED = 4


def card_title(game: GameContent, card: CardFacts) -> str:
    """The name, with the rarity where that tells it from other versions: `Kitsune (Rare)`."""
    rarity = game.rarities.get(card.rarity)
    if rarity and card.family and rarity is not game.spec.rarities[0]:
        return f"{card.name} ({rarity.name})"
    return card.name


def names(game: GameContent, lines: Sequence[Line]) -> str:
    return _some_of(card_title(game, line.card) for line in lines)


def _numbered(game: GameContent, lines: Sequence[Line]) -> str:
    """With serials, for what holds of one one-off and not of its namesakes."""
    serials = ((line.card, game.plugin.serial_number(line.code)) for line in lines)
    return _some_of(c.name if n is None or is_stand_in(n) else f"{c.name} #{n}" for c, n in serials)


def _some_of(all_titles: Iterable[str]) -> str:
    titles = list(dict.fromkeys(all_titles))
    if len(titles) > MOST_NAMED:
        titles[MOST_NAMED - 1 :] = [f"{len(titles) - MOST_NAMED + 1} more"]
    return listed(titles)


def in_formats(formats: Iterable[Format]) -> str:
    """What follows "legal": "in Standard", or "as a Trooper Deck" if that is a kind of deck."""
    places, kinds = [], []
    for each in formats:
        if re.search(r"\bdeck\b", each.name, re.IGNORECASE):
            kinds.append(with_article(each.name))
        else:
            places.append(each.name)
    phrases = [f"in {listed(places)}"] if places else []
    return ", and ".join([*phrases, f"as {listed(kinds, 'or')}"] if kinds else phrases)


def word(breach: Breach, deck: Contents) -> str:
    game, found, limit = deck.game, breach.found, breach.limit
    match breach.constraint:
        case Count() as constraint:
            return _count(constraint, found, limit, deck)
        case Copies() as constraint:
            return _copies(constraint, breach.lines[0].card, found, limit, game)
        case Factions() as constraint:
            return _factions(constraint, breach, deck)
        case Banned():
            return f"{names(game, breach.lines)} is {breach.lines[0].card.ban}."
        case Excluded(reason=reason):
            return f"{names(game, breach.lines)} {reason.rstrip('.')}."
        case Sets():
            return _sets(breach.lines, game)
        case Pool(pool=pool):
            strays = _numbered(game, breach.lines)
            verb = "is" if len(breach.lines) == 1 else "are"
            return f"{strays} {verb} not on the list for {season(game, pool)}."
        case Fixed():
            card = game.catalogue.find(breach.subject)
            held = counted(found, "copy", "copies") if found else "No copy"
            wanted = f"exactly {limit}" if limit else "none"
            return f"{held} of {card.name if card else breach.subject}; this deck takes {wanted}."


def _count(constraint: Count, found: int, limit: int, deck: Contents) -> str:
    held = counted(found, constraint.one, constraint.many) if found else f"No {constraint.one}"
    if 0 < constraint.at_least == constraint.at_most:
        return f"{held}; the deck needs exactly {limit}."
    if found < limit:
        return f"{held}; the deck needs at least {limit}."
    if constraint.at_most_by_leader and deck.leader:
        return f"{held}; the limit with {deck.leader.name} is {limit}."
    return f"{held}; the limit is {limit}." if limit else f"{held}; this format allows none."


def _copies(constraint: Copies, card: CardFacts, found: int, limit: int, game: GameContent) -> str:
    if constraint.per == "card":
        return f"{found} copies of {card_title(game, card)}; the limit is {limit}."
    if constraint.per == "name_and_rarity":
        rarity = game.rarities[card.rarity].name + " " if card.rarity in game.rarities else ""
        return f"{found} {rarity}cards named {card.name}; the limit is {limit} of each rarity."
    whatever = ", whatever their rarity" if card.family and game.rarities else ""
    return f"{found} cards named {card.name}; the limit is {limit}{whatever}."


def _factions(constraint: Factions, breach: Breach, deck: Contents) -> str:
    game = deck.game
    allowed = main_factions(constraint, deck)
    factions = listed([each.name for slug, each in game.factions.items() if slug in allowed], "or")
    strays = f"{counted(breach.found, 'card is', 'cards are')} not {factions}"
    if constraint.at_most == 1 and deck.leader and game.leader_type:
        return f"{strays}, the {game.leader_type.name}'s faction: {names(game, breach.lines)}."
    limit = counted(constraint.at_most, "faction")
    return f"{strays}, and the limit is {limit}: {names(game, breach.lines)}."


def _sets(lines: Sequence[Line], game: GameContent) -> str:
    codes = dict.fromkeys(line.card.set for line in lines)
    sets = listed([game.catalogue.set_names.get(code, code) for code in codes][:MOST_NAMED], "or")
    verb = "is" if len({card_title(game, line.card) for line in lines}) == 1 else "are"
    return f"{names(game, lines)} {verb} from {sets}, which this format doesn't allow."


def unchecked(game: GameContent, card: CardFacts) -> tuple[str, ...]:
    """What can't be checked of a card that the database lacks."""
    family_is_listed = bool(game.catalogue.family(card.family))
    doubts = {
        "name": not family_is_listed,
        "type": not card.type,
        "exact faction": bool(card.other_factions),
        "ban status": True,
    }
    return tuple(doubt for doubt, holds in doubts.items() if holds)


def word_unlisted(game: GameContent, lines: Sequence[Line], doubts: Sequence[str]) -> str:
    verb, whose = ("is", "its") if len(lines) == 1 else ("are", "their")
    shares_a_title = len({card_title(game, line.card) for line in lines}) < len(lines)
    which = _numbered(game, lines) if shares_a_title else names(game, lines)
    return (
        f"{which} {verb} not in this site's catalogue, "
        f"so {whose} {listed(list(doubts))} could not be checked."
    )


def word_entered(game: GameContent, lines: Sequence[Line]) -> str:
    verb, whose = ("was", "its") if len(lines) == 1 else ("were", "their")
    by_code = filter(None, (game.catalogue.find(line.code) for line in lines))
    faction = "faction, " * any(placed(game, card).other_factions for card in by_code)
    return (
        f"{_numbered(game, lines)} {verb} entered by a player, "
        f"so {whose} {faction}numbers, text and ban status could not be checked."
    )


def word_out_of_range(game: GameContent, lines: Sequence[Line]) -> str:
    held = "has a serial number" if len(lines) == 1 else "have serial numbers"
    return f"{_numbered(game, lines)} {held} outside every known range. Check the card."


def word_no_serial(lines: Sequence[Line]) -> str:
    verb = "was" if len({line.card.name for line in lines}) == 1 else "were"
    return f"{_some_of(line.card.name for line in lines)} {verb} added without a serial number."


def word_season(game: GameContent, rules: Format, pool: Pool, unchecked: Sequence[Line]) -> str:
    if loaded := season(game, pool.pool):
        return f"Checked against the {rules.name} list for {loaded}."
    missed = f", so {_numbered(game, unchecked)} could not be checked against it" * bool(unchecked)
    return f"No {rules.name} list is loaded on this site{missed}."
