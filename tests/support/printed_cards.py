"""Reads a booklet's puzzles and answers back from the PDF."""

import re
from io import BytesIO
from typing import NamedTuple

import pypdfium2
from pypdf import PdfReader

from nonokit import Puzzle


class PrintedPage(NamedTuple):
    clue_sizes: dict[int, float]
    """This is the least size of a clue, for each puzzle's number."""
    least_size: float
    ink: tuple[float, float, float, float]
    """These are the left, bottom, right and top of all that is drawn."""
    size: tuple[float, float]


def solid(width, height, **credits):
    return Puzzle.from_goal(["#" * width] * height, **credits)


def printed_pages(data):
    pages = []
    for page, drawn in zip(
        PdfReader(BytesIO(data)).pages, pypdfium2.PdfDocument(data), strict=True
    ):
        clue_sizes, sizes, number = {}, [], None
        for values, operator in page.get_contents().operations:
            if operator == b"Tf":
                size = float(values[1])
            elif operator == b"Tj":
                sizes.append(size)
                text = values[0].original_bytes.decode("latin-1")
                if heading := re.match(r"No\. (\d+)", text):
                    number = int(heading[1])
                elif number and text.isdigit():
                    clue_sizes[number] = min(size, clue_sizes.get(number, size))
        boxes = [thing.get_bounds() for thing in drawn.get_objects()] or [(0, 0, 0, 0)]
        left, bottom, right, top = zip(*boxes, strict=True)
        ink = min(left), min(bottom), max(right), max(top)
        pages.append(PrintedPage(clue_sizes, min(sizes, default=99), ink, drawn.get_size()))
    return pages


def puzzle_pages(data):
    return [page for page in printed_pages(data) if page.clue_sizes]
