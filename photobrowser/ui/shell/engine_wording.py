"""What the best engine gives and costs, as the settings and the offers of it all say."""

from photobrowser.indexing.job import pool_size
from photobrowser.jobs import about
from photobrowser.networks import engines
from photobrowser.phrases import byte_count

BENEFIT = "finds photos far more reliably, in many languages"
SECONDS_PER_PHOTO = 0.25  # on one core of a recent laptop


def download_of_best() -> str:
    """Its size, beyond what every library needs. Empty where the networks are there."""
    missing = engines.bytes_to_download(engines.BEST) - engines.bytes_to_download(engines.DEFAULT)
    return byte_count(missing) if missing else ""


def cost_of_best(photos: int) -> str:
    download = f"a download of {missing} and " if (missing := download_of_best()) else ""
    return f"It takes {download}{about(photos * SECONDS_PER_PHOTO / pool_size())} in the background."
