"""What the organiser sees first: the one thing to do next."""

from typing import Any

from events import leagues, pairing, showing
from events.access import Access

_MOST_NAMED = 4  # latecomers


def desk(access: Access) -> dict[str, Any]:
    state, names = access.state, access.names
    played = state.current
    tables = [(each, table) for each in state.rounds for table in each.tables]
    disputes = [
        showing.table_of(access, each, table, names)
        for each, table in tables
        if table.status == "disputed"
    ]
    late = state.latecomers[:_MOST_NAMED] if played and played.waiting else []
    unready = _unready_players(access) if not played else {}
    swappable = [t for t in played.tables if not t.has_result] if played else []
    return {
        "step": _step(access),
        "next_name": pairing.next_name(state),
        "next_number": len(state.rounds) + 1,
        "is_past_the_plan": not state.cut and len(state.rounds) >= state.planned_rounds,
        "disputes": disputes,
        "waiting": [table.number for table in played.waiting] if played else [],
        "unconfirmed": sum(t.status == "reported" for t in played.tables) if played else 0,
        "latecomers": [(n, names[n], names.get(state.late_opponent(n) or 0)) for n in late],
        "swappable": [(n, names[n], t.number) for t in swappable for n in t.players]
        if len(swappable) > 1 and not state.finished
        else [],
        "missing": [names[n] for n, legal in unready.items() if legal is None],
        "illegal": [names[n] for n, legal in unready.items() if legal is False],
        "league": leagues.added_to(access),
    }


def _unready_players(access: Access) -> dict[int, bool | None]:
    """False for an illegal list, and None for a missing one."""
    if not access.state.settings.decklists:
        return {}
    legal = access.legality()
    return {player: legal.get(player) for player in access.state.active if not legal.get(player)}


def _step(access: Access) -> str:
    """The name of a partial in templates/events/parts/steps.html."""
    state, played = access.state, access.state.current
    if state.finished:
        has_secrets = not state.lists_open and access.event.players.exclude(decklist="").exists()
        return "open-lists" if has_secrets else "done"
    if played is None:
        return "begin" if len(state.active) > 1 else "invite"
    if played.waiting:
        is_untouched = not (played.has_begun or played.has_results)
        return "start-clock" if state.settings.minutes and is_untouched else "collect"
    return "pair" if pairing.next_name(state) else "finish"
