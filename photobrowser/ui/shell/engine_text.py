"""What the best engine gives and costs, as the settings and the offer of it both say."""

from photobrowser.indexing.job import pool_size
from photobrowser.jobs import about
from photobrowser.networks import engines

BENEFIT = "finds photos far more reliably, in many languages"
SECONDS_PER_PHOTO = 0.25  # on one core of a recent laptop


def cost_of_best(photos: int) -> str:
    missing = engines.bytes_to_download(engines.BEST)
    download = f"a download of {missing / 1e9:.1f} GB and " if missing else ""
    return f"It takes {download}{about(photos * SECONDS_PER_PHOTO / pool_size())} in the background."
