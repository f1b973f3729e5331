import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from photobrowser import PhotobrowserError
from photobrowser.networks import engines
from photobrowser.networks.downloads import Download, fetch
from tests.folders import CAT, found

CONTENT = bytes(range(256)) * 12_000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) * self.server.resumes
        self.server.starts.append(start)
        self.send_response(self.server.status or (206 if self.server.resumes else 200))
        self.send_header("Content-Length", len(CONTENT) - start)
        self.end_headers()
        self.wfile.write(self.server.content[start:])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.content, served.resumes, served.starts, served.status = CONTENT, True, [], None
        served.address = f"http://127.0.0.1:{served.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        thread = threading.Thread(target=served.serve_forever, args=(0.01,))
        thread.start()
        yield served
        served.shutdown()
        thread.join()


@pytest.fixture
def download(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PHOTOBROWSER_NETWORKS", str(tmp_path))
    monkeypatch.setattr(Download, "url", f"{server.address}/weights")
    return Download("maker/network", "0" * 40, "weights", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


@pytest.mark.parametrize("resumes", [True, False])
def test_an_interrupted_download_says_what_is_missing_and_goes_on(server, download, resumes):
    server.content, server.resumes = CONTENT[:2_500_000], resumes
    with pytest.raises(PhotobrowserError, match=r"(?s)PHOTOBROWSER_NETWORKS.*maker/network/weights"):
        fetch([download], print)
    assert not download.present
    server.content, reports = CONTENT, []
    fetch([download], reports.append)
    assert download.path.read_bytes() == CONTENT
    assert (server.starts[1] >= 2_000_000) == resumes
    assert (reports[-1].done, reports[-1].total) == (3, 3)


def test_a_damaged_download_is_not_kept(server, download):
    server.content = CONTENT[::-1]
    with pytest.raises(PhotobrowserError, match="damaged"):
        fetch([download], print)
    assert not list(download.path.parent.iterdir())


def test_a_file_supplied_from_a_folder_is_not_fetched(server, download):
    download.path.parent.mkdir(parents=True)
    download.path.write_bytes(CONTENT)
    fetch([download], print)
    assert server.starts == []


def test_the_fast_engine_outlives_a_failed_download_of_the_detailed_one(server, library, folder, tmp_path):

    for each in engines.DEFAULT.downloads:
        link = tmp_path / "networks" / each.repository / each.name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(each.path)
    server.status = 503
    changed = {"PHOTOBROWSER_NETWORKS": str(tmp_path / "networks"), "HF_ENDPOINT": server.address}
    command = [sys.executable, "-m", "photobrowser", "index", folder, "--engine", "detailed"]
    done = subprocess.run(command, env=os.environ | changed, capture_output=True, text=True)
    assert done.returncode == 1
    assert "siglip2-base-patch16-224/model.safetensors" in done.stderr
    assert "Traceback" not in done.stderr
    assert found(library, "a cat")[0] == CAT
