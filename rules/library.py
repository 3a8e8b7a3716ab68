"""Each game's content, kept in memory until its revision in the database changes."""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from django.db import connection
from django.http import Http404

from cardsite.text import fold
from games import registry
from games.campaigns import Definition, parse_campaigns
from games.cards import CardFacts
from games.formats import Format
from games.spec import FactionSpec, GameSpec
from rules.catalogue import Catalogue
from rules.memo import Memo
from rules.models import Game, Rule, Term

T = TypeVar("T")
MEMO_ENTRIES = 10_000
MEMO_BYTES = 16 * 1024 * 1024  # for each game, in each worker


class GameContent:
    """One revision of a game. Treat it as read-only: threads share it."""

    def __init__(self, row: Game) -> None:
        self.row = row
        self.slug, self.name = row.slug, row.name
        self.revision = row.revision + row.bans_revision  # any change gives another
        self.url = f"/{row.slug}/"
        self.plugin = registry.plugin(row.slug)
        factions = tuple(
            FactionSpec(each.slug, each.name, each.colour, each.neutral)
            for each in row.faction_set.all()
        )
        spec = msgspec.json.decode(row.spec, type=GameSpec)
        self.spec = msgspec.structs.replace(spec, name=row.name, factions=factions)
        self.formats = msgspec.json.decode(row.formats, type=dict[str, Format])
        self.factions = {each.slug: each for each in factions}
        self.types = {each.slug: each for each in spec.types}
        self.rarities = {each.slug: each for each in spec.rarities}
        self.leader_type = next((each for each in spec.types if each.leader), None)
        self._building = threading.RLock()
        self._kept: dict[Hashable, Any] = {}
        self._memo = Memo(MEMO_BYTES, MEMO_ENTRIES)

    @property
    def catalogue(self) -> Catalogue:
        return self.keep(_catalogue)

    @cached_property
    def campaigns(self) -> dict[str, Definition]:
        """By slug, with the league that every game has."""
        return parse_campaigns(self.row.campaigns, self.slug)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """By id, in the rulebook's order."""
        return {rule.slug: rule for rule in Rule.objects.filter(game=self.slug)}

    @cached_property
    def retired_rules(self) -> dict[str, Rule]:
        return {old: rule for rule in self.rules.values() for old in rule.was}

    @cached_property
    def terms(self) -> list[Term]:
        terms = Term.objects.filter(game=self.slug).select_related("rule")
        return sorted(terms, key=lambda term: fold(term.name))

    @cached_property
    def terms_by_form(self) -> dict[str, Term]:
        """By the folded name and each other form."""
        by_form = {fold(form): term for term in self.terms for form in term.forms}
        return by_form | {fold(term.name): term for term in self.terms}

    def rule(self, rule_id: str) -> Rule | None:
        return self.rules.get(rule_id) or self.retired_rules.get(rule_id)

    def rule_url(self, rule_id: str) -> str:
        return f"{self.url}rules/{rule_id}/"

    def card_url(self, code: str) -> str:
        return f"{self.url}cards/{quote(code, safe='')}/"

    def is_leader(self, card: CardFacts | None) -> bool:
        return bool(card and self.leader_type and card.type == self.leader_type.slug)

    def type_name(self, card: CardFacts) -> str:
        return self.types[card.type].name if card.type in self.types else card.type.title()

    def rarity_name(self, card: CardFacts) -> str:
        return self.rarities[card.rarity].name if card.rarity in self.rarities else ""

    def faction_name(self, card: CardFacts) -> str:
        return self.factions[card.faction].name if card.faction in self.factions else ""

    def keep(self, make: Callable[["GameContent"], T]) -> T:
        """Builds something costly, such as an index, once for this revision.

        It outlives a change of bans. The catalogue's cards in it then show their new `ban`, but
        what is worked out from bans belongs in `memo`.
        """
        if make not in self._kept:
            with self._building:  # or each waiting thread would build its own
                if make not in self._kept:
                    self._kept[make] = make(self)
        value: T = self._kept[make]
        return value

    def remembers(self, key: Hashable) -> bool:
        return key in self._memo.values

    def memo(self, key: Hashable, make: Callable[[], T]) -> T:
        """Remembers something worked out from this revision, such as a card's HTML."""
        memo = self._memo  # a ban may replace it meanwhile, and what we make is then out of date
        try:
            value: T = memo.values[key]
        except KeyError:
            value = make()
            memo.add(key, value)
        return value

    def _follow_bans(self, bans_revision: str) -> None:
        with self._building:
            if bans_revision == self.row.bans_revision:
                return
            if _catalogue in self._kept:
                self.catalogue.read_bans()
            self._memo = Memo(MEMO_BYTES, MEMO_ENTRIES)
            self.revision = self.row.revision + bans_revision
            self.row.bans_revision = bans_revision


def _catalogue(game: GameContent) -> Catalogue:
    return Catalogue(game.slug, game.spec, game.plugin)


_loaded: dict[str, GameContent] = {}


def all_games() -> dict[str, GameContent]:
    """Every game by slug, in the site's order. It costs one small query."""
    global _loaded
    # Nearly every request asks, and the ORM would take ten times as long.
    with connection.cursor() as cursor:
        cursor.execute("SELECT slug, revision, bans_revision FROM rules_game")
        revisions = cursor.fetchall()
    games, fresh = _loaded, []
    for slug, revision, bans_revision in revisions:
        if (game := games.get(slug)) and game.row.revision == revision:
            fresh.append(game)
            if game.row.bans_revision != bans_revision:
                game._follow_bans(bans_revision)
    if not len(fresh) == len(games) == len(revisions):
        changed = Game.objects.exclude(slug__in=[game.slug for game in fresh])
        fresh += [GameContent(row) for row in changed]
        fresh.sort(key=lambda game: (game.spec.order, game.name))
        games = _loaded = {game.slug: game for game in fresh}
    return games


def loaded_games() -> dict[str, GameContent]:
    """The games as this worker last saw them, without a query."""
    return _loaded


def get_game(slug: str) -> GameContent:
    games = all_games()
    if slug not in games:
        raise Http404(f"There is no game {slug!r}. The games are: {', '.join(games)}.")
    return games[slug]
