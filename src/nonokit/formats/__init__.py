"""Text to puzzles and back: a file for each format, and one registry."""
