"""Reads a line step's sentences as a player would, to find what they claim about cells.

A claim is a clause that draws a consequence for cells, such as "so it lies exactly on columns 6
to 10". The step must mark all of it.
"""

import re

CELLS = r"(?:[Rr]ow|[Cc]olumn)s? (\d+(?:(?:, | and | to )\d+)*)"
RUN = f"cells? in {CELLS}"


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
    phrases = "lies exactly on", "(?:it|block) covers", "no block can reach", "each of"
    for phrase in phrases if len(set().union(*line)) <= 2 else phrases[:3]:
        for found in re.finditer(f"{phrase} {CELLS}", text):
            yield phrase, [line[i] for i in positions(found[1])]
    if found := re.search(rf"{RUN}.* reaches at least as far \w+ as {CELLS}", text):
        span = [*positions(found[1]), *positions(found[2])]
        yield "reaches at least", line[min(span) : max(span) + 1]
    if found := re.search(rf"{RUN}.* {RUN}, so it also covers the cells in between", text):
        yield "between them", line[positions(found[1])[0] : positions(found[2])[0]]
    if found := re.search(f"must lie on {CELLS}", text):
        yield "must lie on", [line[i] for i in positions(found[1])]
    if "so no other cell can be filled" in text:
        yield "no other cell", [cell for cell in line if "." in cell]
    if found := re.search(f"could lie (?:on|in the space in) {CELLS}.* So none can", text):
        yield "none can", [line[i] for i in positions(found[1])]
    if found := re.search(f"so it can reach only {CELLS}", text):
        yield "can reach only", _outside(line, found[1])
    if "No other block can go" in text:
        after = re.search(r"reaches no further (?:right|down) than \w+ (\d+)", text)
        before = re.search(r"reaches no further (?:left|up) than \w+ (\d+)", text)
        start, end = int(after[1]) if after else 0, int(before[1]) - 1 if before else len(line)
        yield "no block is left", line[start:end]
    if found := re.search(f"he spaces? in {CELLS} (?:is|are) too short", text):
        yield "too short", [line[i] for i in positions(found[1])]


def _lacking(text, line, names):
    """Yields each claim that says what some cells are not, with that colour and those cells."""
    if found := re.search(rf"{RUN}.* complete(?:, so| block, and) the cells? next to it", text):
        run = positions(found[1])
        beside = [line[i] for i in (run[0] - 1, run[-1] + 1) if 0 <= i < len(line)]
        yield "cannot grow", min(line[run[0]]), beside
    for name, color in names.items():
        if found := re.search(f"[,;] {name} can reach only {CELLS}", text):
            yield "colour can reach only", color, _outside(line, found[1])
        if found := re.search(f"[,;] {name} cannot reach {CELLS}", text):
            yield "colour cannot reach", color, [line[i] for i in positions(found[1])]
        if re.search(f"Rule out (?:.*(?:,| and) )?{name}(?:(?:,| and) .*)? all along", text):
            yield "all along", color, line


def _outside(line, words):
    inside = set(positions(words))
    return [cell for i, cell in enumerate(line) if i not in inside]
