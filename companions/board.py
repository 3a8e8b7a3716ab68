"""What the table's templates show, worked out from its state."""

import math
from typing import Any, NamedTuple
from urllib.parse import urlencode

from companions import clock, pieces, results
from companions.sitting import Sitting, leader_type, leaders
from companions.state import Seat
from games.companion import Counter, Setting, Track, Transfer

POLL_MS = 600
SEAT_COLOURS = ("blue", "pink", "green", "orange", "purple", "teal")
DURATIONS = (0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 600, 900, 1200, 1800, 3600)
Context = dict[str, Any]


class Button(NamedTuple):
    text: str
    label: str  # for screen readers
    tap: str  # the tap's fields, as a query string


def board(at: Sitting) -> Context:
    kind = leader_type(at.game)
    shown = {
        "game": at.game,
        "offer": at.offer,
        "state": at.state,
        "is_host": at.is_host,
        "own_seat": at.own_seat,
        "lost_seat": at.seat(at.lost_seat.seat) if at.lost_seat else None,
        "free_seats": [seat for seat in at.state.seats if seat.member is None],
        "held_seats": [seat for seat in at.state.seats if seat.member not in (None, at.member)],
        "leader_name": kind.name if kind else "",
        "leaders": list(at.game.keep(leaders)),
        "has_room": len(at.state.seats) < at.offer.most,
    }
    return shown | (_match(at) if at.state.play else _lobby(at))


def calculator_rows(at: Sitting, typed: dict[str, int]) -> list[Context]:
    calculator = at.offer.calculator
    if calculator is None:
        return []
    names = [f"{seat.name}'s " for seat in at.state.seats] if calculator.per_seat else [""]
    return [
        {
            "name": whose + heading,
            "colour": SEAT_COLOURS[index],
            "fields": [
                (key := f"{index}-{row}-{field.key}", field, typed.get(key))
                for field in calculator.fields
            ],
        }
        for row, heading in calculator.rows.items()
        for index, whose in enumerate(names)
    ]


def calculation(at: Sitting, typed: dict[str, int] | None = None) -> Context:
    """The calculator, with the table's entries unless others were typed."""
    entries = typed or at.state.entries
    answer = at.calculate(entries)
    apply = {"kind": "apply", "at": at.play.answers, "edits": at.state.edits}
    values = {f"values.{key}": value for key, value in (typed or {}).items()}
    return {
        "rows": calculator_rows(at, entries),
        "answer": answer,
        "apply": urlencode(apply | values),
    }


def _lobby(at: Sitting) -> Context:
    return {
        "seats": [
            {"seat": seat, "colour": colour, "editable": at.is_host or seat is at.own_seat}
            for seat, colour in zip(at.state.seats, SEAT_COLOURS, strict=False)
        ],
        "settings": [_setting(setting, at.amount(setting.key)) for setting in at.offer.settings],
        "missing": max(0, at.offer.fewest - len(at.state.seats)),
    }


def _setting(setting: Setting, value: int) -> Context:
    choices = {}
    if setting.unit == "seconds":
        offered = sorted(
            each for each in {*DURATIONS, value} if setting.low <= each <= setting.high
        )
        choices = {each: clock.minutes(each * 1000) for each in offered}
    elif setting.unit == "switch":
        choices = {0: "No", 1: "Yes"}
    text = choices.get(value, value)
    return {"is": setting, "value": value, "choices": choices.items(), "text": text}


def _match(at: Sitting) -> Context:
    play, offer, standing, outcome = at.play, at.offer, at.standing(), at.outcome
    seats = [_seat(at, seat, place, standing) for place, seat in enumerate(at.state.seats)]
    return {
        "play": play,
        "seats": seats,
        "active": next(each for each in seats if each["seat"].id == play.active),
        "any_leader": any(seat.leader for seat in at.state.seats),
        "is_over": at.is_over,
        "is_cooperative": at.is_cooperative,
        "outcome": outcome,
        "headline": results.headline(at, outcome) if outcome else "The match is over",
        "shared": [_counter(at, counter, None) for counter in offer.counters if counter.shared],
        "steps": at.steps,
        "step": at.steps[play.step] if play.step < len(at.steps) else None,
        "dice": [(die, play.rolls.get(key)) for key, die in at.dice.items()],
        "clock": _clock(at),
        "track": _track(at, offer.track) if offer.track else None,
        **(calculation(at) if offer.calculator else {}),
    }


def _seat(at: Sitting, seat: Seat, place: int, standing: list[Seat]) -> Context:
    track, travelled = at.offer.track, at.travelled(seat)
    return {
        "seat": seat,
        "colour": SEAT_COLOURS[place],
        "is_own": seat is at.own_seat,
        "is_active": bool(at.offer.turns) and seat.id == at.play.active,
        "is_out": seat not in standing,
        "spent": at.spent(seat),
        "counters": [_counter(at, each, seat) for each in at.offer.counters if not each.shared],
        "bank": clock.minutes(at.bank(seat)) if at.offer.clock else "",
        "owed": at.owed(seat),
        "travelled": travelled,
        "has_met": track and travelled >= track.last,
    }


def _counter(at: Sitting, counter: Counter, seat: Seat | None) -> Context:
    seat_id = seat.id if seat else None
    value, whose = at.value(counter, seat_id), f"{seat.name}: " if seat else ""
    start = f"kind=count&what={counter.key}" + (f"&seat={seat_id}" if seat else "")
    buttons = [
        Button(text := pieces.signed(n), f"{whose}{counter.name} {text}", f"{start}&amount={n}")
        for n in counter.buttons
    ]
    transfers = [each for each in at.offer.transfers if _shown_under(at, each) == counter.key]
    reached = [threshold for threshold in counter.thresholds if value >= threshold.at]
    return {
        "is": counter,
        "slot": at.slot(counter, seat_id),
        "value": value,
        "buttons": buttons + [b for each in transfers for b in _buttons(at, each, seat)],
        "transfers": transfers,
        "reached": reached[-1] if reached else None,
        "marks": [_mark(index, counter.dial, value) for index in range(counter.dial)],
    }


def _shown_under(at: Sitting, transfer: Transfer) -> str:
    """A transfer's buttons stand under a player's counter if it has one."""
    ends = [at.counter(key) for key in (transfer.source, transfer.target) if key]
    return min(ends, key=lambda counter: counter.shared).key


def _buttons(at: Sitting, transfer: Transfer, seat: Seat | None) -> list[Button]:
    rivals = [each for each in at.state.seats if each is not seat]
    buttons = []
    for rival in rivals if transfer.from_opponent else [None]:
        for amount in transfer.amounts:
            tap = f"kind=transfer&what={transfer.key}&amount={amount}"
            text = f"{transfer.name} {amount}"
            if seat:
                tap += f"&seat={seat.id}"
            if rival:
                tap += f"&opponent={rival.id}"
                text += f" from {rival.name}"
            buttons.append(Button(text, f"{seat.name}: {text}" if seat else text, tap))
    return buttons


def _mark(index: int, marks: int, value: int) -> Context:
    """One number on a dial's rim. Past a full turn, the numbers go on counting."""
    angle, number = 2 * math.pi * index / marks, value - value % marks + index
    x, y = 50 + 41 * math.sin(angle), 50 - 41 * math.cos(angle)
    return {"x": f"{x:.1f}", "y": f"{y:.1f}", "number": number, "lit": number == value}


def _clock(at: Sitting) -> Context | None:
    settings = at.offer.clock
    if settings is None:
        return None
    reading = at.reading()
    length, bank = at.offer.setting(settings.turn_length), at.offer.setting(settings.bank)
    phase = "turn" if reading.turn_left else "bank" if reading.bank_left else "penalty"
    return {
        "running": at.state.stopwatch.since is not None,
        "phase": phase,
        "time": clock.minutes(reading.turn_left or reading.bank_left or reading.next_penalty),
        "used": at.used,
        "read_at": at.now,
        "bank_name": bank.name,
        "length": at.amount(length.key) * 1000,
        "bank": at.play.banks[at.play.active],
        "owed": at.play.owed.get(at.play.active, 0),
        "each": at.amount(settings.penalty),
        "penalty": at.offer.setting(settings.penalty),
        "settings": [
            _setting(each, at.amount(each.key))
            for each in (length, bank, at.offer.setting(settings.penalty))
        ],
    }


def _track(at: Sitting, track: Track) -> Context:
    tiles, markers = at.play.tiles, [at.counter(key) for key in track.markers]
    places = [
        (seat, colour, marker, track.place(marker.key, at.value(marker, seat.id)))
        for seat, colour in zip(at.state.seats, SEAT_COLOURS, strict=False)
        for marker in markers
    ]
    spaces = [
        {
            "icons": space,
            "name": pieces.space_name(space),
            "lanes": [
                (seat, colour, [m for s, _, m, place in places if s is seat and place == index])
                for seat, colour in zip(at.state.seats, SEAT_COLOURS, strict=False)
            ],
        }
        for index, space in enumerate(track.spaces(tiles))
    ]
    ahead = max(place for _, _, marker, place in places if marker is markers[0])
    behind = min(place for _, _, marker, place in places if marker is markers[1])
    return {
        "spaces": spaces,
        "tiles": [
            {
                "index": index,
                "is_due": not face and (ahead > 2 * index or behind <= 2 * index + 2),
                "face": face,
                "faces": [
                    (each, both := track.face(each), ", then ".join(map(pieces.space_name, both)))
                    for each in pieces.free_faces(tiles, index)
                ],
            }
            for index, face in enumerate(tiles)
        ],
    }
