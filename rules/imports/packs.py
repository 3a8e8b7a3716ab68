"""Imports a whole game from a pack: a folder or zip of data files, with no code."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.db import transaction
from django.utils.text import slugify
from msgspec import structs

from cardsite import limits
from cardsite.text import counted, fold, listed
from games import registry
from games.campaigns import parse_campaigns
from games.cards import CardFacts, ReadyDeck
from games.data import DataError, decode_toml
from games.formats import parse_formats
from games.rulebook import Rulebook, parse_rulebook
from games.spec import Data, GameSpec
from rules.imports import pack_checks
from rules.imports.card_sheets import MOST_ERRORS, SheetReader
from rules.imports.changes import Preview, change_of, facts_of
from rules.imports.files import File
from rules.imports.pack_files import PackFiles
from rules.loading import GameSource, load_game
from rules.models import Card, Faction, Game, Rule

WITHDRAWN = "withdrawn"


class _Decks(Data, frozen=True):
    deck: tuple[ReadyDeck, ...] = ()


@dataclass(frozen=True)
class Pack:
    source: GameSource
    statuses: dict[str, str]  # of its banned and suspended cards, by code
    dated: date
    notes: list[str]


def example_folder() -> Path:
    """A wheel carries the example inside the package; a checkout has it beside it."""
    places = (settings.PACKAGE_DIR, settings.PACKAGE_DIR.parent)
    return next(path for place in places if (path := Path(place, "examples/harbour-run")).is_dir())


def import_pack(files: Iterable[File], replace: bool = False) -> tuple[Game, list[str]]:
    """Gives a report. Raises `DataError`, and changes nothing, if any file is wrong.

    A pack takes the place of another game that has its slug only with `replace`.
    """
    pack = read_pack(files)
    if not replace and (other := _other_game(pack.source)):
        raise DataError(
            f"/{pack.source.slug}/ is {other}, and this pack looks like another game. Give it a "
            f"slug of its own in game.toml, or use --replace to put it in place of {other}."
        )
    return _store(pack)


def preview_pack(files: Iterable[File]) -> Preview:
    """Imports the pack and undoes it, so that the preview can't differ from the real thing."""
    pack = read_pack(files)
    source, other = pack.source, _other_game(pack.source)
    with transaction.atomic():
        before, rules = _cards(source.slug), _rules(source.slug)
        _store(pack)
        after, new_rules = _cards(source.slug), _rules(source.slug)
        transaction.set_rollback(True)
    changes = (change_of(before.get(code), card) for code, card in after.items())
    gone = [card.name for code, card in before.items() if code not in after]
    withdrawn = sum(card.ban == WITHDRAWN for card in after.values())
    reworded = [title for key, (title, _) in rules.items() if new_rules.get(key) != rules[key]]
    notes = [
        *pack.notes,
        *[f"Deletes {counted(len(gone), 'card')}: {_some(gone)}."] * bool(gone),
        *[f"Keeps {counted(withdrawn, 'card')} as withdrawn: still in use."] * bool(withdrawn),
        *[f"Changes or deletes {counted(len(reworded), 'rule')}: {_some(reworded)}."]
        * bool(reworded),
    ]
    verb = "Puts" if other else "Updates" if rules else "Adds"
    summary = f"{verb} {_contents(source)}"
    return Preview(summary, notes, [change for change in changes if change], other)


def _other_game(source: GameSource) -> str:
    """The name of the game at this slug, unless the pack is a new edition of it."""
    earlier = Game.objects.filter(slug=source.slug).first()
    if earlier is None:
        return ""
    shared = earlier.card_set.filter(code__in=[card.code for card in source.cards])
    return "" if fold(earlier.name) == fold(source.spec.name) and shared.exists() else earlier.name


def _cards(slug: str) -> dict[str, CardFacts]:
    rows = Card.objects.filter(game=slug).select_related("faction")
    return {card.code: facts_of(card) for card in rows}


def _rules(slug: str) -> dict[str, tuple[str, str]]:
    return {rule.slug: (rule.title, rule.body) for rule in Rule.objects.filter(game=slug)}


def _some(names: list[str]) -> str:
    return ", ".join(names[:10]) + " and more" * (len(names) > 10)


def read_pack(files: Iterable[File]) -> Pack:
    pack = PackFiles(files)
    spec = decode_toml(pack.toml("game.toml"), GameSpec, "game.toml")
    slug = spec.slug or slugify(spec.name).replace("_", "-")[:50]
    _refuse(pack_checks.spec_faults(slug, spec))
    sheet = SheetReader(spec, registry.plugin(slug))
    printings = sheet.read_csv("cards.csv", pack.text("cards.csv"))
    if not 0 < len(printings) <= limits.PACK_CARDS:
        wanted = f"a pack takes 1 to {limits.PACK_CARDS:,}"
        raise DataError(f"cards.csv has {counted(len(printings), 'card')}; {wanted}.")
    decks = pack.toml("decks.toml") if "decks.toml" in pack.files else ""
    source = GameSource(
        slug=slug,
        spec=spec,
        rulebook=_rulebook(pack),
        formats=parse_formats(pack.toml("formats.toml"), "formats.toml"),
        cards=[structs.replace(each.card, origin="bundled") for each in printings],
        ready_decks=decode_toml(decks, _Decks, "decks.toml").deck,
        campaigns={PurePosixPath(name).stem: pack.toml(name) for name in pack.under("campaigns")},
    )
    _refuse(pack_checks.reference_faults(source))
    notes = sheet.notes
    if pack.passed_over:
        notes.append(f"Passed over {listed(pack.passed_over)}: a pack has no such file.")
    statuses = {each.card.code: each.status for each in printings if each.status}
    return Pack(source, statuses, pack.files["cards.csv"].dated, notes)


def _rulebook(pack: PackFiles) -> Rulebook:
    text = pack.text("rulebook.md")
    _refuse(pack_checks.rulebook_size_faults(text))
    figures = {name: pack.text(name) for name in pack.under("figures")}
    book = parse_rulebook(text, "rulebook.md", figures)
    _refuse(pack_checks.rulebook_faults(book, text))
    return book


def _refuse(faults: Iterator[str]) -> None:
    if found := list(islice(faults, MOST_ERRORS)):
        raise DataError("\n".join(found))


@transaction.atomic
def _store(pack: Pack) -> tuple[Game, list[str]]:
    source = pack.source
    Game.touch(source.slug)  # locks the game's row, so that imports take turns
    earlier = Game.objects.filter(slug=source.slug).first()
    _refuse(_clashes(source))
    if earlier:
        _refuse(_stranded_logs(earlier, source))
    cards = Card.objects.filter(game=source.slug)
    own = cards.filter(code__in=[card.code for card in source.cards])
    # The pack is the owner's latest word on its cards, so it outranks their earlier tables.
    own.update(origin=Card.Origin.BUNDLED, wordings={}, original=None, status="", status_date=None)
    game = load_game(source)
    for status in set(pack.statuses.values()):
        codes = [code for code, each in pack.statuses.items() if each == status]
        cards.filter(code__in=codes).update(status=status)
    notes = [*pack.notes, *_drop_cards(game, pack)]
    slugs = [faction.slug for faction in source.spec.factions]
    Faction.objects.filter(game=game, card__isnull=True).exclude(slug__in=slugs).delete()
    Game.touch(game.slug)
    return game, [*notes, f"{'Updated' if earlier else 'Added'} {_contents(source)}"]


def _contents(source: GameSource) -> str:
    parts = (
        counted(len(source.rulebook.rules), "rule"),
        counted(len(source.cards), "card"),
        counted(len(source.formats), "format"),
        counted(len(source.ready_decks), "ready deck"),
        counted(len(source.campaigns), "campaign"),
    )
    return f"{source.spec.name} at /{source.slug}/: {listed(list(parts))}."


def _clashes(source: GameSource) -> Iterator[str]:
    """A ready deck's address joins two slugs, so `a-b` with `c` could take that of `a`'s `b-c`."""
    ids = [f"{source.slug}-{deck.slug}" for deck in source.ready_decks]
    others = Game.objects.exclude(slug=source.slug).filter(deck__pk__in=ids)
    for name, deck_id in others.values_list("name", "deck__pk"):
        yield f"decks.toml: /decks/{deck_id}/ is a deck of {name}. Give yours another slug."


def _stranded_logs(game: Game, source: GameSource) -> Iterator[str]:
    old, new = (parse_campaigns(each.campaigns, game.slug) for each in (game, source))
    logged = set(game.campaign_set.filter(deleted=None).values_list("definition", flat=True))
    for slug in sorted(logged & old.keys()):
        if type(new.get(slug)) is not type(old[slug]):
            yield f"campaigns/{slug}.toml must stay, and keep its kind: players have logs of it."


def _drop_cards(game: Game, pack: Pack) -> Iterator[str]:
    """Cards that have left the pack are deleted, unless someone's deck or collection has them."""
    left = Card.objects.filter(game=game, origin=Card.Origin.BUNDLED)
    left = left.exclude(code__in=[card.code for card in pack.source.cards])
    if not left.exists():
        return
    decks = game.deck_set.filter(owner__isnull=False)
    lists = (
        *decks.values_list("cards", flat=True),
        *decks.values_list("snapshots__cards", flat=True),
    )
    used = {code for pairs in lists for code, _ in pairs or ()}
    used.update(game.ownedcard_set.values_list("code", flat=True))
    _, deleted = left.exclude(code__in=used).delete()
    if number := deleted.get(Card._meta.label):
        yield f"Deleted {counted(number, 'card')} that left the pack."
    left.exclude(status=WITHDRAWN).update(status=WITHDRAWN, status_date=None)
    if number := left.count():
        yield f"Kept {counted(number, 'card')} that left the pack, as withdrawn: still in use."
