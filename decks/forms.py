from collections.abc import Mapping
from typing import Any

from django import forms

from cardsite import limits
from cardsite.text import tidy, tidy_lines
from decks.editing import EditError
from decks.pasting import clean_tags
from rules.library import GameContent


def game_choices(games: Mapping[str, GameContent]) -> tuple[tuple[str, str], ...]:
    return tuple((slug, game.name) for slug, game in games.items())


def format_choices(game: GameContent) -> list[tuple[str, str]]:
    return [(slug, each.label) for slug, each in game.formats.items()]


def serial_number(typed: str) -> int | None:
    """None if it was left empty. Raises `EditError`."""
    typed = typed.strip()
    if typed and not (typed.isdecimal() and len(typed) < 8):
        raise EditError("A serial number is a whole number of up to seven digits.")
    return int(typed) if typed else None


class ListForm(forms.Form):
    decklist = forms.CharField(
        label="Paste a list, a deck code or a link",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off"}),
        help_text="A list has names or codes with their counts. CSV and JSON work too.",
    )
    file = forms.FileField(label="Or choose a file", required=False)

    def clean(self) -> dict[str, Any]:
        pasted, file = self.cleaned_data.get("decklist", ""), self.cleaned_data.get("file")
        if pasted.strip() and file:
            raise forms.ValidationError("Give either a pasted list or a file, not both.")
        if not pasted.strip() and not file and not self.errors:
            raise forms.ValidationError("Paste a list, or choose a file.")
        return {**self.cleaned_data, "source": file.read() if file else pasted}

    def refuse(self, error: Exception) -> None:
        """Shows each of the error's lines by itself."""
        for line in str(error).splitlines():
            self.add_error(None, line)


class DetailsForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH)
    format = forms.ChoiceField()
    tags = forms.CharField(
        required=False,
        max_length=2 * limits.TAGS * limits.TAG_LENGTH,
        help_text=f"Up to {limits.TAGS}, separated by commas.",
    )
    notes = forms.CharField(
        required=False,
        max_length=limits.NOTES_LENGTH,
        widget=forms.Textarea({"rows": 9}),
        help_text="Markdown works: **bold**, lists, headings and links.",
    )
    version = forms.IntegerField(min_value=1, widget=forms.HiddenInput)

    def __init__(self, game: GameContent, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["format"] = forms.ChoiceField(choices=format_choices(game))

    def clean_name(self) -> str:
        if name := tidy(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Give the deck a name.")

    def clean_tags(self) -> list[str]:
        tags = [tag for tag in self.cleaned_data["tags"].split(",") if tag.strip()]
        if len(tags) > limits.TAGS or any(len(tag.strip()) > limits.TAG_LENGTH for tag in tags):
            raise forms.ValidationError(
                f"Give at most {limits.TAGS} tags, of up to {limits.TAG_LENGTH} characters each."
            )
        return clean_tags(tags)

    def clean_notes(self) -> str:
        return tidy_lines(self.cleaned_data["notes"])
