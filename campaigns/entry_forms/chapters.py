"""Games, objectives and chapters."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.entry_forms.base import EntryForm, any_of, hidden, line, one_of


class ChapterForm(EntryForm):
    def chapter(self) -> forms.Field:
        """A form that another phone has overtaken keeps the chapter that it was opened in."""
        current = self.tracker.current
        choices = [(n, str(n)) for n in range(1, current + 1)]
        is_settled = current == 1 == self.initial.get("chapter", 1)
        widget = forms.HiddenInput if is_settled else forms.RadioSelect
        return forms.TypedChoiceField(
            label="Chapter", choices=choices, coerce=int, initial=current, widget=widget
        )


class GameForm(ChapterForm):
    title, has_note = "Record a game", True

    def own_fields(self) -> dict[str, forms.Field]:
        # Those that another phone has ticked meanwhile stay on a form that names them.
        sent = self.data.getlist("objectives") if isinstance(self.data, QueryDict) else []
        ticked = [*sent, *self.initial.get("objectives", ())]
        goals = [g for g in self.tracker.open_goals() if not g.done or g.id in ticked]
        goals.sort(key=lambda goal: -goal.chapter)
        fields = {"winner": one_of("Who won?", [*self.players, ("", "Nobody")], required=False)}
        if goals:
            fields["objectives"] = any_of("Objectives met", ((g.id, g.text) for g in goals))
        return fields | {"chapter": self.chapter()}

    def entry(self) -> dict[str, Any]:
        return {"objectives": [], **super().entry()}


class TickForm(EntryForm):
    title, has_note = "Tick an objective", True

    def own_fields(self) -> dict[str, forms.Field]:
        goals = ((g.id, g.text) for g in self.tracker.open_goals() if not g.done)
        return {"objective": one_of("Objective", goals)}


class AddObjectiveForm(ChapterForm):
    title = "Add an objective"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"text": line("Objective", most=300), "chapter": self.chapter()}


class EditObjectiveForm(EntryForm):
    title = "Edit an objective"

    def own_fields(self) -> dict[str, forms.Field]:
        goals = {goal.id: goal.text for goal in self.tracker.open_goals()}
        hint = "Empty it to remove the objective. Matches on the site can't spot a reworded one."
        text = line(
            "Objective", False, 300, help_text=hint, initial=goals.get(self.given("objective"))
        )
        return {"objective": hidden(), "text": text}


class SkipForm(ChapterForm):
    title, has_note = "Skip objectives", True

    def own_fields(self) -> dict[str, forms.Field]:
        return {"chapter": self.chapter()}


class OpenAllForm(EntryForm):
    title, has_note = "Open every chapter", True
