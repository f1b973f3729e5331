"""Search by the text that was read in pictures."""
