"""Small pieces of English that the window and the command line share."""

from collections.abc import Sequence

MONTH_NAMES = "January February March April May June July August September October November December".split()
WEEKDAY_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def photos_and_videos(count: int, videos: int, adjective: str = "") -> str:
    """Of `count` in all: "120 photos and 3 videos", "120 photos" or "3 videos"."""
    parts = []
    if count > videos or not videos:
        parts.append(counted(count - videos, f"{adjective} photo".strip()))
    if videos:
        parts.append(counted(videos, f"{adjective} video".strip()))
    return " and ".join(parts)


def listed(names: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def quoted(words: Sequence[str]) -> str:
    """“a”, “b” and “c”."""
    return listed([f"“{word}”" for word in words])


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def dotted(*parts: str) -> str:
    """Such as "4032 × 3024 · 2.1 MB", without the parts that are empty."""
    return " · ".join(filter(None, parts))


def clock_time(seconds: float) -> str:
    """A time in a video, as players show it: 0:07, 12:40 or 1:02:03."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def byte_count(count: int) -> str:
    """In the decimal units that disks are sold in."""
    if count < 999_500:
        return f"{max(count / 1e3, 1):.0f} kB"
    if count < 999_500_000:
        return f"{count / 1e6:.{1 if count < 9_950_000 else 0}f} MB"
    return f"{count / 1e9:.1f} GB"
