"""Carries a person's corrections over to a new reading of the same picture."""

from collections.abc import Sequence

import numpy as np

from nonokit.clues import Line
from nonokit.scanning.clues.recoloring import nearest_letters, with_black
from nonokit.scanning.places import middles_of
from nonokit.scanning.review.reviews import Review
from nonokit.scanning.scans import SIDES, Scan
from nonokit.scanning.unreadable import Box

_SAME_PLACE = 0.3  # Two cells are the same if their middles are within this share of a cell.


def is_same_puzzle(scan: Scan, frame: Sequence[complex]) -> bool:
    """Says whether a scan's grid and the one with these corners lie over each other."""
    return Box.around(np.array(scan._places.corners)).meets(Box.around(np.array(frame)))


def has_corrections(review: Review) -> bool:
    """Edges do not count, since the corners of a new reading take their place."""
    return bool(review.checked_lines or review.checked_marks or _has_new_colors(review))


def _has_new_colors(review: Review) -> bool:
    return review.palette != with_black(review.scan.puzzle.palette)


def with_corrections(scan: Scan, earlier: Review) -> Review | None:
    """Returns a review of the scan that has the earlier one's corrections.

    It is None if they do not fit, because the cells lie elsewhere or the colours are others.
    """
    shift, letters = _shift(earlier, scan), _letters(earlier, scan)
    if shift is None or letters is None:
        return None
    review = Review(scan)
    review.change_palette(dict(earlier.palette), letters)
    review.is_palette_checked = earlier.is_palette_checked
    review.split_colors = {
        read
        for read, now in letters.items()
        if now in {earlier.letters[split] for split in earlier.split_colors}
    }
    moved_by = dict(zip(SIDES, shift, strict=True))
    for line in earlier.checked_lines:
        review.set_clue(
            Line(line.axis, line.number + moved_by[line.axis]), earlier.clue_or_none(line)
        )
    for (row, column), mark in earlier.checked_marks.items():
        review.set_marks([(row + shift[0], column + shift[1])], mark)
    return review


def _shift(earlier: Review, scan: Scan) -> tuple[int, int] | None:
    """Returns what to add to a row's and a column's number, or None if the cells are not alike."""
    old, new = middles_of(earlier.scan._places), middles_of(scan._places)
    row, column = new.shape[0] // 2, new.shape[1] // 2
    old_row, old_column = divmod(int(np.abs(old - new[row, column]).argmin()), old.shape[1])
    down, across = row - old_row, column - old_column
    old = old[max(0, -down) : new.shape[0] - down, max(0, -across) : new.shape[1] - across]
    shared = new[max(0, down) :, max(0, across) :][: old.shape[0], : old.shape[1]]
    pitch = np.abs(np.diff(new)).mean()
    is_alike = min(old.shape) > 1 and (np.abs(old - shared) < _SAME_PLACE * pitch).mean() > 0.9
    return (down, across) if is_alike else None


def _letters(earlier: Review, scan: Scan) -> dict[str, str] | None:
    """Says which of the person's colours each of the scan's is, or None if they do not match."""
    palette = with_black(scan.puzzle.palette)
    if len(earlier.palette) == 1 and _has_new_colors(earlier):
        return nearest_letters(palette, earlier.palette)
    # The scan may have the colours that were read before, or those that the person made of them.
    as_made = {letter: letter for letter in earlier.palette}
    for colors, becomes in (
        (with_black(earlier.scan.puzzle.palette), earlier.letters),
        (earlier.palette, as_made),
    ):
        nearest = nearest_letters(palette, colors)
        if sorted(nearest.values()) == sorted(colors):
            letters = {letter: becomes[match] for letter, match in nearest.items()}
            # A colour that came from a rival reading would be lost from the unchecked lines.
            unchecked = earlier.clues.keys() - earlier.checked_lines
            used = {block.color for line in unchecked for block in earlier.clue(line)}
            if used <= set(letters.values()):
                return letters
    return None
