"""Games, objectives and chapters."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.entry_forms.base import EntryForm, any_of, hidden, line, lines, one_of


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
        if self.tracker.underway and "chapter" not in self.initial:
            return {"chapter": self._where_it_began()} | fields
        return fields | {"chapter": self.chapter()}

    def _where_it_began(self) -> forms.Field:
        """A tick has opened this chapter, most likely in the middle of this very game."""
        began, ticked = self.tracker.underway
        # A day apart is past midnight, or another time zone. Any later, there is no telling.
        is_that_evening = abs((self.initial["date"] - ticked).days) <= 1
        return forms.TypedChoiceField(
            label="In which chapter did this game begin?",
            choices=[(n, f"Chapter {n}") for n in range(self.tracker.current, 0, -1)],
            coerce=int,
            initial=began if is_that_evening else None,
            widget=forms.RadioSelect,
            help_text=f"The game in which you met the last objective of Chapter {began} "
            f"still counts for Chapter {began}.",
        )

    def doubts(self) -> list[str]:
        chapter, met = self.cleaned_data["chapter"], self.cleaned_data.get("objectives", ())
        return [
            f"“{goal.text.rstrip('.')}” is an objective of Chapter {goal.chapter}, "
            f"and this game began in Chapter {chapter}."
            for goal in map(self.tracker.goal, met)
            if goal.chapter > chapter and goal.id not in self.initial.get("objectives", ())
        ]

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


class SetObjectivesForm(EntryForm):
    title = "Enter the real objectives"

    def own_fields(self) -> dict[str, forms.Field]:
        chapter = self.initial.setdefault("chapter", self.tracker.current)
        goals = [goal for goal in self.tracker.open_goals() if goal.chapter == chapter]
        kept = self.initial.get("texts") or [goal.text for goal in goals if goal.source != "ours"]
        self.initial["texts"] = "".join(f"{text}\n" for text in kept)
        hint = "One a line. They replace the chapter's list; a line that stays keeps its tick."
        return {
            "texts": lines(f"Objectives of Chapter {chapter}", True, 6, help_text=hint),
            "chapter": forms.IntegerField(widget=forms.HiddenInput),
        }

    def clean_texts(self) -> list[str]:
        typed = self.cleaned_data["texts"].splitlines()
        texts = [re.sub(r"^\s*([-*•–☐]|[0-9]{1,2}[.)])\s+", "", each).strip() for each in typed]
        if any(len(text) > 300 for text in texts):
            raise forms.ValidationError("An objective has at most 300 characters.")
        return list(filter(None, texts))


class SkipForm(ChapterForm):
    title, has_note = "Skip objectives", True

    def own_fields(self) -> dict[str, forms.Field]:
        return {"chapter": self.chapter()}


class OpenAllForm(EntryForm):
    title, has_note = "Open every chapter", True
