"""The lists of one-offs that formats allow for a season."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef

from games import registry
from rules.library import GameContent
from rules.models import Game
from rules.one_offs.by_key import rows_by_key
from rules.one_offs.models import Pool, PoolCard


@transaction.atomic
def store_pool(game: Game | GameContent, slug: str, season: str, codes: Iterable[str]) -> int:
    """Replaces a pool with a season's list, and gives its size."""
    keys = set(map(registry.plugin(game.slug).card_key, codes))
    pool, _ = Pool.objects.select_for_update().get_or_create(game_id=game.slug, slug=slug)
    if (pool.season, set(pool.cards.values_list("key", flat=True))) != (season, keys):
        pool.season = season
        pool.save()
        pool.cards.all().delete()
        PoolCard.objects.bulk_create((PoolCard(pool=pool, key=k) for k in sorted(keys)), 500)
        Game.touch(game.slug)
    return len(keys)


def season(game: GameContent, slug: str) -> str | None:
    """The name of the pool's season; None if no list is loaded. One query a revision."""
    return next((pool.season for pool in game.keep(_pools).values() if pool.slug == slug), None)


def in_pool(game: GameContent, slug: str) -> Exists:
    """A condition for `OneOff.objects.filter`."""
    ids = [pk for pk, pool in game.keep(_pools).items() if pool.slug == slug]
    return Exists(PoolCard.objects.filter(pool__in=ids, key=OuterRef("key")))


def pools_of(game: GameContent, keys: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The slugs of the pools that hold each of these keys."""
    found: dict[str, tuple[str, ...]] = defaultdict(tuple)
    if pools := game.keep(_pools):
        for key, pool in sorted(rows_by_key(PoolCard, ("key", "pool_id"), keys, pool_id=pools)):
            found[key] += (pools[pool].slug,)
    return found


def _pools(game: GameContent) -> dict[int, Pool]:
    return {pool.pk: pool for pool in Pool.objects.filter(game=game.slug)}
