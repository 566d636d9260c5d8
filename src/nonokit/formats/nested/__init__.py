"""Clues and pictures among nested values: JSON of any shape, source code and XML."""
