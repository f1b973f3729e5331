"""Places on earth, from shipped tables. Nothing here uses the network."""
