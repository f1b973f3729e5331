import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from photobrowser.networks import siglip
from photobrowser.search.vectors.encoders import Encoders


def test_threads_that_search_at_once_load_a_network_once():
    loads = []

    def load(threads):
        loads.append(threads)
        time.sleep(0.05)
        return lambda texts: np.ones((len(texts), 2))

    analyser = replace(siglip.ANALYSER, load_text_encoder=load, files=())
    encoders = Encoders()
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(lambda text: encoders.for_pictures(analyser, text).tolist(), ["a", "b"]))
    assert found == [[1, 1], [1, 1]]
    assert len(loads) == 1
