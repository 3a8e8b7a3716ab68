"""What the rules work with during one top-level action. None of it outlives that action."""

from collections.abc import Sequence

from msgspec import Struct

from games.altered.engine.changes import RULES_5
from games.altered.engine.kinds import Kind, Library
from games.altered.engine.state import NOWHERE, Card, Player, State
from games.altered.vocabulary import Effect
from games.engine.base import quick_stores

USES_A_DAY = 100
_REACTIONS_A_NAME = 1000
_ABILITIES_A_CARD = 64


@quick_stores
class Cause(Struct, gc=False):
    """An ability at work, and what its words "I", "you" and "it" stand for."""

    card: Card
    seat: int
    last: Card  # the card as it was, if the ability triggered on its moving
    effects: Sequence[Effect] = ()
    it: Sequence[Card] = ()
    places: Sequence[int] = ()  # "that Expedition"
    player: int | None = None  # "that player"
    result: int = 0  # of a die, or the number of counters removed
    paid_for: Sequence[Card] = ()  # Tough cards
    revealed: Sequence[Card] = ()
    watched: Sequence[Card] = ()  # the card that triggered it
    gift: Effect | None = None  # that triggered it
    steps: int = 0  # of the advance that it may replace


@quick_stores
class Table(Struct, gc=False):
    state: State
    players: list[Player]
    library: Library
    kinds: list[Kind]
    waiting: list[Cause] = []  # Reactions that have triggered
    deciding: dict[str, int] = {}  # for each rule being worked out, the card that it comes from
    turn_over: bool = False
    giants: dict[int, bool] = {}  # by id, whether each Character was Gigantic when last looked at
    before: dict[int, Card] = {}  # by the id of a card that has moved, what it was

    @classmethod
    def of(cls, state: State, library: Library) -> "Table":
        return cls(state, state.players, library, library.kinds)

    def new_card(self, kind: int, seat: int, zone: str, place: int = NOWHERE) -> Card:
        """The caller puts it in its zone."""
        state = self.state
        state.serial = serial = state.serial + 1
        return Card(serial, kind, seat, seat, zone, place)

    def zone(self, seat: int, zone: str) -> list[Card]:
        cards: list[Card] = getattr(self.players[seat], zone)
        return cards

    def name(self, card: Card) -> str:
        return self.kinds[card.kind].name

    def says(self, cause: Cause, about: Card | None = None) -> str:
        """Names the card behind a step, unless the sentence is `about` that card anyway."""
        return "" if about is cause.card else self.kinds[cause.card.kind].says

    def uses(self, card: Card, ability: int) -> int:
        return self.state.uses.get(card.id * _ABILITIES_A_CARD + ability, 0)

    def use(self, card: Card, ability: int) -> bool:
        """Counts one use of an ability. False if that is more than a Day allows."""
        count = self.state.uses[card.id * _ABILITIES_A_CARD + ability] = (
            self.uses(card, ability) + 1
        )
        return count <= USES_A_DAY

    def react(self, card: Card, ability: int) -> bool:
        """As `use`, for a Reaction: all cards of one name also share a limit."""
        key, uses = card.id * _ABILITIES_A_CARD + ability, self.state.uses
        uses[key] = count = uses.get(key, 0) + 1
        if count > USES_A_DAY:
            return False
        key = ~(self.library.namesakes[card.kind] * _ABILITIES_A_CARD + ability)  # below any card's
        uses[key] = count = uses.get(key, 0) + 1
        return count <= _REACTIONS_A_NAME or not self.state.follows(RULES_5)
