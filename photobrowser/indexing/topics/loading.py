"""What a worker can load before it is asked to find topics. That takes longer than a small library's fit."""

from importlib import import_module

from photobrowser.indexing.topics import model


def load(has_texts: bool) -> None:
    for module in ("photobrowser.indexing.topics.update", "scipy.special", "tomotopy"):
        import_module(module)
    if has_texts:
        import_module("gensim.models")
    model.seen_keys()
