"""What the user typed or marked, and keeping it with its picture."""
