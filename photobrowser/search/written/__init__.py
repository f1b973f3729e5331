"""Finding the words of a query in captions, folder names and file names."""
