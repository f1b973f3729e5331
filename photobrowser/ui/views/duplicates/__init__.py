"""The view of duplicates."""
