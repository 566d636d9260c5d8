"""Reads a line step's sentences as a player would, to find what they claim about cells.

A claim is a clause that draws a consequence for cells, such as "so it lies exactly on cells 6 to
10". The step must mark all of it.
"""

import re

CELLS = r"[Cc]ells? (\d+(?:(?:, | and | to )\d+)*)"


def positions(words):
    """Reads "1, 2 and 5 to 7", and counts from 0."""
    spans = re.findall(r"(\d+)(?: to (\d+))?", words)
    return [i for first, last in spans for i in range(int(first) - 1, int(last or first))]


def unmarked(text, clue, line, names):
    """Returns the claims that `line`, as the step leaves it, does not show.

    `names` maps the name of each colour to its character.
    """
    decided = [claim for claim, cells in _decided(text, line) if any(len(c) > 1 for c in cells)]
    lacking = [
        claim for claim, color, cells in _lacking(text, line, names) if color in set().union(*cells)
    ]
    painted = sum(len(cell) == 1 and "." not in cell for cell in line)
    if "nothing can slide" in text and painted < sum(length for length, _ in clue):
        decided.append("nothing can slide")
    return decided + lacking


def _decided(text, line):
    """Yields each claim that says what some cells are, with those cells."""
    phrases = "lies exactly on", "(?:always|it|block) covers", "no block can reach", "can lie on"
    for phrase in phrases:
        for found in re.finditer(f"{phrase} {CELLS}", text):
            yield phrase, [line[i] for i in positions(found[1])]
    if found := re.search(rf"{CELLS} (?:is|are) .* reaches at least as far as cell (\d+)", text):
        span = [*positions(found[1]), int(found[2]) - 1]
        yield "reaches at least", line[min(span) : max(span) + 1]
    if found := re.search(rf"{CELLS} (?:is|are) .* cover {CELLS} either, so they join up", text):
        yield "join up", line[positions(found[1])[0] : positions(found[2])[0]]
    if found := re.search(rf"(?:only|within) {CELLS}\..* So it cannot slide at all", text):
        yield "cannot slide", [line[i] for i in positions(found[1])]
    if found := re.search(rf"(?:only|within) {CELLS}\..* by only (\d+), and always covers", text):
        slack = int(found[2])
        yield "covers the middle", [line[i] for i in positions(found[1])[slack:-slack]]
    if found := re.search(f"so it can reach only {CELLS}", text):
        yield "can reach only", _outside(line, found[1])
    if "No block is left to go" in text:
        after = re.search(r"no further (?:right|down) than cell (\d+)", text)
        before = re.search(r"no further (?:left|up) than cell (\d+)", text)
        start, end = int(after[1]) if after else 0, int(before[1]) - 1 if before else len(line)
        yield "no block is left", line[start:end]
    found = re.search(f"he gaps? at {CELLS} (?:is|are) too short", text)
    if found and "can lie on" not in text:
        yield "too short", [line[i] for i in positions(found[1])]


def _lacking(text, line, names):
    """Yields each claim that says what some cells are not, with that colour and those cells."""
    if found := re.search(rf"{CELLS} (?:is|are) .* so it cannot grow\.", text):
        run = positions(found[1])
        beside = [line[i] for i in (run[0] - 1, run[-1] + 1) if 0 <= i < len(line)]
        yield "cannot grow", min(line[run[0]]), beside
    for name, color in names.items():
        if found := re.search(f"[,;] {name} can reach only {CELLS}", text):
            yield "colour can reach only", color, _outside(line, found[1])
        if found := re.search(f"[,;] {name} cannot reach {CELLS}", text):
            yield "colour cannot reach", color, [line[i] for i in positions(found[1])]
        if re.search(f"Rule out (?:.*(?:,| and) )?{name}(?:(?:,| and) .*)? along the whole", text):
            yield "along the whole line", color, line


def _outside(line, words):
    inside = set(positions(words))
    return [cell for i, cell in enumerate(line) if i not in inside]
