"""Bytes to puzzles and back: the machinery that the formats in `kinds` share."""
