"""A local server that stands in for the networks' publisher, on a machine that lacks one of their files."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from photobrowser.networks import engines, siglip

MISSING = siglip.TOKENIZER  # of the detailed engine, and small enough to fetch in a test
HELD_AT = 5_000_000  # bytes, after which a download waits for `go_on`
TIMEOUT = 90  # seconds


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        mirror.starts.append(start)
        if mirror.is_down:
            return self.send_error(404)
        self.send_response(206)
        self.send_header("Content-Length", len(mirror.content) - start)
        self.end_headers()
        with suppress(OSError):  # the download was stopped
            self.wfile.write(mirror.content[start:HELD_AT])
            mirror.go_on.wait(TIMEOUT)
            self.wfile.write(mirror.content[max(start, HELD_AT) :])
        return None

    def log_message(self, *_):
        pass


def use_cache_without(lacking, folder, monkeypatch):
    """A cache in this folder, with no downloads, and all the prepared files but these."""
    folder.mkdir()
    for file in engines.BEST.files:
        if file not in lacking:
            try:
                (folder / file.name).hardlink_to(file.path)  # which takes no privilege on Windows
            except OSError:  # the two are on different disks
                (folder / file.name).symlink_to(file.path)
    monkeypatch.setenv("PHOTOBROWSER_CACHE", str(folder))
    monkeypatch.setenv("PHOTOBROWSER_NETWORKS", str(folder / "published"))


@contextmanager
def serving(folder, monkeypatch):
    """It holds for the worker processes that are started from now on."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as mirror:
        mirror.content = MISSING.path.read_bytes()
        mirror.starts = []
        mirror.is_down = False
        mirror.go_on = threading.Event()
        use_cache_without([siglip.TOKENIZER_TABLE], folder, monkeypatch)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{mirror.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        thread = threading.Thread(target=mirror.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield mirror
        finally:
            mirror.go_on.set()
            mirror.shutdown()
            thread.join()
