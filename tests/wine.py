"""What the tests need under Wine: see packaging/test-wine."""

import ctypes
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

IS_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def linux_path(path):
    translate = ctypes.cdll.kernel32.wine_get_unix_file_name
    translate.restype = ctypes.c_char_p
    return translate(str(path)).decode()


def linux_output(command):
    """`check_output` for a program of the Linux around us. Wine starts one, but cannot wait for it."""
    words = [linux_path(each) if isinstance(each, Path) else str(each) for each in command]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        script = (
            f"cd {shlex.quote(linux_path(folder))}; {shlex.join(words)} >out; echo $? >new; mv new status"
        )
        (folder / "script").write_bytes(script.encode())
        subprocess.run(["cmd", "/c", "start", "/unix", "/bin/sh", linux_path(folder / "script")], check=True)
        while not (folder / "status").exists():
            time.sleep(0.02)
        if status := int((folder / "status").read_bytes()):
            raise subprocess.CalledProcessError(status, words)
        return (folder / "out").read_bytes()
