"""Recognises the digits beside a grid, and lists the numbers that they may spell."""
