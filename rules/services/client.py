"""Asks one service, within bounds of time, size and rate, and leaves it alone once it fails."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import TypeVar

import httpx
from django.db.models import Case, F, Q, When
from django.utils import timezone

from games.data import DataError
from games.services import Ask, Request
from rules import connecting
from rules.library import GameContent
from rules.services import switches
from rules.services.models import ServiceState

WAIT_SECONDS = 2.4  # in all, for one request to this site; storing the answer takes a little more
ANSWER_BYTES = 5_000_000
ASKS_A_MINUTE = 60  # of one service, by the whole site
FIRST_QUIET_SECONDS, LONGEST_QUIET_SECONDS = 60, 3600  # it doubles with each failure in a row
_SHORTEST_WAIT = 0.3  # with less time left, a healthy service would be taken for a failing one
_T = TypeVar("_T")
_seconds_left: ContextVar[float | None] = ContextVar("seconds_left", default=None)
_log = logging.getLogger("django.services")


class NoAnswerError(Exception):
    """The message completes "The service didn't help: …"."""

    def __init__(self, reason: str, status: int = 0, wait: float | None = None) -> None:
        super().__init__(reason)
        self.status, self.wait = status, wait


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """All that is asked inside shares this time."""
    token = _seconds_left.set(seconds)
    try:
        yield
    finally:
        _seconds_left.reset(token)


def consult(
    game: GameContent,
    kind: str,
    read: Callable[[Ask], _T],
    refusals: tuple[int, ...] = (),
    job: str = "",
) -> _T:
    """Gives what `read` makes of the service's answers, or raises `NoAnswerError`.

    The statuses in `refusals` are about the thing asked for, and no fault of the service.
    A named `job` has its failures counted apart from the service's.
    """
    url, left = switches.address(game, kind), _seconds_left.get()
    seconds = WAIT_SECONDS if left is None else left
    if not url:
        raise NoAnswerError("it is turned off")
    if seconds < _SHORTEST_WAIT:
        raise NoAnswerError("there was no time left to ask it")
    state, started = _take_turn(game, job or kind), time.monotonic()
    try:
        result = _within(seconds, url, read)
    except NoAnswerError as error:
        if error.status not in refusals:
            _note_failure(state, error)
        raise
    finally:
        if left is not None:
            _seconds_left.set(left - (time.monotonic() - started))
    if state.failures:
        ServiceState.objects.filter(pk=state.pk).update(failures=0, fault="", quiet_until=None)
    return result


def _take_turn(game: GameContent, kind: str) -> ServiceState:
    state, _ = ServiceState.objects.get_or_create(game_id=game.slug, kind=kind)
    if state.quiet_until and state.quiet_until > timezone.now():
        raise NoAnswerError(state.fault)
    minute = int(time.time()) // 60
    has_room = ~Q(minute=minute) | Q(asked__lt=ASKS_A_MINUTE)
    asked = Case(When(minute=minute, then=F("asked") + 1), default=1)
    if not ServiceState.objects.filter(has_room, pk=state.pk).update(minute=minute, asked=asked):
        raise NoAnswerError("this site has asked it too often in the last minute")
    return state


def _note_failure(state: ServiceState, error: NoAnswerError) -> None:
    backed_off = min(FIRST_QUIET_SECONDS * 2 ** min(state.failures, 10), LONGEST_QUIET_SECONDS)
    quiet = timedelta(seconds=max(backed_off, min(error.wait or 0, 24 * 3600)))
    ServiceState.objects.filter(pk=state.pk).update(
        failures=state.failures + 1, fault=str(error)[:300], quiet_until=timezone.now() + quiet
    )
    _log.error("The service for %s failed: %s", state, error)


def _within(seconds: float, url: str, read: Callable[[Ask], _T]) -> _T:
    """In a thread that we can walk away from: no timeout covers a name look-up or a slow drip."""
    outcome: Future[_T] = Future()
    clients: list[httpx.Client] = []

    def work() -> None:
        try:
            with connecting.new_client(url, seconds + 1) as client:
                clients.append(client)
                outcome.set_result(read(lambda request: _fetch(client, url, request, deadline)))
        except Exception as error:
            outcome.set_exception(error)

    deadline = time.monotonic() + seconds
    threading.Thread(target=work, name="service", daemon=True).start()
    try:
        return outcome.result(seconds)
    except (TimeoutError, httpx.TimeoutException) as error:
        for client in clients:
            client.close()  # which ends the thread at its next read
        raise NoAnswerError("it didn't answer in time") from error
    except DataError as error:
        raise NoAnswerError(str(error)) from error
    except (*connecting.CONNECTION_ERRORS, httpx.InvalidURL, OSError, UnicodeError) as error:
        raise NoAnswerError("it can't be reached") from error


def _fetch(client: httpx.Client, url: str, request: Request, deadline: float) -> bytes:
    """No redirect is followed, and nothing is decompressed: a small answer could unpack hugely."""
    method = "GET" if request.body is None else "POST"
    headers = {"Accept": "application/json", "Accept-Encoding": "identity"}
    with client.stream(method, url + request.path, json=request.body, headers=headers) as response:
        if not response.is_success:
            status = response.status_code
            raise NoAnswerError(f"it answered {status}", status, connecting.retry_after(response))
        body = bytearray()
        for chunk in response.iter_raw():
            body += chunk
            if len(body) > ANSWER_BYTES:
                raise NoAnswerError("its answer is too large")
            if time.monotonic() > deadline:
                raise TimeoutError
    return bytes(body)
