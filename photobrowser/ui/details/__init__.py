"""The panel beside the grid."""
