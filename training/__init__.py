"""Renders pictures of puzzles, and trains the scanner's two networks on them."""
