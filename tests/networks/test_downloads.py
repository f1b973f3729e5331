"""Downloads from a server on loopback that fails in the ways that real ones do."""

import select
import socket
import subprocess
import sys
import time
from email.utils import formatdate
from socketserver import StreamRequestHandler

import pytest

from photobrowser import PhotobrowserError
from photobrowser.jobs import Pace, Progress, Stage, ignore
from photobrowser.networks import siglip, transfer
from photobrowser.networks.downloads import fetch
from tests.folders import CAT, found
from tests.mirror import use_cache_without


def cut_after(count):
    return lambda request: request.send_file(count)


def refusal(status, retry_after=None):
    return lambda request: request.answer(status, {"Retry-After": retry_after} if retry_after else {})


def hanging_up(request):
    pass


def stalling(request):
    request.send_file(1000)
    request.rfile.read()  # until the client gives up


def login_page(request):
    request.answer(200, {"Content-Type": "text/html"})


@pytest.mark.parametrize("resumes", [True, False])
def test_a_download_that_fails_says_what_is_missing_and_goes_on_next_time(server, download, resumes):
    server.resumes = resumes
    server.faults = [cut_after(2_500_000), refusal(404)]
    with pytest.raises(PhotobrowserError, match=r"(?s)404.*PHOTOBROWSER_NETWORKS.*maker/network/weights"):
        fetch([download], ignore)
    assert not download.present
    reports = []
    fetch([download], reports.append)
    assert download.path.read_bytes() == server.content
    assert server.starts[-1] == (2_500_000 if resumes else 0)
    assert (reports[-1].done, reports[-1].total) == (3, 3)


@pytest.mark.parametrize(
    ("faults", "expected"),
    [
        ([hanging_up, refusal(502)], [1, 2]),
        ([cut_after(1000)] * 10, [1] * 10),
        ([cut_after(1000), *[hanging_up] * 5], [1, 2, 4, 8, 15, 30]),
        ([refusal(429, "7"), refusal(503, "120"), refusal(429, "7")], [7, 120, 7]),
        ([refusal(503, "soon")], [1]),
        ([refusal(429, formatdate(0, usegmt=True))], [0]),
        ([stalling], [1]),
    ],
)
def test_it_tries_again_by_itself(server, download, waits, monkeypatch, faults, expected):
    if stalling in faults:
        monkeypatch.setattr(transfer, "SERVER_TIMEOUT", 1)
    server.faults = list(faults)
    reports = []
    fetch([download], reports.append)
    assert download.path.read_bytes() == server.content
    assert waits == expected
    assert Progress(Stage.RETRYING) in reports


def test_it_waits_until_the_date_that_the_server_names(server, download, waits):
    server.faults = [refusal(429, formatdate(time.time() + 300, usegmt=True))]
    fetch([download], ignore)
    assert waits == [pytest.approx(300, abs=30)]


@pytest.mark.parametrize(
    ("faults", "cause", "expected"),
    [
        ([hanging_up] * 3, "disconnected", [1, 2]),
        ([refusal(429, "5")] * 7, "429 Too Many Requests", [5] * 6),
        ([refusal(429, "7200")], "wait 120 minutes", []),
        ([refusal(403)], "403 Forbidden", []),
    ],
)
def test_it_gives_up_in_the_end(server, download, waits, faults, cause, expected):
    server.faults = list(faults)
    with pytest.raises(PhotobrowserError, match=cause):
        fetch([download], ignore)
    assert waits == expected


def test_a_server_that_cannot_resume_and_always_breaks_off_is_not_tried_for_ever(server, download):
    server.resumes = False
    server.faults = [cut_after(1000)] * 7
    with pytest.raises(PhotobrowserError):
        fetch([download], ignore)


def test_a_login_page_does_not_cost_what_has_arrived(server, download):
    server.faults = [cut_after(1000), login_page]
    with pytest.raises(PhotobrowserError, match="login page"):
        fetch([download], ignore)
    assert download.part.read_bytes() == server.content[:1000]


def test_a_damaged_download_is_not_kept(server, download):
    server.content = server.content[::-1]
    with pytest.raises(PhotobrowserError, match="damaged"):
        fetch([download], ignore)
    assert not list(download.path.parent.iterdir())


class Proxy(StreamRequestHandler):
    """It speaks SOCKS 5 or HTTP, notes what it was asked for, and leads only to the test's own server."""

    rbufsize = 0

    def handle(self):
        first = self.rfile.read(1)
        if first == b"\5":
            self.request.recv(100)
            self.wfile.write(b"\5\0")
            self.server.asked.append(self.request.recv(300))
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            first = b""
        else:
            first += self.rfile.readline()
            self.server.asked.append(first)
        if first.startswith(b"CONNECT"):
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
            return
        with socket.create_connection(self.server.target) as onward:
            onward.sendall(first)
            other = {onward: self.request, self.request: onward}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@pytest.fixture
def proxy(serve, server, monkeypatch):
    proxy = serve(Proxy)
    proxy.target = server.server_address
    proxy.asked = []
    monkeypatch.delenv("no_proxy")
    return proxy


@pytest.mark.parametrize(
    ("variable", "scheme"), [("HTTP_PROXY", "http"), ("ALL_PROXY", "socks5"), ("all_proxy", "socks5h")]
)
@pytest.mark.parametrize("is_exempt", [False, True])
def test_it_goes_through_the_proxy(server, download, proxy, monkeypatch, variable, scheme, is_exempt):
    monkeypatch.setenv(variable, f"{scheme}://{proxy.address}")
    if is_exempt:
        monkeypatch.setenv("NO_PROXY", "localhost,127.0.0.1")
    fetch([download], ignore)
    assert download.path.read_bytes() == server.content
    assert len(proxy.asked) == (0 if is_exempt else 1)


def test_https_asks_the_proxy_for_a_tunnel_and_reports_its_refusal(server, download, proxy, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"https://{server.address}")
    monkeypatch.setenv("HTTPS_PROXY", f"http://{proxy.address}")
    with pytest.raises(PhotobrowserError, match="the proxy refused: 407"):
        fetch([download], ignore)
    assert proxy.asked[0].startswith(f"CONNECT {server.address}".encode())


def test_a_proxy_of_an_unknown_kind_is_named_without_its_password(download, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://me:secret@{proxy.address}")
    with pytest.raises(PhotobrowserError, match="socks5://host:port") as refused:
        fetch([download], ignore)
    assert "secret" not in str(refused.value)


def test_a_mirrors_password_is_not_shown(server, download, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"http://me:secret@{server.address}")
    server.faults = [refusal(404)]
    with pytest.raises(PhotobrowserError, match="answered 404") as refused:
        fetch([download], ignore)
    monkeypatch.setenv("PHOTOBROWSER_NETWORKS", str(tmp_path / "supplied"))
    download.path.parent.mkdir(parents=True)
    download.path.write_bytes(b"another file")
    with pytest.raises(PhotobrowserError, match="is damaged") as damaged:
        fetch([download], ignore)
    for message in (str(refused.value), str(damaged.value)):
        assert f"http://{server.address}/maker/network/" in message
        assert "secret" not in message


def test_a_download_beside_a_pass_says_how_long_is_left():
    pace = Pace()
    pace.describe(Progress(Stage.ANALYSING, 1, 100, Progress(Stage.DOWNLOADING, 10, 1510)), 0)
    text = pace.describe(Progress(Stage.ANALYSING, 2, 100, Progress(Stage.DOWNLOADING, 310, 1510)), 60)
    assert text.endswith("310 of 1,510, about 4 min left")


def test_the_fast_engine_outlives_a_failed_download_of_the_detailed_one(
    server, library, folder, tmp_path, monkeypatch
):
    use_cache_without(siglip.ANALYSER.files, tmp_path / "networks", monkeypatch)
    server.faults = [refusal(404)]
    command = [sys.executable, "-m", "photobrowser", "index", folder, "--engine", "detailed"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "siglip2-base-patch16-224/model.safetensors" in done.stderr
    assert "Traceback" not in done.stderr
    assert found(library, "a cat")[0] == CAT
