"""Describes a scan's review for the page, which only draws it and sends back the edits in it."""

from string import Formatter
from typing import Any

from nonokit.clues import Clue, Line, clue_as_lists, totals
from nonokit.engine.reasons import plural
from nonokit.grid import FILLED
from nonokit.logic.colors import color_names
from nonokit.logic.wording import listed
from nonokit.puzzle import Puzzle
from nonokit.scanning.places import resized
from nonokit.scanning.review.rereading import has_corrections
from nonokit.scanning.review.reviews import Review
from nonokit.scanning.scans import SIDES, Doubt, Side

Fields = dict[str, Any]
Words = list[str | Fields]
"""A sentence is in parts, so that the page can draw each clue and each colour in it."""

# A corner can snap to a rule that lies up to this many lines outside the grid as it was read.
_SPARE_LINES = 2


def review_fields(review: Review) -> Fields:
    puzzle, places = review.puzzle(), review.places()
    names = _color_names(review)
    open_doubts = [doubt for doubt in review.scan.doubts if not review.is_settled(doubt)]
    top, bottom = places.corners[0], places.corners[-1]
    rows, columns = (
        range(lines.start - _SPARE_LINES, lines.stop + _SPARE_LINES)
        for lines in map(review.lines, SIDES)
    )
    return {
        "puzzle": puzzle.to_fields(),
        "frame": [top[0], top[-1], bottom[-1], bottom[0]],
        "corners": places.corners,
        "crossings": resized(review.scan._places, rows, columns).corners,
        "digitHeight": places.height,
        "lines": [
            _line_fields(review, line, open_doubts)
            | {"strip": strip, "numbers": places.numbers[line]}
            for line, strip in places.strips.items()
        ],
        "cells": _cells(review),
        "colors": [
            {"letter": letter, "rgb": rgb, "name": names[letter]}
            for letter, rgb in review.palette.items()
        ],
        "isColored": review.is_colored,
        "edges": [
            {
                "side": side,
                "axis": axis,
                "addition": _edge_edit(review, side, 1),
                "removal": _edge_edit(review, side, -1),
            }
            for axis, sides in SIDES.items()
            for side in sides
        ],
        "cards": _cards(review),
        "headline": _headline(review, open_doubts),
        "isOpen": bool(open_doubts or review.doubted_cells()),
        "imbalance": _imbalance(puzzle, names),
    }


def _edge_edit(review: Review, side: Side, step: int) -> Fields | None:
    """Returns the edit that adds or removes a line at a side, or None if there can be none."""
    count = review.edges.get(side, 0) + step
    if not review.may_move_edge(side, count):
        return None
    return {"action": "edge", "side": side, "count": count}


def _color_names(review: Review) -> dict[str, str]:
    if not review.is_colored:
        return {FILLED: "black"}
    return color_names(Puzzle([[]], [[]], palette=review.palette))


def _name(review: Review, line: Line) -> str:
    """Names a line by its place in the grid as that now stands."""
    lines = review.lines(line.axis)
    if line.number not in lines:
        return f"The removed {line.axis}"
    return str(Line(line.axis, line.number - lines.start)).capitalize()


def _line_fields(review: Review, line: Line, open_doubts: list[Doubt]) -> Fields:
    state = ""
    if line in map(_line_of, open_doubts):
        state = "doubted"
    elif line in review.checked_lines or line in map(_line_of, review.scan.corrections):
        state = "corrected"
    lines, (first, last) = review.lines(line.axis), SIDES[line.axis]
    side = {lines[0]: first, lines[-1]: last}.get(line.number)
    return {
        "id": line,
        "axis": line.axis,
        "name": _name(review, line),
        "clue": clue_as_lists(review.clue_or_none(line)),
        "removal": side and _edge_edit(review, side, -1),
        "state": state,
    }


def _line_of(doubt: Doubt) -> Line:
    return Line(doubt.axis, doubt.line)


def _cells(review: Review) -> list[list[Fields]]:
    questioned, doubted = set(review.questioned_cells()), set(review.doubted_cells())
    return [
        [
            {
                "id": cell,
                "mark": review.mark(cell),
                "isQuestioned": cell in questioned,
                "isDoubted": cell in doubted,
            }
            for cell in ((row, column) for column in review.lines("column"))
        ]
        for row in review.lines("row")
    ]


def _cards(review: Review) -> list[Fields]:
    """Gives a card for each doubt, and for each correction that is not among the doubts."""
    doubts, corrections = review.scan.doubts, review.scan.corrections
    doubted = {_line_of(doubt) for doubt in doubts if doubt.kind == "clue"}
    return [
        _card(review, doubt, number) | {"isOpen": doubt in doubts and not review.is_settled(doubt)}
        for number, doubt in enumerate(doubts + corrections)
        if number < len(doubts) or _line_of(doubt) not in doubted
    ]


def _card(review: Review, doubt: Doubt, number: int) -> Fields:
    line = _line_of(doubt)

    def drawn(clue: Clue) -> Fields:
        return {"clue": clue_as_lists(review.in_colors(line, clue))}

    parts: dict[str, str | Fields] = {"line": _name(review, line), "clue": drawn(doubt.clue)}
    if doubt.readings:
        parts["other"] = drawn(doubt.readings[0])
    words: Words = []
    for text, part, *_ in Formatter().parse(doubt._template):
        words += [text, parts[part]] if part else [text]

    answers = []
    for place, answer in enumerate(doubt.answers):
        label: Words = [drawn(answer.clues[line])] if doubt.kind == "clue" else [answer.text]
        label += [{"rgb": rgb} for rgb in (answer.palette or {}).values()]
        answers.append(
            {
                "words": label,
                "isChosen": review.is_settled(doubt) and review.follows(answer),
                "edit": {"action": "answer", "card": number, "answer": place},
            }
        )
    # The picture is cut where the scan found the line, which may since have been removed.
    places = review.scan._places
    strip = {"axis": line.axis, "strip": places.strips[line], "numbers": places.numbers[line]}
    return strip | {
        "number": number,
        "kind": doubt.kind,
        "id": line,
        "name": parts["line"],
        "readings": [clue_as_lists(clue) for clue in (doubt.clue, *doubt.readings)],
        "words": words,
        "answers": answers,
    }


def _headline(review: Review, open_doubts: list[Doubt]) -> str:
    kinds = [doubt.kind for doubt in open_doubts]
    counts = {"clue": kinds.count("clue"), "edge": kinds.count("edge")}
    counts["mark"] = len(review.doubted_cells())
    things = [plural(count, noun) for noun, count in counts.items() if count]
    if "palette" in kinds:
        things.append("the colours")
    if things:
        return f"Check {listed(things)}"
    is_untouched = not (review.edges or review.is_palette_checked or has_corrections(review))
    return "Sure of every clue" if is_untouched else "Checked"


def _imbalance(puzzle: Puzzle, names: dict[str, str]) -> Words:
    """Says how the rows and the columns disagree in their totals, if they do and must not."""
    if puzzle.variant or None in puzzle.rows + puzzle.columns:
        return []
    across, down = totals(puzzle.rows), totals(puzzle.columns)
    if across.total() != down.total():
        return [f"The rows add up to {across.total()}, and the columns to {down.total()}."]
    for letter, rgb in puzzle.palette.items():
        if across[letter] != down[letter]:
            sums = f"the rows add up to {across[letter]}, and the columns to {down[letter]}"
            return ["In ", {"rgb": rgb}, f" {names[letter]}, {sums}."]
    return []
