"""Telling which photos are copies of each other, or frames of one burst, and which of them is the best."""
