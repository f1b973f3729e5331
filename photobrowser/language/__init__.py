"""Words of written text: finding them, their lemmas and their language."""
