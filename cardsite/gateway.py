"""Stands between Granian and Django, so that a slow client never holds one of the few threads.

An event loop takes in each body whole, a thread runs the WSGI application, and the loop sends the
answer. Django's own ASGI handler would start a thread, and so a database connection, for each
request.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from cardsite import environment, limits

SILENCE_SECONDS = 20  # in the middle of a body
UPLOAD_SECONDS = 300  # for all of it
UNFINISHED_UPLOADS = 128  # in one worker; one more ends the one that has been silent longest
UPLOAD_MEMORY_BYTES = 64 * limits.KB  # of each; a longer one waits in a temporary file
FAULT = "cardsite.body_fault"  # in the environ: why the body is missing, for Django to word
_PIECE_BYTES = 256 * limits.KB
_LINGER_SECONDS = 5

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class TooLargeError(Exception):
    pass


class Gateway:
    """An ASGI application that serves a WSGI one."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(environment.THREADS, "request")
        self._waiting: dict[asyncio.Timeout, None] = {}  # the longest silent first

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        with _spool(UPLOAD_MEMORY_BYTES) as body, _spool(_PIECE_BYTES) as answer:
            try:
                if _may_have_body(environ):
                    await self._take_body(environ, receive, body)
                    environ["CONTENT_LENGTH"] = str(body.tell())
                    body.seek(0)
            except ConnectionAbortedError:
                return  # half a form must not pass for a whole one
            except (TooLargeError, OSError) as fault:  # too slow, or no room on the disk
                environ |= {FAULT: fault, "CONTENT_LENGTH": "0"}
            environ["wsgi.input"] = body
            loop = asyncio.get_running_loop()
            await send(await loop.run_in_executor(self._threads, self._run, environ, answer))
            await _send_body(answer, send)
        if isinstance(environ.get(FAULT), TooLargeError):
            await _linger(receive)

    async def _take_body(self, environ: WSGIEnvironment, receive: Receive, body: IO[bytes]) -> None:
        if int(environ.get("CONTENT_LENGTH", 0)) > limits.REQUEST_BYTES:
            raise TooLargeError
        clock = asyncio.get_running_loop().time
        deadline, message = clock() + UPLOAD_SECONDS, {"more_body": True}
        while message.get("more_body"):
            piece = await self._next(receive, min(clock() + SILENCE_SECONDS, deadline))
            if piece["type"] == "http.disconnect":
                raise ConnectionAbortedError
            if body.tell() + len(piece["body"]) > limits.REQUEST_BYTES:
                raise TooLargeError
            body.write(piece.pop("body"))
            message = piece

    async def _next(self, receive: Receive, deadline: float) -> Message:
        if len(self._waiting) >= UNFINISHED_UPLOADS:
            stalest = next(iter(self._waiting))
            del self._waiting[stalest]
            if not stalest.expired():
                stalest.reschedule(0)
        async with asyncio.timeout_at(deadline) as timeout:
            self._waiting[timeout] = None
            try:
                return await receive()
            finally:
                self._waiting.pop(timeout, None)

    def _run(self, environ: WSGIEnvironment, answer: IO[bytes]) -> Message:
        """All in one thread, since closing a response gives back that thread's connection."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
            ]
            if FAULT in environ:
                start["headers"].append((b"connection", b"close"))
            return answer.write

        pieces = self._application(environ, start_response)
        try:
            for piece in pieces:
                answer.write(piece)
        finally:
            if hasattr(pieces, "close"):
                pieces.close()
        return start


def _spool(in_memory: int) -> IO[bytes]:
    return SpooledTemporaryFile(in_memory)


def _environ(scope: Message) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(scope["raw_path"].decode("latin-1"), "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        if b"_" in name:
            continue  # X_Forwarded_For would pass for the proxy's X-Forwarded-For
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            environ[key] = text
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + text
        else:
            environ[key] = text
    return environ


def _may_have_body(environ: WSGIEnvironment) -> bool:
    """HTTP/2 needs no header to announce one."""
    is_announced = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
    return is_announced or environ["REQUEST_METHOD"] not in ("GET", "HEAD")


async def _send_body(answer: IO[bytes], send: Send) -> None:
    size, more = answer.tell(), True
    answer.seek(0)
    while more:
        piece = answer.read(_PIECE_BYTES)
        more = answer.tell() < size
        await send({"type": "http.response.body", "body": piece, "more_body": more})


async def _linger(receive: Receive) -> None:
    """A browser reads no answer until it has sent all, and shows a closed connection instead."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
