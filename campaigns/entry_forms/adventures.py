"""Battles, missions and the decks that change with them."""

import re
from collections import Counter
from typing import Any

from django import forms

from campaigns.entry_forms.base import EntryForm, any_of, hidden, line, lines, one_of
from campaigns.kinds.decks import card_name
from campaigns.kinds.story import StoryTracker
from cardsite.text import fold
from games.campaigns import MISSION_NUMBER

RESULTS = (("won", "Won"), ("lost", "Lost"))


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
        is_offered = self.initial.get("match") or self.initial.get("table")
        if self.initial.get("scene") and self.tracker.scene and not is_offered:
            # So a flagged one can join the new branch.
            self.initial["scene"] = self.tracker.scene.id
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
        } | self._reward()

    def _reward(self) -> dict[str, forms.Field]:
        """A reward that we made up is applied unasked only to a match on the site."""
        stop = self.tracker.bookmark
        reward = self.tracker.reward(stop) if stop else ""
        if not (reward and self.tracker.definition.rewards_ours):
            return {}
        was_won = "note" in self.initial and self.initial["result"] == "won"  # a stored entry
        field = forms.BooleanField(
            label=f"Apply the unofficial reward for {stop.mission.number} to the deck",
            required=False,
            initial=was_won or bool(self.initial.get("match")),
            help_text=f"It would {reward}. We made it up, so with real cards follow your "
            f"{self.tracker.definition.book}.",
        )
        return {"reward": field}

    def entry(self) -> dict[str, Any]:
        fields = super().entry()
        reward, stop = fields.pop("reward", True), self.tracker.bookmark
        is_first_win = (
            fields["result"] == "won" and stop and stop.mission.number == fields["mission"]
        )
        if is_first_win and (not reward or "reward" in self.initial):
            fields["reward"] = reward
        return fields


class MissionForm(EntryForm):
    title = "Add a mission"

    def own_fields(self) -> dict[str, forms.Field]:
        self.initial["checklist"] = "\n".join(self.initial.get("checklist", ()))
        number = forms.RegexField(
            MISSION_NUMBER,
            strip=True,
            label="Number",
            help_text="Such as 2.1. With the number of an unofficial mission, yours replaces it "
            "and keeps its attempts.",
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
