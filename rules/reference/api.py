from functools import partial
from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.api import PublicView
from rules.library import GameContent, get_game
from rules.models import Rule, Term
from rules.prose import plain_text
from rules.reference.outline import Outline


class RuleSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    id = serializers.CharField(help_text="Stable, unlike the number.")
    number = serializers.CharField()
    chapter = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField(help_text="Plain text.")
    url = serializers.CharField(help_text="The path of the rule's page.")


class RuleDetailSerializer(RuleSerializer):
    refers_to = serializers.ListField(child=serializers.CharField())
    referred_to_by = serializers.ListField(child=serializers.CharField())


class TermSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    forms = serializers.ListField(child=serializers.CharField())
    definition = serializers.CharField()
    rule = serializers.CharField()


def present_rule(game: GameContent, rule: Rule) -> dict[str, Any]:
    return game.memo(
        ("rule as data", rule.slug),
        lambda: {
            "game": game.slug,
            "id": rule.slug,
            "number": rule.number,
            "chapter": rule.chapter,
            "title": rule.title,
            "text": plain_text(rule.body),
            "url": game.rule_url(rule.slug),
        },
    )


def _present_term(term: Term) -> dict[str, Any]:
    rule = term.rule.slug
    return {"name": term.name, "forms": term.forms, "definition": term.definition, "rule": rule}


class RulesView(PublicView):
    @extend_schema(operation_id="rules_list", tags=["rules"], responses=RuleSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """A game's rules, in the rulebook's order."""
        content = get_game(game)
        return self.page(list(content.rules.values()), partial(present_rule, content))


class RuleView(PublicView):
    @extend_schema(operation_id="rules_retrieve", tags=["rules"], responses=RuleDetailSerializer)
    def get(self, request: Request, game: str, rule_id: str) -> Response:
        """A rule by its id, a retired id or its number, with its cross-references."""
        content = get_game(game)
        outline = content.keep(Outline)
        rule = content.rule(rule_id) or outline.by_number.get(rule_id)
        if rule is None:
            raise Http404(f"{content.name} has no rule with that id or number.")
        links = {
            "refers_to": [each.slug for each in outline.referred_to(rule)],
            "referred_to_by": [each.slug for each in outline.referrers.get(rule.slug, ())],
        }
        return Response(present_rule(content, rule) | links)


class GlossaryView(PublicView):
    @extend_schema(operation_id="terms_list", tags=["rules"], responses=TermSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """A game's glossary, in alphabetical order."""
        return self.page(get_game(game).terms, _present_term)
