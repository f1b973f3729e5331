"""Caption tables: reading those of other programs, and writing our own."""
