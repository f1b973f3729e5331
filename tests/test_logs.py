import logging
import os
import re
import subprocess
import sys

import pytest

from photobrowser import Library, logs
from photobrowser.cli import main
from photobrowser.workers import Worker

pytestmark = pytest.mark.new_workers


def test_a_command_that_logs_nothing_creates_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PHOTOBROWSER_HOME", str(tmp_path / "home"))
    assert main(["list", str(tmp_path)]) == 1
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("fail", [lambda worker: 1 / 0, lambda worker: worker.call("operator:truediv", 1, 0)])
def test_an_unexpected_error_is_one_line_that_names_the_log(fail, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PHOTOBROWSER_HOME", str(tmp_path / "home"))
    with Worker() as worker:
        monkeypatch.setattr(Library, "index", lambda *_, **__: fail(worker))
        assert main(["index", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "ZeroDivisionError" in line and line.endswith(str(tmp_path / "home" / "photobrowser.log"))
    assert logs.file().read_text().count("Traceback") == 1
    if os.name == "posix":
        assert logs.file().parent.stat().st_mode & 0o777 == 0o700


def test_processes_that_log_at_once_lose_nothing_as_the_file_is_replaced(home):
    program = """
import logging, sys
from photobrowser import logs
logs.start()
for number in range(100):
    logging.error("%s-%s %s", sys.argv[1], number, "x" * 5000)
"""
    writers = [subprocess.Popen([sys.executable, "-c", program, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    text = (home / "photobrowser.log.1").read_text() + logs.file().read_text()
    assert len(set(re.findall(r"(?m) ([abc]-\d+) x{5000}$", text))) == 300


def test_the_log_stays_bounded(home):
    for _ in range(100):  # not through a logger, whose records pytest would keep
        logs._HANDLER.handle(logging.makeLogRecord({"msg": "caf\udce9" + "x" * 2_000_000}))
    assert logs.MAX_BYTES < sum(file.stat().st_size for file in home.iterdir()) < 2.1 * logs.MAX_BYTES
