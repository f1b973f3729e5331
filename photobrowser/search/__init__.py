"""Queries, ranking, similar photos and the topics of a library."""
