"""The experiments of the two papers, which `photobrowser evaluate` runs."""
