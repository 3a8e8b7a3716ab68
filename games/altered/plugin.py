"""What Altered offers the site."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from games.altered.codes import BOOSTER, FACTIONS, RARITIES, Code, card_key, parse_code
from games.altered.dealing import USUAL, dealing
from games.altered.deck_code import DeckCode
from games.altered.definitions import bundled_cards
from games.altered.engine.game import AlteredEngine
from games.altered.engine.tracking import AlteredTracker
from games.altered.keyword_codes import keywords, spelt_out
from games.altered.measures import deck_measures
from games.altered.reader import Reader
from games.altered.services import SERVICES
from games.cards import CardFacts, DeckList, DrawRules, Measure
from games.engine.base import AnyEngine
from games.plugin import Plugin


class AlteredPlugin(Plugin):
    reader = Reader()
    codec = DeckCode()
    serial_rarity = "unique"
    services = SERVICES
    tracker = AlteredTracker
    draw_rules = USUAL

    def cards(self) -> Sequence[CardFacts]:
        return bundled_cards()

    def engine(self) -> AnyEngine:
        return AlteredEngine()

    def dealing(self, deck: DeckList) -> DrawRules:
        return dealing(deck)

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        return list(deck_measures(deck))

    def spelt_out(self, text: str, language: str = "en") -> str:
        return spelt_out(text, language)

    def keywords(self) -> Mapping[str, Mapping[str, str]]:
        return keywords()

    def normal_code(self, code: str) -> str:
        return str(parse_code(code) or super().normal_code(code))

    def card_key(self, code: str) -> str:
        return card_key(code)

    def version_tag(self, code: str) -> str:
        parsed = parse_code(code)
        return parsed.rarity if parsed else ""

    def infer(self, code: str, family: Callable[[str], Sequence[CardFacts]]) -> CardFacts | None:
        parsed = parse_code(code)
        if not parsed:
            return None
        versions = family(parsed.family)
        home = FACTIONS[parsed.faction]
        shifted = [each.faction for each in versions if self.version_tag(each.code) == "R2"]
        # Without the R2 card, the faction that the family shifts to could be any other.
        elsewhere = shifted or [f for f in FACTIONS.values() if f not in (home, "neutral")]
        factions = {"R2": elsewhere, "U": [home, *elsewhere]}.get(parsed.rarity, [home])
        return CardFacts(
            code=str(parsed),
            name=versions[0].name if versions else f"Unlisted card {parsed.family}",
            type=_inferred_type(parsed, versions),
            faction=factions[0],
            other_factions=tuple(factions[1:]),
            rarity=RARITIES[parsed.rarity],
            subtypes=versions[0].subtypes if versions else (),
            set=parsed.set,
            family=parsed.family,
            origin="unlisted",
        )

    def serial_code(self, card: CardFacts, serial: int) -> str | None:
        parsed = parse_code(card.code)
        if not parsed or card.type != "character" or parsed.rarity == "E":
            return None
        return str(replace(parsed, product=BOOSTER, rarity="U", serial=serial))

    def serial_number(self, code: str) -> int | None:
        parsed = parse_code(code)
        return parsed.serial if parsed and parsed.rarity == "U" else None


def _inferred_type(code: Code, versions: Sequence[CardFacts]) -> str:
    if code.rarity == "U":
        return "character"
    if versions:
        return versions[0].type
    # Each faction's first three numbers are its first Heroes.
    return "hero" if code.rarity == "C" and code.faction != "NE" and 1 <= code.number <= 3 else ""


PLUGIN = AlteredPlugin()
