"""A form for each kind of entry, built from the campaign as it stands at the entry's place."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms

from campaigns.kinds.decks import card_name
from campaigns.kinds.story import StoryTracker
from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import fold
from decks.models import Deck
from games.campaigns import MISSION_NUMBER

Choices = Iterable[tuple[Any, str]]
RESULTS = (("won", "Won"), ("lost", "Lost"))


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
        if initial.get("match") or (data and data.get("match")):
            self.fields["match"] = hidden()

    def own_fields(self) -> dict[str, forms.Field]:
        return {}

    def given(self, name: str) -> Any:
        return self.data.get(name) if self.is_bound else self.initial.get(name)

    def entry(self) -> dict[str, Any]:
        fields = {name: value for name, value in self.cleaned_data.items() if name != "version"}
        return fields | {"date": fields["date"].isoformat()}


class NoteForm(EntryForm):
    title = "Add a note"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"text": lines("Note", required=True, rows=5)}


class PlayerForm(EntryForm):
    title = "Add a player"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"name": line("Name")}


class RenameForm(EntryForm):
    title = "Rename a player"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"player": one_of("Player", self.players), "name": line("New name")}


class LeaveForm(EntryForm):
    title = "Remove a player"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"player": one_of("Who leaves?", self.players, help_text="Their results stay.")}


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
        sent = forms.CheckboxSelectMultiple().value_from_datadict(self.data, {}, "objectives")
        ticked = [*(sent or ()), *self.initial.get("objectives", ())]
        goals = [g for g in self.tracker.open_goals() if not g.done or g.id in ticked]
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


class TeamForm(EntryForm):
    title = "Change the team"

    def own_fields(self) -> dict[str, forms.Field]:
        story, level = self.tracker.definition, self.tracker.difficulty
        fields = {"leader": one_of(story.leader, self.players, initial=self.tracker.leader.name)}
        if level:
            choices = ((each.id, each.name) for each in story.difficulties)
            hint = " ".join(
                f"{each.name}: {each.effect}" for each in story.difficulties if each.effect
            )
            fields["difficulty"] = one_of("Difficulty", choices, initial=level.id, help_text=hint)
        return fields


class BattleForm(EntryForm):
    title, has_note = "Record a battle", True

    def own_fields(self) -> dict[str, forms.Field]:
        if self.initial.get("scene") and self.tracker.scene and not self.initial.get("match"):
            self.initial["scene"] = (
                self.tracker.scene.id
            )  # so a flagged one can join the new branch
        if scene := self.tracker.scenes.get(self.given("scene")):
            return {
                "scene": hidden(),
                "result": one_of(f"{scene.name}, against {scene.boss}", RESULTS),
            }
        book = self.tracker.definition.book
        return {
            "boss": line("Boss"),
            "result": one_of("Result", RESULTS),
            "next": line(f"Where does the {book} send you?", False, help_text="Such as: page 12"),
            "ends": forms.BooleanField(label="The story ends here", required=False),
        }


class DeckChangeForm(EntryForm):
    title, has_note = "Change the deck", True

    def own_fields(self) -> dict[str, forms.Field]:
        tracker, fields = self.tracker, {}
        if isinstance(tracker, StoryTracker):
            player = tracker.everyone.get(fold(self.given("player") or ""), tracker.players[0])
            deck, fields = tracker.deck(player), {"player": hidden(player.name)}
        else:
            deck = tracker.deck
        added, removed = self.initial.pop("add", {}), self.initial.pop("remove", {})
        typed = "\n".join(f"{n} {card_name(tracker.game, card)}" for card, n in added.items())
        hint = (
            "One a line, such as “2 Card Name”. A card that the site lacks is kept as you type it."
        )
        choices = [
            (copy, card_name(tracker.game, copy.partition(":")[2])) for copy in _copies(deck)
        ]
        return fields | {
            "remove": any_of("Cards that go", choices, initial=_copies(removed)),
            "add": lines("Cards that come in", rows=3, initial=typed, help_text=hint),
        }

    def entry(self) -> dict[str, Any]:
        fields, added = super().entry(), Counter[str]()
        for text in filter(None, map(str.strip, fields["add"].splitlines())):
            counted = re.fullmatch(r"([0-9]{1,4})\s*[x×]?\s+(.+)", text)
            added[counted[2] if counted else text] += int(counted[1]) if counted else 1
        removed = Counter(copy.partition(":")[2] for copy in fields["remove"])
        return fields | {"add": dict(added), "remove": dict(removed)}


def _copies(cards: dict[str, int]) -> list[str]:
    return [f"{n}:{card}" for card, copies in cards.items() for n in range(copies)]


class AttemptForm(EntryForm):
    title, has_note = "Record an attempt", True

    def own_fields(self) -> dict[str, forms.Field]:
        missions = [stop.mission for stop in self.tracker.open_stops()]
        choices = [(each.number, f"{each.number} {each.name}") for each in missions]
        usual = self.tracker.bookmark.mission if self.tracker.bookmark else missions[-1]
        return {
            "result": one_of("Result", (("won", "Won"), ("lost", "Failed"))),
            "mission": forms.ChoiceField(label="Mission", choices=choices, initial=usual.number),
        }


class MissionForm(EntryForm):
    title = "Add a mission"

    def own_fields(self) -> dict[str, forms.Field]:
        self.initial["checklist"] = "\n".join(self.initial.get("checklist", ()))
        number = forms.RegexField(
            MISSION_NUMBER,
            strip=True,
            label="Number",
            help_text="Such as 2.1. With the number of one of our missions, yours replaces it.",
            error_messages={"invalid": "Write a number such as 2.1."},
        )
        return {
            "number": number,
            "name": line("Name"),
            "era": line("Era", False, help_text="If empty, that of the mission before it."),
            "objective": line("Objective", False, 300),
            "failure": line("Fails when", False, 300),
            "checklist": lines("Set-up checklist", rows=4, help_text="One step a line."),
        }

    def entry(self) -> dict[str, Any]:
        fields = super().entry()
        return fields | {"checklist": [s for s in fields["checklist"].splitlines() if s.strip()]}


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


FORMS: dict[str, type[EntryForm]] = {
    "note": NoteForm,
    "player": PlayerForm,
    "rename": RenameForm,
    "leave": LeaveForm,
    "game": GameForm,
    "objective": TickForm,
    "add-objective": AddObjectiveForm,
    "edit-objective": EditObjectiveForm,
    "skip": SkipForm,
    "open-all": OpenAllForm,
    "team": TeamForm,
    "battle": BattleForm,
    "deck-change": DeckChangeForm,
    "attempt": AttemptForm,
    "mission": MissionForm,
    "deck": DeckForm,
    "result": ResultForm,
    "finish": FinishForm,
}
