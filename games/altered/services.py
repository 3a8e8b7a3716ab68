"""Altered Re:Union's services, and how to read their answers. See docs/services.md."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qs, urlsplit

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.altered.codes import FACTIONS, Code, parse_code
from games.altered.keyword_codes import spelt_out
from games.altered.reader import Reader
from games.cards import CardFacts
from games.catalogue import PrintingFacts
from games.data import DataError
from games.services import ART_GIVES, ART_IS_SENT, Ask, LinkedDeck, Request, Services

_T = TypeVar("_T")
# By language, or in English alone. PHP writes an empty mapping as [].
# A constraint on the `str` beside `tuple[()]` would crash msgspec.
_Text = dict[str, str | None] | str | tuple[()] | None
_LONGEST_TEXT = 3000
_Number = Annotated[int, Meta(ge=0, le=99)] | None
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_LISTED_RARITIES = "rarity[]=COMMON&rarity[]=RARE&rarity[]=EXALTED"
_MOST_BANS = 300  # a longer list means that the service has ignored the filter


class _Named(Struct):
    reference: str | None = None
    code: str | None = None
    name: _Text = None


class _Flagged(Struct, rename="camel"):
    reference: str
    is_banned: bool | None = None
    is_suspended: bool | None = None


class _Card(_Flagged, rename="camel"):
    name: _Text = None
    faction: _Named | None = None
    card_type: _Named | None = None
    card_sub_types: list[_Named] | None = None
    main_cost: _Number = None
    recall_cost: _Number = None
    forest_power: _Number = None
    mountain_power: _Number = None
    ocean_power: _Number = None
    main_effect: _Text = None
    echo_effect: _Text = None


class _Page(Struct, rename="camel"):
    member: list[_Flagged]
    total_items: int = 0


class _Line(Struct, rename="camel"):
    card_reference: Annotated[str, Meta(pattern=r"^\w{1,100}\Z")]
    quantity: Annotated[int, Meta(ge=0)] = 1


class _Deck(Struct, rename="camel"):
    name: str | None = None
    description: str | None = None
    format: str | None = None
    cards: list[_Line] | None = None
    deck_cards: list[_Line] | None = None


class _Cards:
    url = "https://cards.alteredcore.org"
    gives = "Uniques and other cards that the catalogue lacks, and each day's bans"
    is_sent = "This server sends it the codes of those cards, and nothing about who holds them."
    batch = 200

    def cards(self, ask: Ask, codes: Sequence[str]) -> list[PrintingFacts]:
        items = _decode(ask(Request("/api/cards/batch", {"references": list(codes)})), list[Any])
        printings: list[PrintingFacts] = []
        for item in items[: self.batch]:
            with suppress(ValueError):  # one odd card spoils no other
                printings += list(_printings(msgspec.convert(item, _Card, strict=False)))
        return printings

    def statuses(self, ask: Ask) -> dict[str, str]:
        statuses = {}
        for status in ("suspended", "banned"):
            query = f"{_LISTED_RARITIES}&is{status.title()}=true&itemsPerPage={_MOST_BANS + 1}"
            page = _decode(ask(Request(f"/api/cards?{query}")), _Page)
            if not page.total_items <= len(page.member) <= _MOST_BANS:
                raise DataError(f"its list of {status} cards is too long to be right")
            for card in page.member:
                code = parse_code(card.reference)
                if not code or getattr(card, f"is_{status}") is False:
                    raise DataError(f"its list of {status} cards holds one that is not")
                statuses[str(code)] = status
        return statuses


class _Decks:
    url = "https://decks.alteredcore.org"
    gives = "A deck from a pasted link to altered.re or deckbuilder.alteredcore.org"
    is_sent = "This server sends it the id in the link."

    def deck_id(self, link: str) -> str | None:
        link = link.strip().lower()
        try:
            parts = urlsplit(link if "://" in link else f"https://{link}")
        except ValueError:
            return None
        candidates = {
            "altered.re": parse_qs(parts.query).get("id", []),
            "deckbuilder.alteredcore.org": parts.path.split("/"),
        }.get(parts.netloc.removeprefix("www."), [])
        return next(filter(_UUID.fullmatch, candidates), None)

    def deck(self, ask: Ask, deck_id: str) -> LinkedDeck:
        deck = _decode(ask(Request(f"/api/decks/{deck_id}?locale=en")), _Deck)
        lines = deck.cards or deck.deck_cards or ()
        if deck.cards is None and deck.deck_cards is None:
            raise DataError("its answer lists no cards")
        cards = tuple((line.card_reference, line.quantity) for line in lines if line.quantity)
        return LinkedDeck(deck.name or "", cards, deck.format or "", deck.description or "")


class _Art:
    url = "https://cdn.alteredcore.org"
    gives, is_sent = ART_GIVES, ART_IS_SENT

    def path(self, card: CardFacts, language: str) -> str:
        code = parse_code(card.code)
        if code is None:
            return ""
        if code.rarity == "U":
            return f"/cards/assets/{code.set}/{str(code).rpartition('_')[0]}.webp"
        return f"/cards/{'fr' if language == 'fr' else 'en'}/{code.set}/{code}.webp"


def _decode(answer: bytes, shape: type[_T]) -> _T:
    try:
        return msgspec.json.decode(answer, type=shape, strict=False)
    except (ValueError, RecursionError) as error:
        raise DataError("its answer makes no sense") from error


def _by_language(text: _Text) -> dict[str, str]:
    texts = {"en": text} if isinstance(text, str) else dict(text or ())
    if any(len(words or "") > _LONGEST_TEXT for words in texts.values()):
        raise ValueError("a card's text is too long")
    return {language: words for language, words in texts.items() if words}


def _printings(card: _Card) -> Iterator[PrintingFacts]:
    """One for each language in which the card is whole. The catalogue's reader tidies them."""
    code = parse_code(card.reference)
    kind = code and _type_if_whole(card, code)
    if not code or not kind:
        return
    names, main, echo = map(_by_language, (card.name, card.main_effect, card.echo_effect))
    faction = FACTIONS.get((card.faction and card.faction.code) or "", "")
    says_status = card.is_banned is not None or card.is_suspended is not None
    for language in Reader.languages:
        if not names or not all(language in texts for texts in (names, main, echo) if texts):
            continue
        if each := Reader().record("", _publishers_record(card, kind, language)):
            yield replace(
                each,
                card=replace(each.card, faction=faction),
                language=language,
                precedence=0,  # any catalogue outranks it
                status=each.status if says_status else None,
            )


def _type_if_whole(card: _Card, code: Code) -> str | None:
    """Answers are kept for good, so a card without its numbers counts as unknown."""
    if code.rarity == "U" and not card.main_effect and not card.echo_effect:
        return None  # every Unique has an ability
    powers = (card.forest_power, card.mountain_power, card.ocean_power)
    costs = (card.main_cost, card.recall_cost)
    kind = card.card_type and card.card_type.reference
    kind = kind or ("CHARACTER" if code.rarity == "U" or any(powers) else None)
    if not kind or kind == "HERO" or kind.startswith("TOKEN"):
        return kind
    return None if None in (*costs, *(powers if kind == "CHARACTER" else ())) else kind


def _publishers_record(card: _Card, kind: str, language: str) -> dict[str, Any]:
    def worded(text: _Text) -> str:
        return _by_language(text).get(language, "")

    return {
        "reference": card.reference,
        "name": worded(card.name),
        "cardType": {"reference": kind},
        "cardSubTypes": [
            {"reference": each.reference, "name": worded(each.name)}
            for each in card.card_sub_types or ()
            if each.reference
        ],
        "elements": {
            "MAIN_COST": card.main_cost,
            "RECALL_COST": card.recall_cost,
            "FOREST_POWER": card.forest_power,
            "MOUNTAIN_POWER": card.mountain_power,
            "OCEAN_POWER": card.ocean_power,
            "MAIN_EFFECT": spelt_out(worded(card.main_effect), language),
            "ECHO_EFFECT": spelt_out(worded(card.echo_effect), language),
        },
        "isBanned": card.is_banned,
        "isSuspended": card.is_suspended,
    }


SERVICES = Services(cards=_Cards(), decks=_Decks(), art=_Art())
