"""Arranges puzzles to hand out, as sheets, booklets and books."""
