"""Find the oldest system of each kind for which every dependency has a wheel, with each supported Python.

uv run --no-project --with uv packaging/check_wheels.py

It asks the package index and installs nothing. It fails if a system lacks a wheel that it is meant to have.
"""

import os
import subprocess
import sys

from set_up import ROOT, supported_pythons

GLIBC = 28, 31, 34, 35, 36, 37, 38, 39, 40
MACOS = 11, 12, 13, 14, 15, 26
# From the oldest release: its name, uv's name for its platform, and its macOS version.
SYSTEMS = {
    "Windows, x86-64": [("yes", "x86_64-pc-windows-msvc", "")],
    "Windows, ARM": [("yes", "aarch64-pc-windows-msvc", "")],
    "macOS, Apple silicon": [(f"macOS {each}", "aarch64-apple-darwin", f"{each}.0") for each in MACOS],
    "macOS, Intel": [(f"macOS {each}", "x86_64-apple-darwin", f"{each}.0") for each in MACOS],
    "Linux, x86-64": [(f"glibc 2.{each}", f"x86_64-manylinux_2_{each}", "") for each in GLIBC],
    "Linux, ARM": [(f"glibc 2.{each}", f"aarch64-manylinux_2_{each}", "") for each in GLIBC],
}
EXTRAS = "", "text,videos", "dev", "torch"  # dev holds papers
# docs/installing.md tells users of these.
KNOWN_GAPS = {("macOS, Intel", "torch"), *(("Windows, ARM", extras) for extras in EXTRAS)}


def lack(platform: str, macos: str, python: int, extras: str) -> str:
    """uv's reason, or nothing if every dependency has a wheel."""
    command = ["uv", "pip", "compile", "--quiet", "--only-binary", ":all:", str(ROOT / "pyproject.toml")]
    command += ["--python", sys.executable, "--python-version", f"3.{python}", "--python-platform", platform]
    command += [f"--extra={each}" for each in extras.split(",") if each]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": macos}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode and "No solution found" not in done.stderr:
        sys.exit(done.stderr)
    return done.stderr if done.returncode else ""


def main() -> None:
    problems = []
    print(f"{'':22}{'extras':13}" + "".join(f"{f'Python 3.{each}':13}" for each in supported_pythons()))
    for system, releases in SYSTEMS.items():
        for extras in EXTRAS:
            print(f"{system:22}{extras or 'none':13}", end="")
            for python in supported_pythons():
                oldest = "no"
                for name, platform, macos in releases:
                    if not (reason := lack(platform, macos, python, extras)):
                        oldest = name
                        break
                print(f"{oldest:13}", end="", flush=True)
                if reason and (system, extras) not in KNOWN_GAPS:
                    problems.append(f"{system}, Python 3.{python}: {reason}")
            print()
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
