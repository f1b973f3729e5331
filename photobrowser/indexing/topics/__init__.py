"""Finding a library's topics: what is seen, LDA over that and what is written, and names for its topics."""
