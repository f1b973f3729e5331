"""What search reads of every photo, as arrays, brought up to date from the log of changed photos."""
