from collections.abc import Iterable

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from games.cards import CardFacts
from rules import faces, languages
from rules.library import GameContent
from rules.services.art import has_art

register = template.Library()
register.simple_tag(faces.face, name="card_face")
register.simple_tag(faces.inline_text, name="card_markup")
register.simple_tag(has_art)
register.simple_tag(languages.found_as)

SECTIONS = {
    "rules": "Rules",
    "cards": "Cards",
    "glossary": "Glossary",
    "reference": "Quick reference",
    "turn": "A turn",
}
_PICKER = "rules/cards/language_picker.html"
_ROUTES = {"rules": "rulebook"}  # where a section's route isn't named as its path is


@register.simple_tag
def game_nav(game: GameContent, path: str) -> SafeString:
    section = path.removeprefix(game.url).partition("/")[0]

    def draw() -> SafeString:
        sections = [
            (name, reverse(f"rules:{_ROUTES.get(part, part)}", args=[game.slug]), part == section)
            for part, name in SECTIONS.items()
        ]
        context = {"game": game, "sections": sections, "current": section}
        return render_to_string("rules/game_nav.html", context)

    # Drawing it each time adds 0.6 ms to a card search page.
    return game.memo(("nav", section), draw)


@register.filter
def name_in(card: CardFacts, game: GameContent) -> SafeString:
    """A card's name in the reader's language, marked with `lang`."""
    return languages.name_html(game, card)


@register.filter
def plain_name_in(card: CardFacts, game: GameContent) -> str:
    """The same with no markup, for a title or an attribute."""
    return languages.name_of(game, card)


@register.simple_tag(takes_context=True)
def card_language_picker(context: template.Context, game: GameContent) -> SafeString:
    """Nothing, if the game's cards are in English alone."""
    if len(languages.languages_of(game)) == 1:
        return SafeString()
    language = languages.language_of(game)
    # Drawing these each time adds a fifth to a card search page.
    parts = game.memo(("language picker", language), lambda: _picker_parts(game, language))
    own = {"next": context["request"].get_full_path(), "csrf_token": context.get("csrf_token")}
    return render_to_string(_PICKER, parts | own)


def _picker_parts(game: GameContent, language: str) -> dict[str, str]:
    values = {
        "language": language,
        "current": languages.LANGUAGES[language],
        "languages": [(code, languages.LANGUAGES[code]) for code in languages.languages_of(game)],
    }
    return {
        "action": reverse("rules:card-language", args=[game.slug]),
        **{part: render_to_string(f"{_PICKER}#{part}", values) for part in ("summary", "choices")},
    }


@register.simple_tag
def cards_source_mark(game: GameContent) -> SafeString:
    """Leads to where the credits say how the game's cards were gathered."""
    values = {"game": game, "label": "Unverified" if game.spec.cards_unverified else ""}
    # Drawing it each time adds a twentieth to a card search page.
    return game.memo("cards' mark", lambda: render_to_string("components/source_mark.html", values))


@register.simple_tag
def card_items(game: GameContent, cards: Iterable[CardFacts]) -> SafeString:
    """The items of a `card-grid`."""
    return render_to_string("rules/cards/grid.html#items", {"game": game, "cards": cards})


@register.simple_tag
def rule_link(game: GameContent, rule_id: str) -> SafeString:
    """A short link such as "Rule 9.5"."""

    def draw() -> SafeString:
        rule = game.rule(rule_id)
        link = render_to_string("rules/parts/rule_link.html", {"rule": rule}) if rule else ""
        return SafeString(link.strip())

    # A tap in the builder shows three or more, and drawing each takes 180 of its 12,500 calls.
    return game.memo(("rule link", rule_id), draw)
