"""Files on disk: finding photos, decoding them, and reading what was written about them."""
