"""Proposes the fewest changes that make a deck legal.

Every limit of a format is a cap on some group of cards. Cuts go first to the copies that are over
several caps at once, and gaps are then filled, so that a swap counts as one change.
"""

import hashlib
import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from operator import itemgetter

from cardsite import limits
from cardsite.text import counted
from decks import statistics
from decks.allowances import Cap, caps_on, leaders_mask, needs_leader, pool_mask
from decks.collection import outside_catalogue
from decks.constraints import fits, main_factions
from decks.contents import Contents, count
from decks.editing import difference
from decks.validation import Verdict, format_of, validate
from games.cards import CardFacts
from games.formats import Count, Factions, Fixed, Where
from rules.cards.finding import finder
from rules.one_offs.finding import is_one_off

_ONE_OFFS_TRIED = 60  # of those owned, which may be thousands: `_make_room` tries every pair


@dataclass(frozen=True)
class Repair:
    cards: dict[str, int]
    changes: dict[str, tuple[int, int]]
    verdict: Verdict
    lacking: list[str]  # why no legal deck could be made, or made from the owned cards alone

    @property
    def fingerprint(self) -> str:
        """Tells whether a proposal is still the one that the user saw."""
        return hashlib.sha256(repr(self.changes).encode()).hexdigest()[:16]


def repair(deck: Contents, format_slug: str, owned: Mapping[str, int] | None = None) -> Repair:
    """`owned` gives quantities by each card's usual code; with it, only those cards are used."""
    mender = _Mender(deck, format_slug, owned)
    lacking = list(mender.mend())
    cards = {code: n for code, n in mender.held.items() if n}
    before = {line.code: line.quantity for line in deck.lines}
    verdict = validate(
        Contents(deck.game, cards.items(), deck.owner, known=mender.cards), format_slug
    )
    return Repair(cards, difference(before, cards), verdict, lacking)


class _Mender:
    def __init__(self, deck: Contents, format_slug: str, owned: Mapping[str, int] | None) -> None:
        self.game, self.format_slug, self.owned = deck.game, format_slug, owned
        self.rules = format_of(deck.game, format_slug)
        self.ranks = {slug: rank for rank, slug in enumerate(self.game.rarities)}
        self.minimums = [c for c in self.rules.constraints if isinstance(c, Count) and c.at_least]
        self.faction_limit = next(
            (c for c in self.rules.constraints if isinstance(c, Factions)), None
        )
        self.cards = {line.code: line.card for line in deck.lines}
        self.owner = deck.owner
        self.leader = self._best_leader(deck)
        self.factions = self._factions(deck)
        self.caps = cache(self._caps)
        self.held: dict[str, int] = dict.fromkeys(self.cards, 0)
        self.used: Counter[Hashable] = Counter()
        self.curve: Counter[int | None] = Counter()
        self.cut: list[CardFacts] = []
        for line in deck.lines:
            self._change(line.code, line.quantity)

    def mend(self) -> Iterator[str]:
        """Yields what is lacking."""
        if self.leader and not any(map(self._leads, self.cards.values())):
            self._add(self.leader)
        self._trim(spare_size=True)
        for constraint in self.rules.constraints:
            if isinstance(constraint, Fixed):
                yield from self._complete(constraint)
        for minimum in (each for each in self.minimums if each.where != Where()):
            yield from self._fill(minimum)
        self._trim(spare_size=False)
        for minimum in (each for each in self.minimums if each.where == Where()):
            yield from self._fill(minimum)
        if self.leader and self.owned is not None and not self.owned.get(self.leader.code):
            yield f"Your collection lacks {self.leader.name}, who stays in the deck all the same."

    def _best_leader(self, deck: Contents) -> CardFacts | None:
        """One that the deck has, if it may stay; else one that suits most of its cards."""
        game = self.game

        def allowed(card: CardFacts) -> bool:
            return all(most for _, most in caps_on(card, self.rules, game, card, set()))

        leaders = [ln.card for ln in deck.lines if game.is_leader(ln.card) and allowed(ln.card)]
        if not leaders and needs_leader(game, self.format_slug):
            leaders = list(filter(allowed, finder(game).cards_in(leaders_mask(game))))
            leaders = [c for c in leaders if self.owned and self.owned.get(c.code)] or leaders
        suited = {
            f: count(ln for ln in deck.shuffled if fits(ln.card, {f}, game))
            for f in {c.faction for c in leaders}
        }
        return max(leaders, key=lambda card: suited[card.faction], default=None)

    def _factions(self, deck: Contents) -> set[str]:
        if self.faction_limit is None:
            return set()
        led = [(self.leader.code, 1)] if self.leader else []
        rest = [(line.code, line.quantity) for line in deck.shuffled]
        with_leader = Contents(self.game, [*led, *rest], known=self.cards)
        return main_factions(self.faction_limit, with_leader) or set(
            self._spare_factions(set())[:1]
        )

    def _spare_factions(self, taken: set[str]) -> list[str]:
        """Those with the most cards available come first."""
        cards = self.game.catalogue.cards
        sizes = Counter(c.faction for c in cards if self.owned is None or self.owned.get(c.code))
        neutral = {slug for slug, each in self.game.factions.items() if each.neutral}
        return [f for f, _ in sizes.most_common() if f and f not in taken | neutral]

    def _leads(self, card: CardFacts) -> bool:
        return self.leader is not None and card.code == self.leader.code

    def _caps(self, code: str) -> list[Cap]:
        card = self.cards[code]
        caps = caps_on(card, self.rules, self.game, self.leader, self.factions)
        caps.append((("line", code), limits.QUANTITY))
        if self.owned is not None and not self._leads(card):
            caps.append((("owned", card.code), self.owned.get(card.code, 0)))
        return caps

    def _change(self, code: str, copies: int) -> None:
        self.held[code] = self.held.get(code, 0) + copies
        self.curve[self.cards[code].cost] += copies
        for group, _ in self.caps(code):
            self.used[group] += copies

    def _line(self, card: CardFacts) -> str:
        """The printing that the deck already has, or else the usual one."""
        printings = self.game.catalogue.printings.get(card.code, ())
        code = next((each for each in printings if each in self.held), card.code)
        self.cards.setdefault(code, card)
        return code

    def _add(self, card: CardFacts) -> None:
        self._change(self._line(card), 1)

    def _has_room(self, card: CardFacts, beyond: Sequence[Hashable] = ()) -> bool:
        caps = self.caps(self._line(card))
        return all(self.used[group] < most or group in beyond for group, most in caps)

    def _sizes(self) -> list[Hashable]:
        constraints = enumerate(self.rules.constraints)
        return [n for n, c in constraints if isinstance(c, Count) and c.where == Where()]

    def _excess(self, code: str) -> dict[Hashable, int]:
        return {g: self.used[g] - most for g, most in self.caps(code) if self.used[g] > most}

    def _trim(self, spare_size: bool) -> None:
        members: dict[Cap, list[str]] = defaultdict(list)
        for code in filter(self.held.__getitem__, self.held):
            for group, most in self.caps(code):
                if self.used[group] > most and not (spare_size and group in self._sizes()):
                    members[group, most].append(code)

        def freedom(cap: Cap) -> tuple[bool, int, int]:
            """A cap that leaves no choice is settled before those that its cuts may help."""
            kinds = {frozenset(self._excess(code)) for code in members[cap]}
            return cap[1] > 0, len(kinds), len(members[cap])

        for cap in sorted(members, key=freedom):
            self._trim_to(cap, members[cap])

    def _trim_to(self, cap: Cap, codes: list[str]) -> None:
        group, most = cap
        queue = sorted((self._reluctance(code), code) for code in codes)
        while queue and self.used[group] > most:
            reluctance, code = heapq.heappop(queue)
            if self.held[code] and reluctance == self._reluctance(code):
                # A leader's last copy is weighed afresh.
                spare = self.held[code] - self._leads(self.cards[code]) or 1
                copies = 1 if reluctance[1] else min(spare, *self._excess(code).values())
                self._change(code, -copies)
                self.cut += [self.cards[code]] * min(copies, 4)
            if self.held[code]:
                heapq.heappush(queue, (self._reluctance(code), code))

    def _reluctance(self, code: str) -> tuple[bool, bool, int, bool, int]:
        """The card with the least is cut first."""
        card = self.cards[code]
        needed = any(
            m.where != Where() and m.where.matches(card) and self._matching(m) <= m.at_least
            for m in self.minimums
        )
        rank = self.ranks.get(card.rarity, 0)
        has_lower = any(self.ranks.get(v.rarity, 0) < rank for v in self._versions(card))
        is_the_leader = self._leads(card) and self.held[code] == 1
        return is_the_leader, needed, -len(self._excess(code)), not has_lower, rank

    def _versions(self, card: CardFacts) -> list[CardFacts]:
        """The same card in other versions that this deck could hold, lowest rarity first."""
        others = (v for v in self.game.catalogue.family(card.family) if v.code != card.code)
        return sorted(
            filter(self._is_usable, others), key=lambda each: self.ranks.get(each.rarity, 0)
        )

    def _matching(self, minimum: Count) -> int:
        return sum(n for code, n in self.held.items() if minimum.where.matches(self.cards[code]))

    def _complete(self, constraint: Fixed) -> Iterator[str]:
        for code, wanted in constraint.cards.items():
            card = self.game.catalogue.find(code)
            while card and self.held.get(self._line(card), 0) < wanted:
                if not self._has_room(card, self._sizes()):
                    short = wanted - self.held.get(self._line(card), 0)
                    yield f"It lacks {counted(short, 'copy', 'copies')} of {card.name}."
                    break
                self._add(card)

    def _fill(self, minimum: Count) -> Iterator[str]:
        beyond = () if minimum.where == Where() else self._sizes()
        short = minimum.at_least - self._matching(minimum)
        pool = self._pool(minimum) if short > 0 else []
        while short > 0:
            if card := self._replacement(minimum, beyond) or self._filler(pool, beyond):
                self._add(card)
            elif self._widen():
                pool = self._pool(minimum)
                continue
            elif not self._make_room(minimum, pool, beyond):
                source = "the site's catalogue" if self.owned is None else "your collection"
                wanted = counted(short, f"more {minimum.one}", f"more {minimum.many}")
                yield f"It needs {wanted}, and {source} has no more that it may hold."
                return
            short -= 1

    def _pool(self, minimum: Count) -> list[CardFacts]:
        cards = finder(self.game).cards_in(pool_mask(self.game, self.format_slug, self.factions))
        available = [c for c in cards if self.owned is None or self.owned.get(c.code)]
        available += islice(filter(self._is_usable, self._owned_one_offs), _ONE_OFFS_TRIED)
        return [card for card in available if minimum.where.matches(card)]

    @cached_property
    def _owned_one_offs(self) -> list[CardFacts]:
        """Those of a certain faction come first, and one of each name before a second of any."""
        seen, places = Counter[str](), []
        for card in outside_catalogue(self.game, self.owned or {}, self.owner):
            if is_one_off(self.game, card):
                seen[card.name] += 1
                places.append(((bool(card.other_factions), seen[card.name]), card))
        return [card for _, card in sorted(places, key=itemgetter(0))]

    def _is_usable(self, card: CardFacts) -> bool:
        return all(most for _, most in self.caps(self._line(card)))

    def _replacement(self, minimum: Count, beyond: Sequence[Hashable]) -> CardFacts | None:
        while self.cut:
            for version in self._versions(self.cut.pop()):
                if minimum.where.matches(version) and self._has_room(version, beyond):
                    return version
        return None

    def _filler(self, pool: list[CardFacts], beyond: Sequence[Hashable]) -> CardFacts | None:
        """A card of the lowest rarity at the cost that the deck is shortest of."""
        usual, total = statistics.usual_curve(self.game), self.curve.total() + 1
        surplus = {cost: self.curve[cost] - share * total for cost, share in usual.items()}

        def unfitness(card: CardFacts) -> tuple[int, bool, float, int]:
            held = self.held.get(card.code, 0)
            # More of a card that the deck plays beats a new one, up to a usual set of three.
            familiarity = -held if held < 3 else held
            rank, is_unsure = self.ranks.get(card.rarity, 0), bool(card.other_factions)
            return rank, is_unsure, surplus.get(card.cost, total), familiarity

        return next((c for c in sorted(pool, key=unfitness) if self._has_room(c, beyond)), None)

    def _widen(self) -> bool:
        """Takes in one more faction, where the format allows it."""
        if not self.faction_limit or len(self.factions) >= self.faction_limit.at_most:
            return False
        spare = self._spare_factions(self.factions)[:1]
        self.factions = self.factions.union(spare)
        self.caps.cache_clear()
        return bool(spare)

    def _make_room(self, minimum: Count, pool: list[CardFacts], beyond: Sequence[Hashable]) -> bool:
        """Trades one card for two, as when a Rare's place is needed for a name with no Common."""
        for code, card in [(c, self.cards[c]) for c, n in self.held.items() if n]:
            if self._leads(card) or not minimum.where.matches(card):
                continue
            self._change(code, -1)
            for first in [c for c in pool if c is not card and self._has_room(c, beyond)]:
                self._add(first)
                if second := next((c for c in pool if self._has_room(c, beyond)), None):
                    self._add(second)
                    return True
                self._change(self._line(first), -1)
            self._change(code, 1)
        return False
