from typing import Any

from django import forms

from cardsite import limits
from cardsite.text import tidy
from decks.labels import deck_labels
from decks.lists.entries import ListError
from decks.models import Deck
from events import entering
from events.access import Access
from events.entries import MOST_MINUTES, MOST_ROUNDS, EventError
from games import registry
from rules.library import GameContent

_MOST_DECKS = 200  # in the picker


def _chips(label: str, choices: dict[Any, str], kind: Any = int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=kind, widget=forms.RadioSelect
    )


def _points(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=99)


class SettingsForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH)
    format = forms.ChoiceField()
    decklists = forms.BooleanField(label="Ask for decklists, and check them", required=False)
    rounds = forms.IntegerField(
        label="Swiss rounds",
        required=False,
        min_value=1,
        max_value=MOST_ROUNDS,
        widget=forms.NumberInput({"placeholder": "Automatic"}),
        help_text="Automatic is 3 for 5 to 8 players, 4 for up to 16, and so on.",
    )
    minutes = forms.IntegerField(
        label="Minutes a round", min_value=0, max_value=MOST_MINUTES, help_text="0 for no clock."
    )
    best_of = _chips("Matches", {1: "One game", 3: "Best of three"})
    cut = _chips("Top cut", {0: "None", 4: "Top 4", 8: "Top 8"})
    win, draw, loss = _points("Win"), _points("Draw"), _points("Loss")
    tie_break = _chips(
        "First tie-break",
        {"opponents": "Opponents' match-win rate", "head-to-head": "Head to head"},
        str,
    )
    floor = _chips(
        "An opponent's rate counts as at least",
        {"third": "A third", "quarter": "A quarter", "none": "No minimum"},
        str,
    )
    joining = forms.BooleanField(label="The link and QR code take new players", required=False)

    def __init__(self, game: GameContent, *args: Any, is_frozen: bool = False, **options: Any):
        super().__init__(*args, **options)
        engine = registry.engine(game.slug)
        duels = [mode for mode in engine.modes if 2 in mode.seats] if engine else []
        played = {slug for mode in duels for slug in mode.deck_formats}
        offered = (played | {self.initial["format"]}) if played else set(game.formats)
        labels = {slug: each.label for slug, each in game.formats.items() if slug in offered}
        self.fields["format"] = forms.ChoiceField(choices=labels, disabled=is_frozen)


class PlayerForm(forms.Form):
    """Its cleaned `list` is the one that was pasted or picked, if any."""

    name = forms.CharField(max_length=limits.PLAYER_NAME_LENGTH)
    deck = forms.ChoiceField(label="Pick a deck", required=False)
    decklist = forms.CharField(
        label="Or paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "autocapitalize": "off"}),
        help_text="Names or codes with counts, a deck code, or a deck's link.",
    )

    def __init__(self, access: Access, *args: Any, player: int | None = None, **options: Any):
        super().__init__(*args, **options)
        self.access, self.player = access, player
        if self.initial.get("decklist"):
            self.fields["decklist"].label = "Or edit this list, or paste another"
        game = access.game
        decks = Deck.objects.live().filter(game=game.slug)
        shelves = {
            "Your decks": decks.owned_by(access.user).order_by("-updated"),
            "Starter decks": decks.ready().order_by("name"),
        }
        groups = {
            name: deck_labels({game.slug: game}, shelf[:_MOST_DECKS])
            for name, shelf in shelves.items()
        }
        choices = {"": "Choose…", **{name: each for name, each in groups.items() if each}}
        self.fields["deck"] = forms.ChoiceField(
            label="Pick a deck", required=False, choices=choices
        )

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        if not name:
            raise forms.ValidationError("Give a name.")
        if entering.is_taken(self.access, name, but=self.player):
            taken = f"There is already a player named {name}. Add an initial or a nickname."
            if self.player is None and not self.access.is_organiser:
                taken += " If that player is you, ask the organiser to give you your place back."
            raise forms.ValidationError(taken)
        return name

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        text, deck = given.get("decklist", ""), given.get("deck", "")
        if tidy(text) == tidy(self.initial.get("decklist", "")):
            text = ""  # the box starts with the present list, to edit
        if tidy(text) and deck:
            self.add_error("decklist", "Pick a deck or paste a list, not both.")
            return given
        try:
            given["list"] = entering.read_list(self.access, text, deck)
        except (ListError, EventError) as error:
            field = "deck" if deck else "decklist"
            self.add_error(field, forms.ValidationError(str(error).splitlines()))
        return given
