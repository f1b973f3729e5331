"""The viewer's commands."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from photobrowser.ui.shell.actions.playing import video_in_hand
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.commands.command import Command, Entry, shows_photos
from photobrowser.ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from photobrowser.ui.viewer.stage import Stage


def _zoom(text: str, keys: str, change: Callable[["Stage"], None], *, repeats: bool = True) -> Command:
    def run(workspace: Workspace) -> None:
        if viewer := workspace.photo_actions.viewer:
            change(viewer.stage)
            viewer.show_bars()

    return Command(text, keys, run, lambda b: b.is_viewing, repeats=repeats)


def _step_frame(text: str, keys: str, by: int) -> Command:
    def run(workspace: Workspace) -> None:
        if viewer := workspace.photo_actions.viewer:
            viewer.frames.step(by)
            viewer.show_bars()

    return Command(text, keys, run, _views_frames)


def _views_frames(browser: Browser) -> bool:
    video = browser.result.video(browser.details.path or "") if browser.result else None
    return browser.is_viewing and video is not None and len(video.frames) > 1


PHOTO: list[Entry] = [
    Command("&Play", "P", lambda w: w.photo_actions.play(), video_in_hand, heads_context=True),
    Command(
        "&View",
        "",  # Return is the grid's own key
        lambda w: w.photo_actions.toggle_viewer(),
        shows_photos,
        in_context=True,
        wording=lambda b: "Leave the &viewer" if b.is_viewing else "&View",
    ),
    Command(
        "F&ull screen",
        "F11",
        lambda w: w.photo_actions.toggle_full_screen(),
        shows_photos,
        repeats=False,
        is_on=lambda b: b.is_viewing and b.window().isFullScreen(),
    ),
    Command("S&lideshow", "Shift+F5", lambda w: w.photo_actions.start_slideshow(), shows_photos),
]
VIEW: list[Entry] = [
    _zoom("&Zoom to 100% or fit", "Z", lambda stage: stage.switch_zoom(), repeats=False),
    _zoom("Zoom &in", "+ =", lambda stage: stage.step_zoom(1)),
    _zoom("Zoom o&ut", "-", lambda stage: stage.step_zoom(-1)),
    _step_frame("Previous f&rame", "Shift+Left", -1),
    _step_frame("Ne&xt frame", "Shift+Right", 1),
    None,
]
