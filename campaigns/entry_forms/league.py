"""A league's decks and results."""

from typing import Any

from django import forms

from campaigns.entry_forms.base import EntryForm, any_of, line, one_of
from cardsite import limits
from decks.models import Deck


class DeckForm(EntryForm):
    title = "Set a player's deck"

    def own_fields(self) -> dict[str, forms.Field]:
        decks = Deck.objects.live().filter(game=self.tracker.game.slug).values_list("pk", "name")
        mine = decks.filter(owner=self.user).order_by("-updated")[: limits.PAGE_SIZE]
        self.decks = dict([*mine, *decks.filter(owner=None).order_by("name")])
        if self.initial.get("deck"):
            self.decks.setdefault(self.initial["deck"], self.initial.get("name", ""))
        choices = [("", "None"), *self.decks.items()]
        hint = "The others can open a deck of yours only if you share it."
        return {
            "player": one_of("Player", self.players),
            "deck": forms.ChoiceField(
                label="A deck on this site", choices=choices, required=False, help_text=hint
            ),
            "name": line("Or the deck's name", required=False),
        }

    def entry(self) -> dict[str, Any]:
        fields = super().entry()
        return fields | {"name": self.decks.get(fields["deck"], fields["name"])}


class ResultForm(EntryForm):
    title, has_note = "Record a result", True

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            "players": any_of("Who played?", self.players, True, initial=self.tracker.next_pair()),
            "winners": any_of("Who won?", self.players, help_text="Pick nobody for a draw."),
        }


class FinishForm(EntryForm):
    title, has_note = "End the season", True
