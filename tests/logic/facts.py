"""A plain checker for the facts of a step on one line. It reads their JSON, and shares no code.

A line is a list of cells, and a cell is the set of characters that it may take. `marked` maps the
position of each of the step's cells to the characters that the step leaves it.
"""

from tests.logic.arguments import arranged

# An end that the facts do not lean on is moved out by this many unknown cells.
MARGIN = 3


def check(clue, line, symbols, facts, marked):
    ways = [starts for starts, _ in arranged(clue, line)]
    assert ways
    for extent in facts["blocks"]:
        check_extent(clue, line, ways, extent)
    for run in facts["runs"]:
        check_run(clue, line, ways, run, facts["done"])
    for block in facts["done"]:
        check_done(clue, line, ways, block)
    assert facts["arrangements"] in (None, len(ways)), "the count of arrangements is wrong"
    check_marks_are_there(clue, line, facts)
    check_marks_are_enough(clue, line, symbols, facts, marked)
    if facts["rule"] in ("slack", "overlap") and not facts["partial"]:
        check_overlaps_are_marked(clue, line, facts, marked)


def check_extent(clue, line, ways, extent):
    block, first, last = extent["block"], extent["first"], extent["last"]
    assert 0 <= first <= last <= len(line) - clue[block][0], "an extent is not in the line"
    assert all(first <= starts[block] <= last for starts in ways), "a block can leave its extent"
    for cell in extent["held_by"]:
        assert cell is None or "." not in line[cell], "a block is held by a cell that is not filled"


def check_run(clue, line, ways, run, done):
    start, end, color = run["start"], run["start"] + run["length"], run["color"]
    assert line[start:end] == [{color}] * run["length"], "a run is not in the line"
    assert {color} not in line[max(start - 1, 0) : start] + line[end : end + 1], "a run is longer"
    owners, because = run["owners"], run["because"]
    assert bool(owners) == bool(because)
    for starts in ways if owners else ():
        covering = [j for j, at in enumerate(starts) if at <= start < at + clue[j][0]]
        assert covering[0] in owners, "another block can cover a run"
    left = [j for j in range(len(clue)) if j not in done]
    rivals = [j for j in left if clue[j][1] == color]
    if because == "rest":
        assert owners == rivals, "the owners are not all the rest"
    elif because == "length":
        assert owners == [j for j in rivals if clue[j][0] >= run["length"]], "length is no reason"
    elif because in ("first", "last"):
        assert owners == [left[0] if because == "first" else left[-1]], "the owner is further in"


def check_done(clue, line, ways, block):
    start = ways[0][block]
    sides = line[: start + clue[block][0] + 1], line[max(start - 1, 0) :]
    assert any(all(len(cell) == 1 for cell in side) for side in sides), "a block is not done"


def check_marks_are_there(clue, line, facts):
    colors = {color for _, color in clue}
    for i in facts["filled"]:
        assert 0 <= i < len(line) and "." not in line[i], "a cell is not filled"
    for i in set(facts["walls"]) - {-1, len(line)}:
        assert 0 <= i < len(line) and colors - line[i], "a wall stops no block"


def check_marks_are_enough(clue, line, symbols, facts, marked):
    """Rubs out everything that the facts do not lean on, and decides the step's cells again."""
    rubbed = [set(symbols) for _ in line]
    for i in set(facts["walls"]) - {-1, len(line)}:
        rubbed[i] = line[i] | {"."}
    for i in facts["filled"]:
        rubbed[i] = line[i]
    before, after = (0 if end in facts["walls"] else MARGIN for end in (-1, len(line)))
    rubbed = [set(symbols)] * before + rubbed + [set(symbols)] * after
    for _, text in arranged(clue, rubbed):
        for i, left in marked.items():
            assert text[before + i] not in line[i] - left, "the marks leaned on are not enough"


def check_overlaps_are_marked(clue, line, facts, marked):
    for extent in facts["blocks"]:
        length, color = clue[extent["block"]]
        for i in range(extent["last"], extent["first"] + length):
            assert marked.get(i, line[i]) == {color}, "an overlap is left unmarked"
