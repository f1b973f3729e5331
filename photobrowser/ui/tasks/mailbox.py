"""How another thread gets something called on the window's, without touching Qt."""

import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress


class Mailbox:
    """A byte on a pair of sockets wakes the event loop, which watches `descriptor`."""

    def __init__(self) -> None:
        self._calls: deque[Callable[[], object]] = deque()
        # Not a pipe, which Qt cannot watch on Windows.
        self._reader, self._writer = socket.socketpair()
        self._reader.setblocking(False)
        self._writer.setblocking(False)

    @property
    def descriptor(self) -> int:
        return self._reader.fileno()

    def post(self, call: Callable[[], object]) -> None:
        """From any thread."""
        self._calls.append(call)
        self._wake()

    def deliver(self) -> None:
        """Make one call. The next has its own turn, as this one may raise, or stay in a dialog."""
        with suppress(BlockingIOError):
            self._reader.recv(4096)
        if self._calls:
            call = self._calls.popleft()
            if self._calls:
                self._wake()
            call()

    def close(self) -> None:
        self._calls.clear()
        self._reader.close()
        self._writer.close()

    def _wake(self) -> None:
        with suppress(BlockingIOError):  # a full socket wakes the loop already
            self._writer.send(b"!")
