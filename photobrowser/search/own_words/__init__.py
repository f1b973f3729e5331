"""Own words: names and the like that no network knows, learned from the photos whose captions have them."""
