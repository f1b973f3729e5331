"""Bringing one file from a server, over a connection that may fail.

httpx2 finds the user's proxy and certificates itself, in the environment or in the system's settings.
"""

from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from pathlib import Path
from time import sleep, time

import httpx2

SERVER_TIMEOUT = 60  # seconds of silence from the server
RETRY_DELAYS = (1, 2, 4, 8, 15, 30)  # seconds. They begin again after each attempt that gets further.
QUICK_RETRIES = 2  # before the server has sent anything, so that someone who is offline is soon told
MAX_RETRY_AFTER = 600  # seconds
PASSING_STATUSES = {408, 429, 500, 502, 503, 504}


class TransferFailed(Exception):
    """The message is the cause, in a few words."""


class _Interrupted(TransferFailed):
    """Another attempt may succeed."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


def complete(
    part: Path, url: str, size: int, received: Callable[[int], None], waiting: Callable[[], None]
) -> None:
    """Add to the file until it has this size. `received` is told how many bytes it has."""
    part.touch()
    furthest = part.stat().st_size
    has_advanced = False
    failures = 0
    with _client() as client:
        while part.stat().st_size < size:
            try:
                _attempt(client, part, url, size, received)
            except _Interrupted as error:
                if part.stat().st_size > furthest:
                    furthest = part.stat().st_size
                    has_advanced = True
                    failures = 0
                is_worth_waiting = has_advanced or error.retry_after is not None
                if failures >= (len(RETRY_DELAYS) if is_worth_waiting else QUICK_RETRIES):
                    raise
                waiting()
                sleep(RETRY_DELAYS[failures] if error.retry_after is None else error.retry_after)
                failures += 1


def _client() -> httpx2.Client:
    try:
        return httpx2.Client(timeout=SERVER_TIMEOUT, follow_redirects=True)
    except (ValueError, httpx2.InvalidURL) as error:  # its text may hold the proxy's password
        raise TransferFailed(
            "the proxy's address must be like http://host:port or socks5://host:port"
        ) from error
    except OSError as error:
        raise TransferFailed("the certificates that SSL_CERT_FILE names cannot be read") from error


def _attempt(client: httpx2.Client, part: Path, url: str, size: int, received: Callable[[int], None]) -> None:
    start = part.stat().st_size
    received(start)
    headers = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"}
    try:
        with client.stream("GET", url, headers=headers) as response:
            _check_status(response)
            if response.status_code != HTTPStatus.PARTIAL_CONTENT:  # the server sends the whole file instead
                start = 0
            _check_content(response, size - start)
            with part.open("ab" if start else "wb") as file:
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    if file.tell() > size:
                        return
                    received(file.tell())
    except httpx2.TimeoutException as error:
        raise _Interrupted("the server did not answer in time") from error
    except httpx2.ProxyError as error:
        raise _Interrupted(f"the proxy refused: {error}") from error
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise _Interrupted(str(error) or "the connection broke") from error
    if part.stat().st_size < size:
        raise _Interrupted("the connection broke")


def _check_status(response: httpx2.Response) -> None:
    if response.is_success:
        return
    cause = f"the server answered {response.status_code} {response.reason_phrase}"
    if response.status_code not in PASSING_STATUSES:
        raise TransferFailed(cause)
    delay = _retry_after(response.headers.get("Retry-After", ""))
    if delay is not None and delay > MAX_RETRY_AFTER:
        raise TransferFailed(f"{cause}, and asks to wait {delay / 60:,.0f} minutes")
    raise _Interrupted(cause, delay)


def _check_content(response: httpx2.Response, length: int) -> None:
    """A hotel's login page must not take the place of what has arrived so far."""
    is_page = response.headers.get("Content-Type", "").startswith("text/html")
    if is_page or response.headers.get("Content-Length", str(length)) != str(length):
        raise TransferFailed("something else came in place of the file, such as a login page")


def _retry_after(header: str) -> float | None:
    """In seconds. The header gives those, or a date."""
    if header.isdecimal():
        return float(header)
    with suppress(ValueError):
        return max(parsedate_to_datetime(header).timestamp() - time(), 0)
    return None
