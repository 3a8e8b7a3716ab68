"""A team's battles, in a story that goes on after a loss as well as a win."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from campaigns.entries import Battle, DeckChange, Entry, EntryError, Team
from campaigns.kinds import decks
from campaigns.kinds.base import Fixture, Player, Standing, Tracker
from cardsite.text import counted, listed
from games.campaigns import Play, Scene, Story


class StoryTracker(Tracker[Story]):
    kinds = ("battle", "team", "deck-change", *Tracker.kinds)

    def begin(self) -> None:
        self.scenes = {scene.id: scene for scene in self.definition.scenes}
        self.scene = next(iter(self.definition.scenes), None)
        self.difficulties = {each.id: each for each in self.definition.difficulties}
        self.difficulty = next(iter(self.definition.difficulties), None)
        self._leader = self.players[0]
        self.page = ""  # where the players' own book has sent them
        self.battles: list[dict[str, Any]] = []
        self.finished = False
        self._decks: dict[Player, Counter[str]] = {}

    @property
    def leader(self) -> Player:
        return self.players[0] if self._leader.has_left else self._leader

    @property
    def in_practice(self) -> bool:
        """Whether the last battle was a practice scene."""
        return bool(self.battles and self.battles[-1]["scene"])

    def deck(self, player: Player) -> Counter[str]:
        return self._decks.get(player, Counter(self.definition.starting_deck))

    def settle(self, entry: Entry) -> Entry:
        if isinstance(entry, Battle) and not entry.boss and not entry.scene and self.scene:
            return replace(entry, scene=self.scene.id)
        if isinstance(entry, DeckChange):
            return decks.settled(self.game, self.deck(self._whose(entry)), entry)
        return entry

    def _whose(self, change: DeckChange) -> Player:
        if not change.player:
            raise EntryError("Say which player's deck changes.")
        return self.player(change.player)

    def describe(self, entry: Entry) -> str:
        match entry:
            case Battle():
                scene = self.scenes.get(entry.scene)
                boss = f"{scene.boss} in {scene.name}" if scene else entry.boss
                follows = f". Next: {entry.next}" if entry.next else ""
                return f"{'Defeated' if entry.result == 'won' else 'Lost to'} {boss}{follows}"
            case Team():
                parts = [f"{self.definition.leader}: {entry.leader}"] if entry.leader else []
                if level := self.difficulties.get(entry.difficulty):
                    parts.append(f"Difficulty: {level.name}")
                return ". ".join(parts) or "The team"
            case DeckChange():
                change = decks.worded(self.game, entry.add, entry.remove)
                return f"{entry.player}’s starting deck: {change}"
        return super().describe(entry)

    def apply(self, entry: Entry) -> str:
        match entry:
            case Battle():
                self._fight(entry)
                if self.finished:
                    unlock = self.definition.unlock
                    return f"{unlock.name} is unlocked" if unlock else "The story ends"
            case Team():
                self._arrange(entry)
            case DeckChange():
                player = self._whose(entry)
                self._decks[player] = decks.changed(self.game, self.deck(player), entry)
            case _:
                return super().apply(entry)
        return ""

    def _arrange(self, team: Team) -> None:
        if not team.leader and not team.difficulty:
            raise EntryError("Name a leader or a difficulty.")
        if team.difficulty and team.difficulty not in self.difficulties:
            raise EntryError(f"The difficulty is {listed(list(self.difficulties), 'or')}.")
        self._leader = self.player(team.leader) if team.leader else self._leader
        self.difficulty = self.difficulties.get(team.difficulty, self.difficulty)

    def _fight(self, battle: Battle) -> None:
        if self.finished:
            raise EntryError("The story has already ended at this point.")
        if battle.scene:
            scene = self._scene_of(battle)
            self.scene = self.scenes.get(getattr(scene, battle.result))
            self.finished = self.scene is None
            boss, place, follows = scene.boss, scene.name, self.scene.name if self.scene else ""
        elif battle.boss:
            boss, place, follows = battle.boss, self.page, battle.next
            self.page, self.finished = battle.next, battle.ends
        else:
            raise EntryError("Name the boss.")
        self.battles.append(
            {
                "number": len(self.battles) + 1,
                "date": battle.date.isoformat(),
                "boss": boss,
                "result": battle.result,
                "place": place,
                "next": follows,
                "scene": battle.scene or None,
                "difficulty": self.difficulty.name if self.difficulty else None,
            }
        )

    def _scene_of(self, battle: Battle) -> Scene:
        if battle.boss or battle.next or battle.ends:
            raise EntryError("A practice scene has its own boss, and says itself what follows.")
        if self.scene is None or battle.scene != self.scene.id:
            where = f"is at {self.scene.name}" if self.scene else "has no scene"
            raise EntryError(f"The practice story {where} at this point.")
        return self.scene

    def standing(self) -> Standing:
        if self.finished:
            unlock = self.definition.unlock
            reward = f"{unlock.name} is unlocked." if unlock else ""
            return Standing(
                f"Finished in {counted(len(self.battles), 'battle')}", reward, 100, True
            )
        headline, book = f"Battle {len(self.battles) + 1}", self.definition.book
        if self.in_practice and self.scene:
            return Standing(
                f"{headline}: {self.scene.name}", f"Face {self.scene.boss}.", None, False
            )
        if self.page:
            task = f"Go on in the {book} at: {self.page}"
        else:
            task = f"Play the {'next' if self.battles else 'first'} battle of your {book}"
            task += ", or try our practice story." if self.scene and not self.battles else "."
        return Standing(headline, task, None, False)

    def details(self) -> dict[str, Any]:
        start, unlock = self.definition.starting_deck, self.definition.unlock
        return {
            "leader": self.leader.name,
            "difficulty": self.difficulty.id if self.difficulty else None,
            "battles": self.battles,
            "page": self.page or None,
            "scene": self._next_scene(),
            "decks": {
                p.name: decks.presented(self.game, self.deck(p), start) for p in self.players
            },
            "unlocked": unlock.name if unlock and self.finished else None,
        }

    def _next_scene(self) -> dict[str, Any] | None:
        if self.finished or self.scene is None:
            return None
        shown = {name: getattr(self.scene, name) for name in ("id", "name", "boss", "story")}
        for result in ("won", "lost"):
            follows = self.scenes.get(getattr(self.scene, result))
            shown[result] = follows.name if follows else None
        return shown

    def fixture(self, choice: Sequence[str]) -> Fixture:
        story = self.definition
        if self.finished and story.unlock:
            return Fixture(story.unlock.name, story.unlock.play, self.names)
        if self.finished or self.scene is None or self.scene.play is None:
            return Fixture(story.name, (), self.names)
        options = self.scene.play.options | (self.difficulty.options if self.difficulty else {})
        if story.leader_option:
            options[story.leader_option] = str(self.players.index(self.leader) + 1)
        return Fixture(
            self.scene.name,
            [Play(self.scene.play.mode, options)],
            self.names,
            {"kind": "battle", "scene": self.scene.id},
            [self._decks.get(player) for player in self.players],
        )

    def table_fixture(self, choice: Sequence[str]) -> Fixture:
        """A battle from the players' book, unless they are in the practice story."""
        if self.finished:
            return Fixture(self.definition.name, (), self.names)
        plays = [scene.play for scene in self.definition.scenes if scene.play]
        draft = {"kind": "battle"}
        if self.in_practice and self.scene:
            draft["scene"] = self.scene.id
        return Fixture(self.standing().headline, plays[:1], self.names, draft)

    def outcome(self, winners: Sequence[str], feats: set[str]) -> dict[str, Any]:
        return {"result": "won" if winners else "lost"}
