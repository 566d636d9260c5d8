"""The puzzles that a site is built round: their gate, their daily turns and their files."""
