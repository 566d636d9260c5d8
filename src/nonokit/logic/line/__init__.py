"""Reasoning on one row or column: its state, and the techniques that find moves in it."""
