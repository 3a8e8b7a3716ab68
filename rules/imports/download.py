"""Fetches a game's public catalogue. Nothing calls this unless the site's owner asks."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from urllib.parse import urlsplit

import httpx

from cardsite import limits
from cardsite.text import listed
from games.catalogue import CatalogueReader, Extra, decode_json
from games.data import DataError
from rules.connecting import CONNECTION_ERRORS, new_client, proxy_for, retry_after
from rules.imports.cards import CARD_FILES
from rules.imports.files import File, files_in

TRIES = 4
FIRST_PAUSE = 0.5  # seconds; it doubles after each try
LONGEST_PAUSE = 120  # that a server may ask for
_MOST_FAILURES = 3  # after these, the server is taken to be down
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504)
_ADVICE = "Try again later, or fetch the files elsewhere and give their folder as a path."

_Say = Callable[[str], object]


class _LongWaitError(DataError):
    """The server has asked to be left alone for longer than we wait."""


class Downloader:
    def __init__(self, url: str, timeout: float, say: _Say = str) -> None:
        self.url, self.timeout, self.say = url.rstrip("/") + "/", timeout, say

    def fetch(self, path: str) -> bytes | None:
        """None if there is no such file. Raises `DataError` once all tries have failed."""
        with self._client() as client:
            host, asked, failure = urlsplit(self.url).netloc, 0.0, DataError
            for attempt in range(TRIES):
                if asked:
                    self.say(f"{host} asks us to wait {asked:.0f} s.")
                time.sleep(max(asked, FIRST_PAUSE * 2 ** (attempt - 1)) if attempt else 0)
                asked = 0
                try:
                    with client.stream("GET", self.url + path, follow_redirects=True) as response:
                        if response.status_code == 404:
                            return None
                        if response.is_success:
                            return b"".join(_limited(path, response))
                except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
                    raise DataError(f"{self.url} is not a web address: {error}") from error
                except CONNECTION_ERRORS as error:
                    reason = self._reason(error)
                    continue
                reason = f"it answered {response.status_code} {response.reason_phrase}"
                if (asked := retry_after(response) or 0) > LONGEST_PAUSE:
                    reason += f", and asks us to wait {asked / 60:,.0f} minutes"
                    failure = _LongWaitError
                    break
                if response.status_code not in _PASSING_FAULTS and not asked:
                    break
        raise failure(f"Couldn't download {path} from {host}: {reason.rstrip('.')}\n{_ADVICE}")

    def _client(self) -> httpx.Client:
        try:
            host = urlsplit(self.url).netloc
        except ValueError as error:
            raise DataError(f"{self.url} is not a web address: {error}") from error
        try:
            return new_client(self.url, self.timeout)
        except DataError as error:
            raise DataError(f"Couldn't download from {host}: {error}.") from error

    def _reason(self, error: Exception) -> str:
        proxy = proxy_for(self.url)
        through = f" through the proxy {httpx.URL(proxy).netloc.decode()}" if proxy else ""
        if isinstance(error, httpx.TimeoutException):
            return f"it didn't answer within {self.timeout:g} seconds{through}"
        question = "Is the proxy running?" if proxy else "Is this machine offline?"
        return f"it can't be reached{through} ({error}). {question}"


def download_catalogue(
    reader: CatalogueReader,
    downloader: Downloader,
    languages: list[str],
    track: Callable[[Sequence[str]], Iterable[str]] = iter,
    incomplete: _Say | None = None,
) -> Iterator[File]:
    """Says which files don't exist. Raises `DataError`, naming each, if any set's file fails.

    With `incomplete`, that message goes to it instead, so long as some other set has come.
    """
    paths, failures = list(reader.paths(downloader.fetch, languages)), list[str]()
    has_any = has_given_up = False
    for path in track(paths):
        try:
            data = downloader.fetch(path)
        except DataError as error:
            failures.append(_without_advice(error))
            if has_given_up := len(failures) == _MOST_FAILURES or isinstance(error, _LongWaitError):
                failures.append("No further file was tried.")
                break
            continue
        if data is None:
            downloader.say(f"Couldn't get {path}: the catalogue has no such file.")
        else:
            has_any = True
            yield from files_in(path, data, CARD_FILES)
    if failures:
        message = "\n".join([*failures, _ADVICE])
        if not (incomplete and has_any):
            raise DataError(message)
        incomplete(message)
    for extra in () if has_given_up else reader.extras(downloader.url):
        yield from _extra_files(reader, extra, paths, downloader)


def _extra_files(
    reader: CatalogueReader, extra: Extra, paths: list[str], main: Downloader
) -> Iterator[File]:
    """The cards are worth having without these, so a failure is only reported."""
    downloader, missing = Downloader(extra.url, main.timeout, main.say), []
    try:
        for path, is_expected in extra.paths(downloader.fetch, paths):
            if (data := downloader.fetch(path)) is None:
                missing += [path] * is_expected
                continue
            [file] = files_in(path, data, CARD_FILES)
            if reader.document(path, decode_json(path, file.text())) is None:
                raise DataError(f"{path} holds something else.")
            yield file
    except DataError as error:
        main.say(f"Couldn't get {extra.name}. {_without_advice(error)}")
    if missing:
        main.say(f"Couldn't get {extra.name}: {extra.url} has no {listed(missing, 'or')}.")


def _without_advice(error: DataError) -> str:
    return str(error).removesuffix(_ADVICE).strip()


def _limited(path: str, response: httpx.Response) -> Iterator[bytes]:
    size = 0
    for chunk in response.iter_bytes():
        size += len(chunk)
        if size > limits.CATALOGUE_FILE_BYTES:
            raise DataError(f"{path} is larger than {limits.CATALOGUE_FILE_BYTES // limits.MB} MB.")
        yield chunk
