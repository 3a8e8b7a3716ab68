"""What the expert needs of Shifters."""

from collections import Counter
from collections.abc import Sequence
from math import log
from pathlib import Path

from games.engine.events import Choice
from games.engine.expertise import Expertise, Judge, deal_among
from games.engine.rng import Rng
from games.shifters.engine.ongoing import Game
from games.shifters.engine.plans import Planner
from games.shifters.engine.state import Cards, Markers, Shift, State
from games.shifters.engine.view import observe

_LONG_GAME = 8  # rounds


def redeal(state: State, cards: Cards, asked: Sequence[Choice], rng: Rng) -> None:
    """Nobody knows which cards their own markers are."""
    for seat, secrets in enumerate(state.secrets):
        is_own = seat == asked[0].seat
        if not is_own:
            _redeal_shifts(Game(state, cards), seat, rng)
        piles = [secrets.deck, *(secrets.markers[key].cards for key in sorted(secrets.markers))]
        if not is_own:
            deal_among([*piles, secrets.hand], rng)
            continue
        found = [option[1] for option in asked[0].options if option[0] == "find"]
        for code in found:  # the player is looking at these in the deck
            secrets.deck.remove(code)
        deal_among(piles, rng)
        secrets.deck += found
        rng.shuffle(secrets.deck)


def _redeal_shifts(game: Game, seat: int, rng: Rng) -> None:
    """A concealed Shift shows its Time Particles, and its markers lie in one heap at a Location.

    It leaves the other secret cards in piles of the right sizes, for the caller to deal.
    """
    secrets, cards = game.secrets[seat], game.cards
    piles = [secrets.deck, secrets.hand, *(each.cards for each in secrets.markers.values())]
    pool = sorted([*(code for pile in piles for code in pile), *(s.code for s in secrets.shifts)])
    rng.shuffle(pool)
    heaps = Counter[str]()
    for shift in secrets.shifts:
        if markers := secrets.markers.pop(shift.id, None):
            heaps[markers.at] += len(markers.cards)
    waiting = {shift.id: cards[shift.code].particles for shift in secrets.shifts}
    dealt: dict[int, str] = {}
    for site in [*sorted(heaps), *[""] * (len(waiting) - len(heaps))]:
        guesses = [
            (key, code)
            for code in pool
            if cards[code].type == "shift"
            for key, particles in waiting.items()
            if cards[code].particles == particles
        ]
        taken = (*game.sides[seat].completed, *dealt.values())
        key, code = max(guesses, key=lambda guess: _likelihood(game, seat, guess[1], site, taken))
        dealt[key] = code
        pool.remove(code)
        del waiting[key]
        if site:
            secrets.markers[key] = Markers(site, [""] * heaps[site])
    secrets.shifts[:] = [Shift(shift.id, dealt[shift.id]) for shift in secrets.shifts]
    for pile in (secrets.deck, secrets.hand, *(each.cards for each in secrets.markers.values())):
        pile[:] = [pool.pop() for _ in pile]


def _likelihood(game: Game, seat: int, code: str, site: str, taken: Sequence[str]) -> int:
    """Markers go down only for a task that is under way, and players avoid repeating a Shift."""
    task = game.cards[code].task
    if not (site and task and task.turns and task.at.covers(game.cards[site])):
        return code not in taken
    return 2 + 2 * game.satisfied(seat, site, task) + (code not in taken)


def _measures(state: State, cards: Cards, seat: int) -> dict[str, float]:
    side, secrets = state.world.sides[seat], state.secrets[seat]
    if side.out:
        return {}
    planner, is_next = Planner(observe(state, seat), cards), seat == state.world.active
    held = [planner.cards[code] for code in secrets.hand]
    concealed = {shift.code for shift in secrets.shifts}
    coming = {c.code for c in held if c.type == "shift" and planner.worth(c.code)} - concealed
    home, manned = planner.shifter(seat).at, {unit.at for unit in side.units}
    paces, placed, within_reach = [0.0], 0, 0
    for goal in planner.goals:
        sites = [site for site in planner.sites if planner.fits(seat, site, goal.task.at)]
        placed += bool(sites)
        within_reach += any(planner.meets(seat, site, goal.task, side.units) for site in sites)
        for site in [goal.marked_at] if goal.markers else sites:
            if site in manned and planner.satisfied(seat, site, goal.task):
                left = (goal.task.turns - goal.markers) / max(1, planner.markers_placed(seat, site))
                paces.append(1 / max(1, left))
                break
    parts = planner.objective(seat)
    lacking = max((part.need - part.have for part in parts if part.key != "worth"), default=0)
    return {
        "is_next": is_next,
        "completed": len(set(side.completed)),
        "missing": planner.missing,
        "shifts_lacking": lacking,
        "shifts_lacking_log": log(1 + max(0, lacking)),
        "goals": len(planner.goals),
        "goals_worth": sum(goal.worth for goal in planner.goals),
        "goals_placed": placed,
        "goals_within_reach": within_reach,
        "goals_under_way": len(paces) - 1,
        "pace": sum(paces),
        "about_to_win": paces.count(1) >= lacking,
        "about_to_win_next": is_next and paces.count(1) >= lacking,
        "enough_goals": min(0, within_reach - lacking),
        "enough_shifts": min(0, len(planner.goals) + len(coming) - lacking),
        "markers": sum(goal.markers for goal in planner.goals),
        "shifts_in_hand": len(coming),
        "income": Game(state, cards).income(seat),
        "hand": len(held),
        "tricks_in_hand": sum(card.type in ("confrontation", "reaction") for card in held),
        "short_of_time": 1 / (1 + len(secrets.deck)),
        "personnel": len(planner.personnel),
        "support_price": sum(planner.cards[unit.code].price for unit in side.support),
        "company": len(planner.crew(seat, home)),
        "shifting": sum(planner.cards[unit.code].boost.shifting for unit in side.support),
        "marker_rate": planner.markers_placed(seat, home),
    }


def _lateness(state: State) -> float:
    """Not by completed Shifts: a player who is behind would then put off completing one."""
    return min(1, state.round / _LONG_GAME)


_JUDGE = Judge(_measures, _lateness, Path(__file__).with_suffix(".toml"), horizon=1)
EXPERTISE = Expertise(
    redeal, playouts=144, judge=_JUDGE, trifle=0.008, routine=("mark", "reveal"), review_playouts=48
)
