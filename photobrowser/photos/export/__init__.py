"""Making copies of photos for use elsewhere. No original is opened for writing."""
