"""Searching by where photos were taken. It knows only the places that the library has."""
