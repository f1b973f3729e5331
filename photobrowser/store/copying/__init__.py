"""Copying from another stored library, which is only read. Doing it again adds only what is new there."""
