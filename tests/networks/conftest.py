import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from photobrowser.networks import transfer
from photobrowser.networks.downloads import Download

CONTENT = bytes(range(256)) * 12_000


class Publisher(BaseHTTPRequestHandler):
    """Each request meets the next of the server's `faults`, which are functions of the handler."""

    def do_GET(self):
        self.start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) * self.server.resumes
        self.server.starts.append(self.start)
        (self.server.faults.pop(0) if self.server.faults else Publisher.send_file)(self)

    def send_file(self, count=None):
        rest = self.server.content[self.start :]
        self.answer(206 if self.server.resumes else 200, {"Content-Length": len(rest)})
        self.wfile.write(rest[:count])

    def answer(self, status, headers=()):
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Starts a server on loopback with this handler, until the test ends."""
    running = []

    def start(handler):
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        server.address = f"127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        running.append((server, thread))
        return server

    yield start
    for server, thread in running:
        server.shutdown()
        server.server_close()
        thread.join()


@pytest.fixture
def server(serve, monkeypatch):
    server = serve(Publisher)
    server.content = CONTENT
    server.resumes = True
    server.starts = []
    server.faults = []
    monkeypatch.setenv("HF_ENDPOINT", f"http://{server.address}/")
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return server


@pytest.fixture
def waits(monkeypatch):
    """The seconds that downloads would have waited between their attempts."""
    seconds = []
    monkeypatch.setattr(transfer, "sleep", seconds.append)
    return seconds


@pytest.fixture
def download(server, waits, tmp_path, monkeypatch):
    """The server's file, on a machine with an empty cache."""
    monkeypatch.delenv("PHOTOBROWSER_NETWORKS")
    monkeypatch.setenv("PHOTOBROWSER_CACHE", str(tmp_path / "cache"))
    return Download("maker/network", "0" * 40, "weights", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
