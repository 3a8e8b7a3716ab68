"""Forms that take their fields from a game's modes."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from cardsite import limits
from cardsite.accounts.models import User
from decks.labels import deck_labels
from decks.models import Deck
from games.engine.modes import Mode, Setting
from play.models import BOT, EXPERT, FRIEND, HUMAN, RANDOM
from play.playtests.queue import DEFAULT_GAMES
from rules.library import GameContent, all_games

PLAYER_NAMES = (
    (HUMAN, "You"),
    (FRIEND, "Friend, by link"),
    (BOT, "Bot"),
    (EXPERT, "Expert bot"),
    (RANDOM, "Random moves"),
)
DECKS_OFFERED = 200
MENU = 10  # so few numbers are picked, not typed


def decks_on_offer(game: GameContent, user: User | None, named: Deck | None) -> list[Deck]:
    """The user's decks, the ready ones, and one that a link named."""
    decks = Deck.objects.live().filter(game=game.slug).defer("notes")
    own = decks.owned_by(user).order_by("-updated")[:DECKS_OFFERED]
    return list(dict.fromkeys([*filter(None, [named]), *own, *decks.ready().order_by("name")]))


class ModeForm(forms.Form):
    """A choice of mode that reloads the form, and the chosen mode's options."""

    def __init__(self, modes: Sequence[Mode], mode: Mode, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.modes, self.chosen = modes, mode
        choices = [(each.slug, each.name) for each in modes]
        self.fields["mode"] = forms.ChoiceField(choices=choices, initial=mode.slug, required=False)
        for setting in mode.settings:
            field = self.fields[self._key(setting)] = _setting_field(setting)
            field.rule = setting.rule  # type: ignore[attr-defined]  # the template links it
        self.fields["seed"] = forms.IntegerField(
            required=False,
            min_value=0,
            max_value=2**63 - 1,
            help_text="The same seed shuffles the same way. Leave it empty for a random shuffle.",
        )

    def _key(self, setting: Setting) -> str:
        """Modes may share a key but not its default."""
        return f"{self.chosen.slug}-{setting.key}"

    def _setting_fields(self, main: bool) -> list[forms.BoundField]:
        keys = self.chosen.main_settings
        return [
            self[self._key(each)] for each in self.chosen.settings if (each.key in keys) == main
        ]

    def main_fields(self) -> list[forms.BoundField]:
        return self._setting_fields(main=True)

    def option_fields(self) -> list[forms.BoundField]:
        return [*self._setting_fields(main=False), self["seed"]]

    def has_option_errors(self) -> bool:
        return any(field.errors for field in self.option_fields())

    def options(self) -> dict[str, object]:
        given = {each.key: self.cleaned_data[self._key(each)] for each in self.chosen.settings}
        return {key: value for key, value in given.items() if value not in (None, "")}


def _setting_field(setting: Setting) -> forms.Field:
    label = f"{setting.name} (unofficial)" if setting.ours else setting.name
    common: Mapping[str, Any] = {"label": label, "initial": setting.default, "required": False}
    if isinstance(setting.default, bool):
        return forms.BooleanField(**common)
    if isinstance(setting.default, int):
        numbers = range(setting.low, setting.high + 1)
        menu = forms.Select(choices=[(n, n) for n in numbers]) if len(numbers) <= MENU else None
        return forms.IntegerField(
            min_value=setting.low, max_value=setting.high, widget=menu, **common
        )
    return forms.ChoiceField(choices=list(setting.choices.items()), **common)


class StartForm(ModeForm):
    def __init__(
        self, modes: Sequence[Mode], mode: Mode, seats: int, decks: list[Deck], **arguments: Any
    ) -> None:
        super().__init__(modes, mode, **arguments)
        self.seat_count, fields = seats, self.fields
        counts = [(count, str(count)) for count in sorted(mode.seats)]
        fields["seats"] = forms.ChoiceField(choices=counts, required=False)
        self.initial["seats"] = seats
        for seat in range(seats):
            fields[f"player{seat}"] = forms.ChoiceField(
                label=f"Seat {seat + 1}",
                choices=[(HUMAN, "Someone on this device"), *PLAYER_NAMES[1:]]
                if seat
                else PLAYER_NAMES,
                initial=BOT if seat else HUMAN,
            )
            fields[f"deck{seat}"] = deck_field("Deck", decks, mode.deck_formats, mode.default_deck)
            fields[f"name{seat}"] = forms.CharField(
                label="Name", max_length=limits.NAME_LENGTH, required=False
            )
            fields[f"name{seat}"].widget.attrs["placeholder"] = "Optional"
        if mode.table_deck_formats:
            fields["table_deck"] = deck_field("Shared deck", decks, mode.table_deck_formats)

    def seat_fields(self) -> list[list[forms.BoundField]]:
        kinds = ("player", "name", "deck")
        return [[self[f"{kind}{seat}"] for kind in kinds] for seat in range(self.seat_count)]

    def by_seat(self, kind: str) -> list[str]:
        return [self.cleaned_data[f"{kind}{seat}"] for seat in range(self.seat_count)]


def deck_field(
    label: str, decks: list[Deck], formats: Sequence[str], default: str = "Default deck"
) -> forms.ChoiceField:
    fitting = [deck for deck in decks if deck.format in formats]
    labels = deck_labels(all_games(), fitting)
    groups = {
        "Your decks": [(deck.pk, labels[deck.pk]) for deck in fitting if deck.owner_id],
        "Starter decks": [(deck.pk, labels[deck.pk]) for deck in fitting if not deck.owner_id],
    }
    choices: list[Any] = [("", default), *(each for each in groups.items() if each[1])]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class PlaytestForm(ModeForm):
    def __init__(
        self, modes: Sequence[Mode], mode: Mode, opponents: list[Deck], **arguments: Any
    ) -> None:
        super().__init__(modes, mode, **arguments)
        self.fields["games"] = forms.IntegerField(
            min_value=1,
            max_value=limits.PLAYTEST_GAMES,
            initial=DEFAULT_GAMES,
            help_text="Four times the games make the estimate twice as sharp.",
        )
        if opponents:
            self.fields["opponents"] = forms.MultipleChoiceField(
                label="Opponents",
                choices=list(deck_labels(all_games(), opponents).items()),
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": "Pick at least one deck."},
            )
