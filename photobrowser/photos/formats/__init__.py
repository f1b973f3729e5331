"""Picture formats: telling them apart, decoding them, and the key of their image data."""
