"""Finds where a puzzle's grid lies in a picture, before any clue is read."""
