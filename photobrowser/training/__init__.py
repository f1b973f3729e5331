"""Building the shipped models, and the experiments of the two papers."""
