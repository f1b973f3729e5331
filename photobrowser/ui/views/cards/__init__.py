"""Overviews made of cards: of topics, of places and of trips."""
