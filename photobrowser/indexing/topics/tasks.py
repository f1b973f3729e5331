"""What a worker process does to find topics."""

from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

from photobrowser.indexing.topics import choosing, model, seen
from photobrowser.indexing.topics.documents import read
from photobrowser.store import database, named_topics, topics

Fields = dict[str, Any]


def load(has_texts: bool) -> None:
    """Load ahead what `update` needs. That takes longer than a small library's fit."""
    import_module("scipy.special")
    import_module("tomotopy")
    if has_texts:
        import_module("gensim.models")
    model.seen_keys()


def update(directory: str, count: int | None) -> tuple[Fields | None, Fields | None, Fields, Fields]:
    """The fields of the seen words and of the model, each if it is new, of the assignments and the topics."""
    with database.read_transaction(Path(directory)) as db:
        documents = read(db)
        words, is_new = seen.update(db, documents.pairs[:, 0])
        fitted = topics.load(db)
        before = topics.load_assignments(db)
    fitted_with = [count, seen.main_method(words), documents.language, topics.METHOD]
    new_model = None
    if fitted is None or fitted.fitted_with != fitted_with or model.is_stale(fitted, documents):
        fitted = model.fit(documents, words, count, fitted_with)
        new_model = {field.name: getattr(fitted, field.name) for field in fields(fitted)}
        before = None
    assignments = model.assign(documents, words, fitted, before, is_new)
    named = choosing.choose(documents, words, fitted, assignments, count)
    return vars(words) if is_new.any() else None, new_model, vars(assignments), named_topics.fields_of(named)
