"""Picks the likeliest clues that have a solution, and says which of them are in doubt."""
