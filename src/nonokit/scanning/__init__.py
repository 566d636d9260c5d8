"""Reads a puzzle's clues, and a player's marks, from a picture.

`pipeline` runs the stages: `grid` finds the grid, `ocr` reads the numbers beside it, `clues` picks
the clues that have a solution, and `marks` reads the cells. These terms are used throughout.

A point is a complex number, x + y × i. A lattice is a set of evenly spaced cells. A region is the
part of a lattice that is the puzzle's grid. A strip is the space beside a row, or above a column,
in which its clue is written. A cost is a negative log likelihood, with 0 for the likeliest. The
finder is the network that detects cells and numbers, and the reader is the one that recognises
digits.
"""
