"""Loads a game's own files into the database."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec
from django.db import transaction
from django.dispatch import Signal

from games import registry
from games.campaigns import parse_campaigns
from games.cards import CardFacts, ReadyDeck
from games.data import DataError
from games.formats import Format
from games.rulebook import Rulebook
from games.spec import GameSpec
from rules.imports.storing import store_bundled
from rules.models import Faction, Game, Rule, Term

# Sent with `source`, inside the transaction that loads it.
game_loaded = Signal()


@dataclass(frozen=True)
class GameSource:
    """Everything that defines a game, from a bundled folder or a pack."""

    slug: str
    spec: GameSpec
    rulebook: Rulebook
    formats: Mapping[str, Format]
    cards: Sequence[CardFacts]
    ready_decks: Sequence[ReadyDeck] = ()
    campaigns: Mapping[str, str] = field(default_factory=dict)


def load_bundled_games() -> list[str]:
    """Loads each bundled game whose files have changed, and gives their names."""
    loaded = dict(Game.objects.values_list("slug", "content_hash"))
    return [
        load_game(bundled_source(slug), fingerprint).name
        for slug in registry.slugs()
        if (fingerprint := _fingerprint(slug)) != loaded.get(slug)
    ]


def bundled_source(slug: str) -> GameSource:
    campaigns = sorted(registry.folder(slug).glob("campaigns/*.toml"))
    return GameSource(
        slug=slug,
        spec=registry.spec(slug),
        rulebook=registry.rulebook(slug),
        formats=registry.formats(slug),
        cards=registry.plugin(slug).cards(),
        ready_decks=registry.ready_decks(slug),
        campaigns={path.stem: path.read_text(encoding="utf-8") for path in campaigns},
    )


@transaction.atomic
def load_game(source: GameSource, content_hash: str = "") -> Game:
    """Raises `DataError`, and changes nothing, if the files cite a rule that they don't have."""
    for place, rule_id in cited_rules(source):
        if rule_id and rule_id not in source.rulebook.rules:
            raise DataError(f"{source.slug}/{place} cites {rule_id}, which the rulebook lacks")
    game, _ = Game.objects.update_or_create(
        slug=source.slug,
        defaults={
            "name": source.spec.name,
            "spec": msgspec.json.encode(source.spec).decode(),
            "formats": msgspec.json.encode(dict(source.formats)).decode(),
            "campaigns": dict(source.campaigns),
            "quick_reference": source.rulebook.quick_reference,
            "figures": source.rulebook.figures,
            "content_hash": content_hash,
        },
    )
    for position, each in enumerate(source.spec.factions):
        values = {"name": each.name, "colour": each.colour, "neutral": each.neutral}
        Faction.objects.update_or_create(
            game=game, slug=each.slug, defaults={**values, "position": position}
        )
    _store_rules(game, source.rulebook)
    store_bundled(game, source.cards)
    Game.touch(game.slug)
    game_loaded.send(Game, source=source)
    return game


def cited_rules(source: GameSource) -> Iterator[tuple[str, str]]:
    spec = source.spec
    for rule_id in (spec.win_rule, *spec.start_with):
        yield "game.toml", rule_id
    for phase in spec.phases:
        yield f"game.toml: the phase {phase.name}", phase.rule
    for letter, symbol in spec.symbols.items():
        yield f"game.toml: the symbol {letter}", symbol.rule
    for slug, each in source.formats.items():
        for rule_id in (each.rule, each.unlisted_rule, *(c.rule for c in each.constraints)):
            yield f"formats.toml: {slug}", rule_id
    for slug, campaign in parse_campaigns(source.campaigns, source.slug).items():
        for rule_id in campaign.cited_rules():
            yield f"campaigns/{slug}.toml", rule_id


def _store_rules(game: Game, book: Rulebook) -> None:
    Rule.objects.filter(game=game).delete()
    rules = {
        rule.id: Rule(
            game=game,
            slug=rule.id,
            number=rule.number,
            position=position,
            chapter=rule.chapter,
            title=rule.title,
            body=rule.body,
            also=rule.also,
            source=rule.source,
            was=rule.was,
        )
        for position, rule in enumerate(book.rules.values())
    }
    Rule.objects.bulk_create(rules.values())
    Term.objects.bulk_create(
        Term(game=game, name=t.name, forms=t.forms, definition=t.definition, rule=rules[t.rule])
        for t in book.terms
    )


def _fingerprint(slug: str) -> str:
    """Python files count too, since they generate the cards' text."""
    digest = hashlib.sha256()
    for path in [*sorted(registry.ROOT.glob("*.py")), *sorted(registry.folder(slug).rglob("*"))]:
        if path.suffix in (".md", ".py", ".svg", ".toml"):
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
