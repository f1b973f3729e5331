"""What a photo and the files beside it say about it."""
