"""What the bot thinks things are worth. One point is about one damage dealt."""

from msgspec import Struct
from msgspec.structs import replace

from games.troopers.definitions import OPPONENTS, Definition
from games.troopers.dice import attack_odds
from games.troopers.engine.box import Kit
from games.troopers.engine.rows import opponent, present, squad
from games.troopers.engine.state import Table, Unit
from games.troopers.engine.values import health_left, is_protected, odds, value

USUAL_RESISTANCE = 2  # a Local's defence or Stealth, when it is not yet known which Local


class Judge(Struct, frozen=True):
    table: Table
    kit: Kit
    rounds_left: int  # after this one

    @property
    def goal(self) -> str:
        return self.kit.mission.goal.kind

    @property
    def main_stat(self) -> str:
        """What a Trooper in the Combat Zone needs for this mission."""
        return "stealth" if self.goal == "sneak" else "attack"

    @property
    def loss(self) -> float:
        """What a Trooper's defeat costs."""
        if not self.rounds_left:
            return 0
        return 14 if len(self.table.home) + 1 >= self.kit.mission.rules.defeats else 6

    def danger(self, trooper: Unit) -> float:
        """The chance that this round's Local Phase defeats a Trooper."""
        table, kit = self.table, self.kit
        taken = {0: 1.0}
        for local in present(table.locals):
            attacks = not local.exhausted and not kit.cards[local.code].turn
            if attacks and opponent(table, local) is trooper:
                before, taken = taken, {}
                for damage, chance in odds(table, kit, local, "attack", trooper).results:
                    for earlier, so_far in before.items():
                        total = earlier + damage
                        taken[total] = taken.get(total, 0) + so_far * float(chance)
        left = health_left(kit, trooper)
        return sum(chance for damage, chance in taken.items() if damage >= left)

    def menace(self, local: Unit) -> float:
        """What it is worth that a Local misses its turn."""
        target = opponent(self.table, local)
        if self.kit.cards[local.code].turn:
            return 0.7
        if target is None:
            return 0
        chances = odds(self.table, self.kit, local, "attack", target)
        return 0.4 * float(chances.average) + self.loss * float(chances.defeat)

    def attack(self, trooper: Unit) -> float:
        table, kit = self.table, self.kit
        local = opponent(table, trooper)
        if local is None or is_protected(table, kit, local):
            return 0
        chances, left = odds(table, kit, trooper, "attack", local), health_left(kit, local)
        stun = float(chances.defeat)
        worth = 2 * stun + sum(min(hit, left) * float(chance) for hit, chance in chances.results)
        if self.goal == "sneak":
            worth *= 0.4 if len(present(table.locals)) > len(present(table.troopers)) else 0.1
        if local.code == kit.mission.goal.local:
            worth += 20 * stun
        if sting := kit.cards[local.code].retaliate:
            worth -= (1 - stun) * (self.loss if sting >= health_left(kit, trooper) else 0.3)
        return worth + (0 if local.exhausted else stun * self.menace(local))

    def sneak(self, trooper: Unit) -> float:
        local = opponent(self.table, trooper)
        if local is None or local.exhausted:
            return 0
        chances = odds(self.table, self.kit, trooper, "stealth", local)
        tokens = 1.5 * float(chances.average) if self.goal == "sneak" else 0
        return tokens + float(chances.success) * self.menace(local)

    def search(self, trooper: Unit) -> float:
        return 2 * float(odds(self.table, self.kit, trooper, "stealth", None).average)

    def move(self, trooper: Unit) -> float:
        table, kit = self.table, self.kit
        if trooper not in table.deployed:
            return self.danger(trooper) * self.loss - 1
        # Alone, it would draw every attack, so it counts on its fit comrades to follow.
        followers = [
            unit
            for unit in table.deployed
            if unit is not trooper and not unit.exhausted and self._is_fighter(unit)
        ]
        row = [*table.troopers, trooper, *followers]
        behind = [unit for unit in table.deployed if unit not in row]
        there = replace(self, table=replace(table, deployed=behind, troopers=row))
        skill = value(there.table, kit, trooper, self.main_stat).total
        output = float(attack_odds(skill, USUAL_RESISTANCE, faces=kit.die.faces).average)
        sturdiness = health_left(kit, trooper) + 2 * value(table, kit, trooper, "defence").total
        if health_left(kit, trooper) == 1 and self.rounds_left > 2:
            output -= 1
        stay = min(3, self.rounds_left)  # it hopes for this many rounds of use
        risk = there.danger(trooper) * self.loss / max(1, stay)
        return output + 0.03 * sturdiness - risk

    def _is_fighter(self, trooper: Unit) -> bool:
        return not self.kit.cards[trooper.code].action and health_left(self.kit, trooper) > 2

    def card(self, card: Definition) -> float:
        """How much the bot wants this card in its hand."""
        if card.type == "time-token":
            return 3 + card.stats.get("tokens", 0)
        if card.type == "trooper":
            stats = card.stats
            finds = stats.get("stealth", 0) if self.goal == "search" else 0
            return 3 + 0.5 * stats.get(self.main_stat, 0) + 0.2 * finds + 0.1 * card.health
        return -1 if card.immediately else 1

    def future(self, code: str) -> float:
        """How bad it is that this Timeline card comes into play."""
        card, table = self.kit.cards[code], self.table
        if card.type in OPPONENTS:
            if self.goal != "sneak":
                return 2 + 0.5 * (card.health + card.stats.get("attack", 0))
            wanted = len(present(table.locals)) < min(2, len(squad(table)))
            return 0.5 * (card.stats.get("attack", 0) + card.stats.get("stealth", 0)) - 3 * wanted
        harm = 0.5 * bool(card.lasting)
        for effect in card.played:
            if effect.do == "wake":
                sleepers = [c for c in table.local_discard if self.kit.cards[c].type in OPPONENTS]
                harm += self.future(sleepers[-1]) if sleepers else 0
            elif effect.do == "damage":
                for trooper in present(table.troopers):
                    harm += self.loss if health_left(self.kit, trooper) <= effect.amount else 0.6
        return harm
