"""The course: its lessons, their practice positions, and the answers to a player's tries."""
