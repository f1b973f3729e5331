"""What the user typed or marked. It cannot be rebuilt, so it has a file of its own, with backups."""
