"""Short queries for the personal collections. They are model-labelled, from contact sheets."""

from pathlib import Path

from photobrowser.training import personal

QUERIES = personal.short_queries(Path(__file__).with_name("short-queries.tsv"))
