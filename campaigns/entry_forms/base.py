"""What all entry forms share, and those that every campaign has."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms

from cardsite import limits
from cardsite.accounts.models import User

Choices = Iterable[tuple[Any, str]]


def split_names(text: str) -> list[str]:
    return [name for each in re.split(r"[,，、\n\r]", text) if (name := each.strip())]


def line(
    label: str, required: bool = True, most: int = limits.NAME_LENGTH, **more: Any
) -> forms.Field:
    return forms.CharField(label=label, required=required, max_length=most, **more)


def lines(label: str, required: bool = False, rows: int = 2, **more: Any) -> forms.Field:
    widget = forms.Textarea({"rows": rows})
    return line(label, required, limits.CAMPAIGN_TEXT_LENGTH, widget=widget, **more)


def one_of(label: str, choices: Choices, required: bool = True, **more: Any) -> forms.Field:
    widget = forms.RadioSelect
    return forms.ChoiceField(
        label=label, choices=list(choices), required=required, widget=widget, **more
    )


def any_of(label: str, choices: Choices, required: bool = False, **more: Any) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(
        label=label, choices=list(choices), required=required, widget=widget, **more
    )


def hidden(initial: str = "") -> forms.Field:
    return forms.CharField(required=False, initial=initial, widget=forms.HiddenInput)


class EntryForm(forms.Form):
    """`entry()` gives the entry's fields; `initial` takes them."""

    title: ClassVar[str]
    has_note: ClassVar[bool] = False
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, tracker: Any, user: User, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        self.tracker, self.user = tracker, user
        self.players = [(name, name) for name in tracker.names]
        self.fields.update(self.own_fields())
        self.fields["date"] = forms.DateField(
            label="Date", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
        )
        if self.has_note or initial.get("note"):
            self.fields["note"] = lines("Notes")
        for source in ("match", "table"):
            if initial.get(source) or (data and data.get(source)):
                self.fields[source] = hidden()

    def own_fields(self) -> dict[str, forms.Field]:
        return {}

    def given(self, name: str) -> Any:
        return self.data.get(name) if self.is_bound else self.initial.get(name)

    def entry(self) -> dict[str, Any]:
        fields = {name: value for name, value in self.cleaned_data.items() if name != "version"}
        return fields | {"date": fields["date"].isoformat()}

    def entries(self) -> list[dict[str, Any]]:
        """What a new form writes, where that may be several."""
        return [self.entry()]

    def doubts(self) -> list[str]:
        """What is allowed but unlikely, for the page to ask about first."""
        return []


class NoteForm(EntryForm):
    title = "Add a note"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"text": lines("Note", required=True, rows=5)}


class PlayerForm(EntryForm):
    title = "Add a player"

    def own_fields(self) -> dict[str, forms.Field]:
        hint = "" if "name" in self.initial else "For several, put commas between."
        return {"name": line("Name", help_text=hint)}

    def entries(self) -> list[dict[str, Any]]:
        fields = self.entry()
        return [fields | {"name": name} for name in split_names(fields["name"]) or [""]]


class RenameForm(EntryForm):
    title = "Rename a player"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"player": one_of("Player", self.players), "name": line("New name")}


class LeaveForm(EntryForm):
    title = "Remove a player"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"player": one_of("Who leaves?", self.players, help_text="Their results stay.")}
