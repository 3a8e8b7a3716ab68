"""Jobs that run in a site's own process, on its database: filling it, and weighing it."""

import random
import subprocess
import sys
from datetime import date
from typing import Any

import django
from msgspec.structs import replace

from tests.serving import ROOT, Site

DECKS, CAMPAIGNS, USERS = 100_000, 10_000, 5000


def inside(site: Site, job: str) -> str:
    command = [sys.executable, "-m", "benchmarks.inside", job]
    return subprocess.check_output(command, env=site.environment, cwd=ROOT, text=True)


def match_size() -> None:
    """Kilobytes for each finished match, over all that the `play` app stores."""
    from django.apps import apps

    from play.models import Match

    def size(value: Any) -> int:
        return len(value) if isinstance(value, bytes | memoryview) else len(str(value))

    models = apps.get_app_config("play").get_models()
    total = sum(
        size(v) for model in models for row in model._default_manager.values_list() for v in row
    )
    print(total / 1024 / Match.objects.count())


def more_rules() -> None:
    """A hundred times the rules. Each copy drops some words, so that no two are alike."""
    from rules.models import Game, Rule

    dice, rules = random.Random(1), list(Rule.objects.all())
    for copy in range(1, 100):
        Rule.objects.bulk_create(
            Rule(
                game_id=rule.game_id,
                slug=f"{rule.slug}.{copy}",
                number=f"{copy}.{rule.position}",
                position=copy * 1000 + rule.position,
                chapter=rule.chapter,
                title=rule.title,
                body=" ".join(word for word in rule.body.split(" ") if dice.random() < 0.9),
                also=rule.also,
            )
            for rule in rules
        )
    for slug in Game.objects.values_list("slug", flat=True):
        Game.touch(slug)


def more_cards() -> None:
    """Ten times the catalogue: each family again under nine further numbers."""
    from games.altered.codes import parse_code
    from games.catalogue import PrintingFacts
    from rules.imports.storing import import_printings
    from rules.library import get_game

    game, printings = get_game("altered"), []
    for card in game.catalogue.cards:
        for code in filter(None, map(parse_code, game.catalogue.codes_of(card.code))):
            for copy in range(1, 10):
                new = replace(code, number=code.number % 100 + 100 * copy)
                name = f"{card.name} {'ABCDEFGHIJ'[copy]}"
                facts = replace(card, code=str(new), name=name, family=new.family, set=new.set)
                printings.append(PrintingFacts(facts, set_name=game.catalogue.set_names[new.set]))
    import_printings(game.row, printings, date.today())


def community() -> None:
    """Users with decks, one in ten of them published, and campaigns with short logs."""
    from django.db import transaction

    from campaigns import recording
    from cardsite.accounts.models import User
    from decks import gallery
    from decks.models import Deck, GalleryTerm
    from rules.library import get_game

    game = get_game("altered")
    ready = list(Deck.objects.ready().filter(game="altered"))
    terms = [gallery.terms(game, deck) for deck in ready]
    with transaction.atomic():
        users = User.objects.bulk_create(User(username=f"player{n}") for n in range(USERS))
        for user in users:
            decks = Deck.objects.bulk_create(
                Deck(
                    owner=user,
                    game_id="altered",
                    name=ready[n % 6].name,
                    cards=ready[n % 6].cards,
                    sharing="private" if n % 10 else "public",
                )
                for n in range(DECKS // USERS)
            )
            GalleryTerm.objects.bulk_create(
                GalleryTerm(deck=decks[n], term=term, updated=decks[n].updated)
                for n in range(0, len(decks), 10)
                for term in terms[n % 6]
            )
            for _ in range(CAMPAIGNS // USERS):
                campaign = recording.create(
                    recording.blank(game, "league", ["A", "B"]), user, "League"
                )
                recording.append(
                    game, campaign, campaign.version, {"kind": "note", "text": "Hello"}, "A"
                )


if __name__ == "__main__":
    django.setup()
    {job.__name__: job for job in (match_size, more_rules, more_cards, community)}[sys.argv[1]]()
