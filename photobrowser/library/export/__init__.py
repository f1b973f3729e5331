"""Writing photos, captions and marks out of a library."""
