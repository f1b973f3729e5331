"""The vectors that search compares: those of the library, and those of a query."""
