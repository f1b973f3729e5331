"""The scrolling grid of photos."""
