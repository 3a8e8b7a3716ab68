"""The admin's form for a card, with the choices of its game."""

from typing import Any

from django import forms

from rules.imports.card_sheets import LARGEST_NUMBER
from rules.library import get_game
from rules.models import Card, Faction


class CardForm(forms.ModelForm[Card]):
    faction = forms.ModelChoiceField(Faction.objects.none(), required=False, empty_label="None")
    type = forms.ChoiceField()
    rarity = forms.ChoiceField(required=False)
    cost = forms.IntegerField(required=False, min_value=-LARGEST_NUMBER, max_value=LARGEST_NUMBER)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        card, fields = self.instance, dict[str, Any](self.fields)
        self.game = game = get_game(card.game_id)
        if "type" not in fields:  # someone who may only view
            return
        fields["faction"].queryset = Faction.objects.filter(game=card.game_id)
        types = {slug: each.name for slug, each in game.types.items()}
        rarities = {"": "None"} | {slug: each.name for slug, each in game.rarities.items()}
        fields["type"].choices = {card.type: card.type} | types
        fields["rarity"].choices = {card.rarity: card.rarity} | rarities
        fields["stats"].help_text = f"Its keys: {', '.join(s.key for s in game.spec.stats)}."
        for name in ("stats", "subtypes", "text", "footer", "note"):
            fields[name].widget.attrs["rows"] = 4 if name == "text" else 2

    def clean_stats(self) -> dict[str, int]:
        stats = self.cleaned_data["stats"] or {}
        if not isinstance(stats, dict) or not all(
            type(value) is int and abs(value) <= LARGEST_NUMBER for value in stats.values()
        ):
            raise forms.ValidationError('Give whole numbers by key, as in {"power": 2}.')
        known = {*self.instance.stats, *(stat.key for stat in self.game.spec.stats)}
        if unknown := sorted(stats.keys() - known):
            raise forms.ValidationError(f"{self.game.name} has no stat {unknown[0]!r}.")
        return stats

    def clean_subtypes(self) -> list[str]:
        subtypes = self.cleaned_data["subtypes"] or []
        if not isinstance(subtypes, list) or not all(
            isinstance(each, str) and each.isprintable() for each in subtypes
        ):
            raise forms.ValidationError('Give a list of words, as in ["Robot"].')
        return subtypes

    def clean(self) -> None:
        for name in ("text", "footer", "note"):  # browsers send line breaks as CRLF
            if name in self.cleaned_data:
                self.cleaned_data[name] = self.cleaned_data[name].replace("\r\n", "\n")
