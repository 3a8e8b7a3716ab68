"""How a game's rules hang together. Get it with `game.keep(Outline)`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from games.engine.scenarios import Scenario, every_scenario
from games.rulebook import LINK
from rules.library import GameContent
from rules.models import Rule
from rules.reference.examples import is_offered


@dataclass(frozen=True)
class Chapter:
    number: str
    title: str
    rules: list[Rule]


class Outline:
    def __init__(self, game: GameContent) -> None:
        self.game = game
        self.rules = list(game.rules.values())
        self.places = {rule.slug: place for place, rule in enumerate(self.rules)}
        self.by_number = {rule.number: rule for rule in self.rules}
        self.chapters = [
            Chapter(number, title, list(rules))
            for (number, title), rules in groupby(self.rules, lambda r: (chapter_of(r), r.chapter))
        ]
        self.referrers: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.rules:
            for target in self.referred_to(rule):
                self.referrers[target.slug].append(rule)
        self.scenarios: dict[str, list[Scenario]] = defaultdict(list)
        for scenario in sorted(every_scenario(game.slug).values(), key=lambda s: bool(s.imported)):
            for rule_id in scenario.rules:
                self.scenarios[rule_id].append(scenario)

    def examples(self, rule_id: str) -> Iterator[Scenario]:
        """The rule's scenarios that this site can play."""
        return (each for each in self.scenarios.get(rule_id, ()) if is_offered(self.game, each))

    def referred_to(self, rule: Rule) -> list[Rule]:
        targets = map(self.game.rule, dict.fromkeys(LINK.findall(rule.body)))
        return [target for target in targets if target and target is not rule]

    def beside(self, rule: Rule, offset: int) -> Rule | None:
        place = self.places[rule.slug] + offset
        return self.rules[place] if 0 <= place < len(self.rules) else None


def chapter_of(rule: Rule) -> str:
    return rule.number.partition(".")[0]
