"""Reads the marks that a player has made on the grid."""
