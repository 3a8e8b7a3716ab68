"""Decides which version of a name each line means, given the deck's leader."""

from collections.abc import Iterator
from itertools import islice

from cardsite.text import listed
from decks.lists.entries import Entry, LineError, Scan, quoted
from decks.lists.mentions import Matcher
from decks.lists.stand_ins import stand_in_serials
from games.cards import CardFacts


class _UnclearError(ValueError):
    pass


class VersionChooser:
    def __init__(self, matcher: Matcher, scan: Scan, faction: str | None) -> None:
        """`faction` is the deck's, if known; by default it is that of the list's leader."""
        self.matcher, self.scan, self.game = matcher, scan, matcher.game
        self.faction = self._leaders_faction() if faction is None else faction
        self.serials: dict[str, Iterator[int]] = {}  # by family
        self.taken = {entry.mention.code for entry in scan.entries}

    def codes(self, entry: Entry) -> dict[str, int]:
        """Empty, with an error in the scan, if the line could mean no version or several."""
        mention = entry.mention
        if mention.passed_over:
            message = (
                f"read the code {mention.code}, and passed over {quoted(mention.passed_over)}."
            )
            self._warn(entry, "passed_over", message)
        try:
            if mention.code:
                return {mention.code: entry.quantity}
            return self._one_offs(entry) or {self._named(entry): entry.quantity}
        except _UnclearError as error:
            self.scan.fail(LineError(entry.line, entry.text, str(error)))
            return {}

    def _leaders_faction(self) -> str:
        for entry in self.scan.entries:
            if self.game.is_leader(card := self.matcher.card(entry.mention)):
                return card.faction
        return ""

    def _warn(self, entry: Entry, code: str, message: str) -> None:
        self.scan.notes.append((code, f"Line {entry.line}: {message}"))

    def _one_offs(self, entry: Entry) -> dict[str, int]:
        matcher, plugin, tags = self.matcher, self.game.plugin, entry.mention.tags
        serials = [serial for tag in tags if (serial := matcher.serial(tag)) is not None]
        if not serials and plugin.serial_rarity not in map(matcher.rarities.get, tags):
            return {}
        card, rarity = entry.mention.versions[0], self.game.rarities[plugin.serial_rarity].name
        if plugin.serial_code(card, 1) is None:
            raise _UnclearError(f"{card.name} has no {rarity} versions.")
        if serials:
            return {plugin.serial_code(card, serials[0]) or "": entry.quantity}
        if entry.quantity > 9:
            raise _UnclearError(f"Give each {rarity} {card.name} its own line, with its number.")
        if card.family not in self.serials:
            self.serials[card.family] = stand_in_serials(self.game, card)
        numbered = (plugin.serial_code(card, serial) or "" for serial in self.serials[card.family])
        free = (code for code in numbered if code not in self.taken)
        codes = list(islice(free, entry.quantity))
        if len(codes) < entry.quantity:
            raise _UnclearError(f"Give this {rarity} {card.name} its number.")
        self.taken.update(codes)
        self._warn(entry, "assumed", f"the {rarity} has no number, so {listed(codes)} stands in.")
        return dict.fromkeys(codes, 1)

    def _named(self, entry: Entry) -> str:
        versions, tags = list(entry.mention.versions), entry.mention.tags
        name = versions[0].name
        for tag in tags:
            versions = [card for card in versions if self._has(card, tag)]
            if not versions:
                loaded = " among the cards loaded" if self.game.catalogue.can_import else ""
                raise _UnclearError(f"{name} has no version {quoted(tag.upper())}{loaded}.")
        versions = [card for card in versions if card.faction == self.faction] or versions
        ranks = {slug: rank for rank, slug in enumerate(self.game.rarities)}
        lowest = min(ranks.get(card.rarity, 0) for card in versions)
        versions = [card for card in versions if ranks.get(card.rarity, 0) == lowest]
        card = versions[0]
        if len({(each.faction, each.type, each.cost, each.text) for each in versions}) > 1:
            if not card.family:
                choices = listed([each.code for each in versions], "or")
                raise _UnclearError(f"Several cards are named {name}. Write {choices}.")
            self._warn(entry, "assumed", f"{name} has several such versions; took {card.code}.")
        elif lowest and not tags and self.game.catalogue.can_import:
            self._warn(entry, "assumed", f"of the {name} cards loaded, took {card.code}.")
        in_set = [self.matcher.sets[tag] for tag in tags if tag in self.matcher.sets]
        return (
            self.game.catalogue.sets[card.code].get(in_set[0], card.code) if in_set else card.code
        )

    def _has(self, card: CardFacts, tag: str) -> bool:
        matcher = self.matcher
        return (
            matcher.version_tag(card) == tag
            or matcher.rarities.get(tag) == card.rarity
            or matcher.factions.get(tag) == card.faction
            or matcher.sets.get(tag) in self.game.catalogue.sets[card.code]
        )
