"""The readings that need a review: each distinct ability, and each part of a Unique's."""

import gzip
import hashlib
import json
import re
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, astuple, fields, replace

from games import registry
from games.altered.reading import definition
from games.altered.reading.text import abilities_in
from games.altered.vocabulary import Abilities, Effect

# A Unique's ability is a trigger, a condition and an effect, of which the first two may be missing.
_PARTS = re.compile(r"(\{[JHR]\} |\{[DT]\} ?: |[^—:]*— )?([^:•]*: (?!•))?(.*)")
# A part is read in the company of these, since it can't be read alone.
_ANY_TRIGGER, _ANY_EFFECT = "{J} ", "Draw seven cards."
_ITS_READING = Effect("draw", n=7)


class Reading(NamedTuple):
    code: str  # of a card that has it
    where: str  # the kind of card, and its box
    text: str
    abilities: Abilities

    @property
    def text_digest(self):
        return _digest(f"{self.where}\n{self.text}")

    @property
    def digest(self):
        return _digest(spelled_out(self.abilities, sorted))


def _digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def spelled_out(value, order=list):
    """A definition without its defaults, so that a new field leaves it as it was."""
    if isinstance(value, Struct):
        given = [
            f"{name}={spelled_out(part, order)}"
            for (name, default), part in zip(_defaults(type(value)), astuple(value), strict=True)
            if part != default
        ]
        return f"{type(value).__name__}({' '.join(order(given))})"
    if isinstance(value, tuple):
        return f"[{', '.join(spelled_out(part, order) for part in value)}]"
    return str(value)


@cache
def _defaults(word):
    return [(field.name, field.default) for field in fields(word)]


def _printings(name, text):
    return registry.plugin("altered").reader.read(name, text)


def printed_cards(data):
    """Every wording of every card, since a site that lacks the newest plays by an older one."""
    paths = [*sorted(data.glob("catalogue/*.json")), *sorted(data.glob("sets-2026/*.json"))]
    cards = [each.card for path in paths for each in _printings(path.name, path.read_text("utf-8"))]
    return list(
        {(card.type, card.subtypes, card.text, card.footer): card for card in cards}.values()
    )


def unique_cards(data):
    text = gzip.decompress((data / "uniques/uniques.json.gz").read_bytes()).decode()
    by_text = {
        (each["elements"].get("MAIN_EFFECT"), each["elements"].get("ECHO_EFFECT")): each
        for each in json.loads(text)
    }
    return [each.card for each in _printings("uniques.json", json.dumps([*by_text.values()]))]


def _abilities_of(card):
    return [(box, text) for box in ("text", "footer") for text in abilities_in(getattr(card, box))]


def _alone(card, box, text):
    """How the card would play with this one ability, or None if it would have a caveat."""
    played = definition(replace(card, **{"text": "", "footer": "", box: text}))
    return None if played.caveats else played.abilities


def _reading(card, box, text):
    kind = "feat" if "Feat" in card.subtypes else card.type
    return Reading(card.code, f"{kind} {box}", text, _alone(card, box, text))


def _distinct(readings):
    found = {}
    for each in readings:
        if each.abilities not in (None, Abilities()):
            found.setdefault((each.text_digest, each.abilities), each)
    return list(found.values())


def of_printed_cards(cards):
    """Each ability that runs. A card that is more than the sum of its abilities counts whole."""
    found = []
    for card in cards:
        readings = [_reading(card, box, text) for box, text in _abilities_of(card)]
        slots = zip(*(astuple(each.abilities or Abilities()) for each in readings), strict=True)
        whole = definition(card).abilities
        if whole != Abilities(*(sum(slot, ()) for slot in slots)):
            text = " | ".join(each.text for each in readings)
            readings = [Reading(card.code, f"whole {card.type}", text, whole)]
        found += readings
    return _distinct(found)


def of_uniques(cards):
    """Each trigger, condition and effect, and each ability that isn't just those three nested."""
    found, parts = [], {}
    bearers = {ability: card for card in cards for ability in _abilities_of(card)}
    for (box, text), card in bearers.items():
        whole = _reading(card, box, text)
        if whole.abilities is None:
            continue
        trigger, condition, effect = _PARTS.fullmatch(text).groups("")
        carried = [
            (box, trigger + _ANY_EFFECT),
            ("text", _ANY_TRIGGER + condition + _ANY_EFFECT),
            ("text", _ANY_TRIGGER + effect),
        ]
        for each in carried:
            if each not in parts:
                parts[each] = _reading(card, *each)
        three = [parts[each] for each in carried]
        found += three if whole.abilities == _nested(*three) else [whole]
    return _distinct(found)


def _nested(trigger, *inner):
    abilities = trigger.abilities
    for part in inner:
        if not (abilities and part.abilities and len(part.abilities.reactions) == 1):
            return None
        abilities = _filled(abilities, part.abilities.reactions[0].effects)
    return abilities


def _filled(value, effects):
    """With `effects` in the place of the stand-in effect."""
    if value == (_ITS_READING,):
        return effects
    if isinstance(value, Struct):
        return replace(
            value, **{name: _filled(part, effects) for name, part in asdict(value).items()}
        )
    return tuple(_filled(part, effects) for part in value) if isinstance(value, tuple) else value
