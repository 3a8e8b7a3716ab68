"""What a deck can be compared with: its own past, an earlier playtest's copy, or another deck."""

from collections.abc import Iterator, Sequence

from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from cardsite.accounts.models import User
from cardsite.templatetags.ui import ago
from cardsite.text import counted, listed, tidy
from decks import history
from decks.contents import Contents
from decks.editing import difference
from decks.lines import full_title
from decks.models import Deck
from decks.validation import is_legal
from games.cards import DeckList
from games.engine.modes import SetupError
from play.models import Playtest
from play.playtests.plans import Plan
from rules.library import GameContent

PLAYTEST, ITS_BASELINE = "playtest:", "@baseline"
OFFERED = 8  # of each kind
_EDITS_READ, _CHANGES_NAMED = 100, 2
Choices = list[tuple[str, str]]


def find_baseline(game: GameContent, reference: str, viewer: User | None) -> Deck | DeckList:
    """By `ID`, `ID@VERSION`, `playtest:ID` or `playtest:ID@baseline`.

    Raises `Http404` or `SetupError`.
    """
    if reference.startswith(PLAYTEST):
        test_id = tidy(reference.removeprefix(PLAYTEST).removesuffix(ITS_BASELINE))
        test = get_object_or_404(Playtest.objects.owned_by(viewer), pk=test_id)
        if test.game_id != game.slug:
            raise SetupError(f"That playtest is of another game than {game.name}.")
        plan = Plan.of(test)
        if reference.endswith(ITS_BASELINE):
            if plan.baseline is None:
                raise SetupError("That playtest compared its deck with no other.")
            return plan.baseline
        return replace(plan.deck, name=f"{test.deck_name}, as tested before")
    deck, state = history.look_up(reference, viewer)
    return Deck(
        owner_id=deck.owner_id,
        game_id=deck.game_id,
        name=state.label,
        format=state.fields["format"],
        cards=list(state.cards.items()),
    )


def own_past(game: GameContent, deck: Deck, viewer: User | None) -> list[tuple[str, Choices]]:
    """A picker's groups. Tests and edits are left out where the cards were as they are now."""
    tests = Playtest.objects.owned_by(viewer).filter(deck=deck).only("plan", "created")[:OFFERED]
    now = Contents(game, deck.cards, deck.owner_id).by_card
    tested: Choices = []
    for test in tests:
        then = {card.code: copies for card, copies in Plan.of(test).deck.cards}
        if then != now:
            label = f"Tested {ago(test.created)}: {_unlike(game, now, then)}"
            tested.append((f"{PLAYTEST}{test.pk}", label))
    groups = [("Earlier playtests", tested)]
    if deck.is_owned_by(viewer):
        saved = [(f"{deck.pk}@{each.pk}", each.name) for each in deck.snapshots.defer("cards")]
        groups += [("Saved versions", saved), ("History", _edits(game, deck, now))]
    return groups


def _edits(game: GameContent, deck: Deck, now: dict[str, int]) -> Choices:
    """The latest versions that were legal. Half-way through a swap, a deck often isn't."""
    past = list(_versions(deck))
    contents = Contents.of_each(game, [(cards.items(), deck.owner_id) for _, _, cards in past])
    seen, found = [now], Choices()
    for (version, slug, _), then in zip(past, contents, strict=True):
        if len(found) < OFFERED and then.by_card not in seen and is_legal(then, slug):
            seen.append(then.by_card)
            label = f"Edit {version}: {_unlike(game, now, then.by_card)}"
            found.append((f"{deck.pk}@{version}", label))
    return found


def _versions(deck: Deck) -> Iterator[tuple[int, str, dict[str, int]]]:
    """The number, format and cards from before each change of cards, the latest first."""
    cards, slug = deck.quantities, deck.format
    for change in deck.changes.filter(version__gt=1).order_by("-version")[:_EDITS_READ]:
        cards = cards | {code: old for code, (old, _) in change.cards.items()}
        slug = change.fields.get("format", [slug])[0]
        if change.cards:
            yield change.version - 1, slug, {code: n for code, n in cards.items() if n}


def _unlike(game: GameContent, now: dict[str, int], then: dict[str, int]) -> str:
    """Such as "had 3 Kitsune and no Inari"."""
    changes: Sequence[tuple[str, Sequence[int]]] = list(difference(now, then).items())
    if len(changes) > _CHANGES_NAMED:
        return f"{counted(len(changes), 'card')} differ"
    parts = []
    for code, (_, held) in sorted(changes, key=lambda change: change[1][0] - change[1][1]):
        card = game.catalogue.find(code)
        parts.append(f"{held or 'no'} {full_title(game, card) if card else code}")
    return f"had {listed(parts)}"
