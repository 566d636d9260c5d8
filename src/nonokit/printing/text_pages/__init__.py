"""Draws the pages that have no puzzle: the front of a book, and the opening of each section."""
