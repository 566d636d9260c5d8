"""Running one function over many puzzles."""
