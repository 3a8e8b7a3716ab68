"""A league's decks and results."""

from typing import Any

from django import forms

from campaigns.entry_forms.base import EntryForm, any_of, line, one_of
from cardsite import limits
from cardsite.text import listed
from companions.hosting import can_seat
from decks.labels import deck_labels
from decks.models import Deck


class DeckForm(EntryForm):
    title = "Set a player's deck"

    def own_fields(self) -> dict[str, forms.Field]:
        game = self.tracker.game
        decks = Deck.objects.live().filter(game=game.slug)
        mine = decks.filter(owner=self.user).order_by("-updated")[: limits.PAGE_SIZE]
        offered = [*mine, *decks.filter(owner=None).order_by("name")]
        self.decks = {deck.pk: deck.name for deck in offered}
        if self.initial.get("deck"):
            self.decks.setdefault(self.initial["deck"], self.initial.get("name", ""))
        choices = [("", "None"), *(self.decks | deck_labels({game.slug: game}, offered)).items()]
        hint = "The others see whether it is legal. They can open it only if you share it."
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
        names, game = self.tracker.names, self.tracker.game
        # Only where there is no other choice.
        usual = names if len(names) == 1 or (len(names) == 2 and can_seat(game, 2)) else []
        is_lost = bool(self.initial.get("lost"))
        is_draw = "winners" in self.initial and not self.initial["winners"] and not is_lost
        fields = {
            "players": any_of("Who played?", self.players, True, initial=usual),
            "winners": any_of("Who won?", self.players),
            "nobody": forms.BooleanField(label="Nobody won", required=False, initial=is_draw),
        }
        if "lost" in self.initial:
            fields["lost"] = forms.BooleanField(label="Everyone lost to the game", required=False)
        return fields

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("winners") and (chosen.get("nobody") or chosen.get("lost")):
            self.add_error("winners", "Choose who won, or that nobody did, but not both.")

    def entry(self) -> dict[str, Any]:
        return {name: value for name, value in super().entry().items() if name != "nobody"}

    def doubts(self) -> list[str]:
        chosen, game = self.cleaned_data, self.tracker.game
        players, winners = chosen["players"], chosen["winners"]
        stored = [set(self.initial.get(name, ())) for name in ("players", "winners")]
        if stored == [set(players), set(winners)]:
            return []  # it was played on the site, or they have been asked before
        doubts = []
        if len(players) == 1 and can_seat(game, 2):
            doubts.append(f"{players[0]} has no opponent.")
        elif len(players) > 2 and not can_seat(game, len(players)):
            doubts.append(f"{game.name} isn't usually played by {len(players)} at once.")
        if len(winners) == len(players) > 1:
            doubts.append(f"{listed(winners)} would each get a win, and nobody a loss.")
        if not (winners or chosen["nobody"] or chosen.get("lost")):
            counts_as = "a draw" if len(players) > 1 else "a loss"
            doubts.append(f"No winner is chosen, so this counts as {counts_as}.")
        return doubts


class FinishForm(EntryForm):
    title, has_note = "End the season", True
