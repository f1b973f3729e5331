"""Building the shipped models."""
