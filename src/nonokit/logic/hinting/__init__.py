"""Hints: a mistake in a player's marks, or the easiest next step, and how it is told."""
