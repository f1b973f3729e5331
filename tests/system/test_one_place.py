import re
from pathlib import Path

import photobrowser

ASKS_FOR_THE_SYSTEM = re.compile(
    r"\bsys\.platform\b|\bos\.(name|uname)\b|\b(has|get)attr\((os|mmap|signal|subprocess)\b|[\"']/proc/"
    r"|^\s*(import|from) (platform|ctypes|fcntl|resource|msvcrt|winreg)\b|QSysInfo|QOperatingSystemVersion",
    re.MULTILINE,
)


def test_only_one_package_asks_which_system_this_is():
    package = Path(photobrowser.__file__).parent
    asking = [file for file in package.rglob("*.py") if ASKS_FOR_THE_SYSTEM.search(file.read_text("utf-8"))]
    assert {file.relative_to(package).parts[0] for file in asking} == {"system"}, asking


def test_no_tooltip_spells_out_a_key_that_a_mac_calls_otherwise():
    window = Path(photobrowser.__file__).with_name("ui")
    spelt = re.compile(r'"[^"\n]*\((Ctrl|Alt)\+')
    assert spelt.search('"Details (Ctrl+I)"')
    assert [file.name for file in window.rglob("*.py") if spelt.search(file.read_text("utf-8"))] == []
