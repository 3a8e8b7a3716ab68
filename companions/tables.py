"""Opening, finding, changing and pruning tables. Pages and the API both call these."""

import time
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone

from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.accounts.models import User
from companions import codes, pieces, results, seating, turns, undoing
from companions.models import Member, Receipt, Table
from companions.sitting import Done, Sitting
from companions.state import Entry, RefusedError, Snapshot, State, Tap
from rules.library import GameContent, all_games, get_game

IDLE_DAYS = 30
NO_TABLE = "No table has that code."

Action = Callable[[Sitting, Tap], Done]
UNDOABLE: dict[str, Action] = {
    "count": pieces.count,
    "transfer": pieces.transfer,
    "roll": pieces.roll,
    "reroll": pieces.reroll,
    "reveal": pieces.reveal,
    "apply": pieces.apply_answer,
    "clear": pieces.clear_entries,
    "finish": results.finish,
    "pass": turns.pass_turn,
    "step": turns.next_step,
    "go_to_step": turns.go_to_step,
    "pay_penalty": turns.pay_penalty,
    "upkeep": turns.run_upkeep,
}
LASTING: dict[str, Action] = {
    "pause": turns.pause,
    "resume": turns.resume,
    "enter": pieces.enter,
    "take_back": seating.take_back,
    "add_seat": seating.add_seat,
    "edit_seat": seating.edit_seat,
    "remove_seat": seating.remove_seat,
    "move_up": seating.move_up,
    "sit_out": seating.sit_out,
    "settings": seating.change_settings,
    "start": seating.start,
    "lobby": seating.back_to_lobby,
}
KINDS = (*UNDOABLE, "undo", *LASTING)


def now() -> int:
    return time.time_ns() // 1_000_000


def read(table: Table) -> State:
    return msgspec.json.decode(table.state, type=State)


def sitting(table: Table, member_id: int = 0) -> Sitting:
    return Sitting(get_game(table.game), read(table), member_id, now())


def memberships(user: User) -> QuerySet[Member]:
    mine = Member.objects.filter(user=user, table__game__in=all_games())
    return mine.select_related("table").order_by("-table__changed")


def membership(request: HttpRequest, typed: str) -> Member | None:
    user = guests.viewer(request)
    mine = Member.objects.select_related("table").filter(table__code=codes.read_code(typed))
    return mine.filter(user=user).order_by("pk").first() if user else None


def guess(request: HttpRequest, typed: str) -> Table:
    """A table for someone who hasn't joined it. Past the limit, right codes are refused too."""
    rates.check(request, "table-code")
    table = Table.objects.filter(code=codes.read_code(typed)).first()
    if table is None:
        rates.spend(request, "table-code")
        raise Http404(NO_TABLE)
    return table


def joined(request: HttpRequest, typed: str) -> Member:
    """To someone who hasn't joined, a right code is as wrong as any other."""
    member = membership(request, typed)
    if member is None:
        rates.spend(request, "table-code")
        raise Http404("You haven't joined a table with that code.")
    return member


def poll(key: str, version: str) -> Member | None:
    """None if the table is still at that version. That answer costs one query, and no ORM."""
    row = None
    if key.isascii() and key.isalnum():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT t.version FROM companions_member m "
                "JOIN companions_table t ON t.id = m.table_id WHERE m.key = %s",
                [key],
            )
            row = cursor.fetchone()
    if row and str(row[0]) == version:
        return None
    for member in Member.objects.select_related("table").filter(key=key) if row else ():
        return member
    raise Http404("You are no longer at this table.")


@transaction.atomic
def open_table(
    game: GameContent, user: User, host: Tap, state: State | None = None, opened_for: str = ""
) -> Member:
    stored = _json(state or State())
    while True:
        try:
            with transaction.atomic():
                table = Table.objects.create(
                    code=codes.new_code(),
                    game=game.slug,
                    version=0,
                    state=stored,
                    opened_for=opened_for,
                )
        except IntegrityError:
            continue
        return join(table, user, host)


@transaction.atomic
def join(table: Table, user: User, tap: Tap) -> Member:
    """Joining twice gives the same member and the same seat."""
    table = _locked(table)
    member = table.members.filter(user=user).order_by("pk").first()
    if member is None:
        if table.members.count() >= limits.TABLE_DEVICES:
            raise RefusedError(f"A table takes at most {limits.TABLE_DEVICES} devices.")
        member = Member.objects.create(table=table, user=user)
    at = sitting(table, member.pk)
    if not table.members.filter(pk=at.state.host or 0).exists():
        at.state.host = None
    _save(table, at, seating.join(at, tap))
    return member


@transaction.atomic
def leave(member: Member) -> None:
    table = _locked(member.table)
    at = sitting(table, member.pk)
    done = seating.leave(at, Tap("leave"))
    table.members.filter(user=member.user_id).delete()
    if at.is_host:
        at.state.host = table.members.order_by("pk").values_list("pk", flat=True).first()
    if at.state.host is None:
        at.state.stopwatch.stop(at.now)
    _save(table, at, done)


@transaction.atomic
def apply(member: Member, tap: Tap) -> None:
    """Applies a tap once, however often its key is sent, and refreshes `member.table`."""
    member.table = table = _locked(member.table)
    key = f"{member.pk} {tap.key}"
    if Receipt.objects.filter(table=table, key=key).exists():
        return
    at, before = sitting(table, member.pk), ""
    if tap.match is not None and (at.state.play is None or tap.match != at.state.match):
        raise RefusedError("That tap was for a match that has ended.")
    if tap.kind in UNDOABLE:
        done = _settled(at, UNDOABLE[tap.kind](at, tap))
        before = _json(undoing.snapshot(read(table), at, tap))
        at.state.undo = Entry(table.version + 1, *done)
    else:
        done = _undo(table, at, tap) if tap.kind == "undo" else LASTING[tap.kind](at, tap)
    _save(table, at, done)
    Receipt.objects.create(table=table, key=key, version=table.version, before=before)


def prune(idle_days: int = IDLE_DAYS) -> int:
    """Deletes the tables that nobody has changed for so long, and says how many."""
    idle = Table.objects.filter(changed__lt=timezone.now() - timedelta(days=idle_days))
    return idle.delete()[1].get(Table._meta.label, 0)


def _undo(table: Table, at: Sitting, tap: Tap) -> Done:
    last = at.state.undo
    if last is None:
        raise RefusedError("There is nothing to undo.")
    if tap.at != last.id:
        raise RefusedError("The table has changed since, so nothing was undone.")
    receipt = Receipt.objects.get(table=table, version=last.id)
    return undoing.undo(at, last, msgspec.json.decode(receipt.before, type=Snapshot))


def _locked(table: Table) -> Table:
    for fresh in Table.objects.select_for_update().filter(pk=table.pk):
        return fresh
    raise Http404(NO_TABLE)


def _settled(at: Sitting, done: Done) -> Done:
    return done[0] + turns.settle(at), done[1]


def _save(table: Table, at: Sitting, done: Done) -> None:
    done = _settled(at, done)
    table.version += 1
    if done[0]:
        at.state.note(Entry(table.version, *done))
    table.state = _json(at.state)
    table.save(update_fields=["version", "state", "changed"])


def _json(value: State | Snapshot) -> str:
    return msgspec.json.encode(value).decode()
