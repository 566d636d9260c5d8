"""Draws puzzles and grids for a terminal, and as SVG, PNG and PDF."""
