import io
import os
import subprocess
import sys

from photobrowser import Library
from photobrowser.cli.output import ProgressLine, say
from photobrowser.jobs import Progress
from tests.folders import CAT, place


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def shown(self):
        lines = []
        for written in self.getvalue().split("\n"):
            line = ""
            for part in written.split("\r"):
                line = part + line[len(part) :]
            lines.append(line.rstrip())
        return lines


def test_progress_keeps_to_one_line_without_escape_codes(monkeypatch):
    terminal = Terminal()
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr(sys, "stderr", terminal)
    with ProgressLine() as progress:
        progress(Progress("a stage whose name is wider than the terminal, " * 3))
        assert len(terminal.shown()[0]) < 80
        say("Result")
        progress(Progress("a longer stage"))
        progress(Progress("short"))
        assert terminal.shown() == ["Result", "short…"]
    assert terminal.shown() == ["Result", ""]
    assert "\x1b" not in terminal.getvalue()


def test_a_pipe_gets_utf8_and_may_be_closed_early(tmp_path, quick):
    folder = place(tmp_path / "photos", {"海.jpg": CAT})
    Library(folder).index()
    command = [sys.executable, "-m", "photobrowser", "list", folder]
    assert "海.jpg" in subprocess.check_output(command).decode()
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
