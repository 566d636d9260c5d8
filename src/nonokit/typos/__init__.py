"""Which clue is wrong, and what it should be."""
