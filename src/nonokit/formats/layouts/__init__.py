"""Clues in no fixed format. The lists of numbers are found, the plausible readings of them are
formed, and the clues themselves say which reading is right."""
