"""Puzzles and grids as things to look at."""
