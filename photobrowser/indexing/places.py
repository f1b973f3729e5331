"""The pass that gives each photo with a position or a written place its address."""

from collections import defaultdict

from photobrowser.indexing.job import Job
from photobrowser.places import gazetteer
from photobrowser.places.address import Address
from photobrowser.store import database, places, properties

BATCH = 2000  # photos in one transaction


def update(job: Job) -> None:
    db = job.db
    if properties.get(db, "gazetteer") != gazetteer.version() and places.has_any(db):
        places.forget_addresses(db)
        properties.put(db, "gazetteer", gazetteer.version())
    database.commit(db)
    if places.is_any_without_address(db):
        _give_addresses(job, gazetteer.Gazetteer())
    if job.since is None:
        places.purge(db)
    database.commit(db)


def _give_addresses(job: Job, finder: gazetteer.Gazetteer) -> None:
    while places.is_any_without_address(job.db):
        job.control.check()
        database.begin(job.db)
        photos, positions, written = places.without_address(job.db, BATCH)
        found: dict[Address, list[int]] = defaultdict(list)
        for photo, address in zip(photos, finder.addresses(positions, written), strict=True):
            found[address].append(photo)
        for address, sharing in found.items():
            places.put_address(job.db, sharing, address)
        database.commit(job.db)
