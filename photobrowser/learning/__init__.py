"""Arrays in, arrays out: the methods of the two papers, and their metrics."""
