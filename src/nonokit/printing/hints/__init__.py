"""A book's pages of hints: where to start each puzzle, and how to get past its hardest moment."""
