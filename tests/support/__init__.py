"""Oracles, puzzles and tools that the tests share."""
