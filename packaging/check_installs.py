"""Install a wheel built here, and the last commit from git. Run each without the extras, then with them.

python3 packaging/check_installs.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import main_job
from set_up import PIP, ROOT, make_venv, pip, program

# Run in the photo folder, by the installation that is being checked.
MAKE_VIDEO_AND_SIGN = """
import av
from PIL import Image, ImageDraw
with av.open("clip.mp4", "w") as video:
    stream = video.add_stream("mpeg4", rate=5, width=640, height=480)
    frame = av.VideoFrame.from_image(Image.open("people-and-things/coffee.jpg").resize((640, 480)))
    for each in [frame] * 25 + [None]:
        video.mux(stream.encode(each))
sign = Image.new("RGB", (900, 400), "white")
ImageDraw.Draw(sign).text((60, 140), "HARBOUR BAKERY", "black", font_size=80)
sign.save("sign.png")
"""


def check_extras(trial: main_job.Trial, python: Path) -> None:
    subprocess.run([python, "-c", MAKE_VIDEO_AND_SIGN], cwd=trial.folder, check=True)
    trial.index("--videos", "yes", "--text", "yes")
    trial.find("a cup of coffee", "clip.mp4", "--blend", "0")
    trial.find("harbour bakery", "sign.png")


def check(url: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        venv = Path(folder)
        make_venv(sys.executable, venv)
        pip(venv, "--quiet", PIP, failure="An old pip refuses a name with a local git URL.")
        with main_job.trial_of(program(venv, "photobrowser")) as trial:
            install(venv, f"photobrowser @ {url}")
            main_job.check(trial)
            install(venv, f"photobrowser[text,videos] @ {url}")
            check_extras(trial, program(venv, "python"))


def install(venv: Path, requirement: str) -> None:
    pip(venv, "--quiet", requirement, failure=f"{requirement} could not be installed.")
    size = sum(each.lstat().st_size for each in venv.rglob("*"))
    print(f"{requirement}: {size / 1e6:,.0f} MB", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT]
        subprocess.run(build, check=True)
        (wheel,) = Path(folder).glob("*.whl")
        check(wheel.as_uri())
    check(f"git+{ROOT.as_uri()}")
    print("All four work.")


if __name__ == "__main__":
    main()
