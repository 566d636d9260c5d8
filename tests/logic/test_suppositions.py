"""The sentences of arguments across lines, read as a player would and checked by brute force."""

import random
import re
from collections import Counter

import pytest

from nonokit.clues import Line
from nonokit.logic.across.consequences import Consequences
from nonokit.logic.across.difficulty import UNEXPLAINED
from nonokit.logic.across.faults import plainest_fault
from nonokit.logic.line.state import LineState, line_blocks
from tests.logic.arguments import arranged
from tests.logic.claims import CELLS, positions
from tests.support.puzzles import puzzle_of, random_picture

ROW = Line("row", 0)
NAMES = {"#": ("blank", "filled"), "ab": ("blank", "red", "blue")}


def supposed_lines(letters):
    """Yields a clue, a line that fits it, and that line with a few more cells supposed."""
    symbols = f".{letters}"
    for seed in range(1000):
        rng = random.Random(seed)
        picture = random_picture(seed, rng.randint(4, 12), 1, 0.5, letters)
        clue = puzzle_of(picture, letters).rows[0]
        before = [{cell} if rng.random() < 0.3 else set(symbols) for cell in "".join(picture)]
        after = [set(cell) for cell in before]
        for cell in rng.sample(after, rng.randint(1, 3)):
            cell.intersection_update(rng.sample(sorted(cell), rng.choice([1, len(cell) - 1]) or 1))
        yield clue, before, after


def state_of(clue, options, symbols):
    possible = (sum(1 << i for i, cell in enumerate(options) if s in cell) for s in symbols)
    return LineState(line_blocks(clue, symbols), len(options), tuple(possible))


def columns(words):
    return set(positions(words))


def claims(text, clue, starts, cells, names):
    """Yields the kind of each claim in a text, and whether it is true of one arrangement."""
    blocks = [set(range(at, at + n)) for at, (n, _) in zip(starts, clue, strict=True)]
    for first, last in re.findall(r"run \w+ from column (\d+) to column (\d+)", text):
        low, high = sorted((int(first), int(last)))
        yield "run", set(range(low - 1, high)) in blocks
    for words in re.findall(f"(?:fit in|go in|be at|whole space,) {CELLS}", text):
        yield "place", columns(words) in blocks
    for words in re.findall(f"within {CELLS}", text):
        yield "room", any(block <= columns(words) for block in blocks)
    for words in re.findall(f"cover {CELLS}", text):
        yield "cover", any(block >= columns(words) for block in blocks)
    for words in re.findall(f"(?:leave|blanks? at) {CELLS}", text):
        yield "blank", all(cells[i] == "." for i in columns(words))
    for words, verb, states in re.findall(rf"in {CELLS} (would|could not) be ([a-z ]+)", text):
        named = {names[name] for name in states.split(" or ") if name in names}
        if named:
            yield verb, all((cells[i] in named) == (verb == "would") for i in columns(words))
    for which, length in re.findall(r"(first|last|only) block is an? \D*(\d+)", text):
        yield which, clue[-(which == "last")][0] == int(length)
    for words, kinds in re.findall(rf"in {CELLS} could only be ([^.]+)", text):
        (block,) = (block for block in blocks if block >= columns(words))
        yield "owner", str(len(block)) in re.findall(r"\d+", kinds)


@pytest.mark.parametrize("letters", NAMES)
def test_every_consequence_holds_in_every_arrangement(letters):
    symbols, names, seen, explained = f".{letters}", NAMES[letters], Counter(), Counter()
    for clue, before, after in supposed_lines(letters):
        ways = list(arranged(clue, after))
        states = [state_of(clue, options, symbols) for options in (before, after)]
        for i, cell in enumerate(after if ways else ()):
            gone = cell - {cells[i] for _, cells in ways}
            wanted = tuple((symbol in gone) << i for symbol in symbols)
            state = states[1]
            for reason in Consequences(ROW, *states, names).explaining(wanted):
                state = state.without(reason.lost)
                explained[reason.difficulty < UNEXPLAINED] += 1
                for starts, cells in ways:
                    assert all(
                        state.possible[symbols.index(s)] >> j & 1 for j, s in enumerate(cells)
                    )
                    by_name = dict(zip(names, symbols, strict=True))
                    for kind, holds in claims(reason.text, clue, starts, cells, by_name):
                        assert holds, (clue, after, reason.text)
                        seen[kind] += 1
            assert not any(map(int.__and__, state.possible, wanted))
    assert seen.keys() >= {
        "run",
        "place",
        "room",
        "cover",
        "blank",
        "would",
        "owner",
        "last",
    }
    assert explained[True] > 10 * explained[False]


def fault_claims(text, clue, options):
    """Yields the kind of each claim about a line that fails, and whether it is true."""
    lengths = [length for length, _ in clue]
    if found := re.search(rf"{CELLS} would (?:be|make a block) at least (\d+) long", text):
        run = [options[i] for i in columns(found[1])]
        yield "too long", run == [run[0]] * int(found[2]) and "." not in run[0]
    if found := re.search(r"the longest block in the clue is (\d+)", text):
        yield "longest", max(lengths) == int(found[1])
    if found := re.search(
        rf"{CELLS} (?:would be its .* with room for only|would be shut in as \D+) ?(\d+)", text
    ):
        at = columns(found[1])
        beside = [options[i] for i in (min(at) - 1, max(at) + 1) if 0 <= i < len(options)]
        (color,) = {min(options[i]) for i in at if len(options[i]) == 1}
        yield "shut in", len(at) == int(found[2]) and not any(color in cell for cell in beside)
    if found := re.search(r"that clue has no (\d+)", text):
        yield "lacks", int(found[1]) not in lengths
    if found := re.search(r"its (first|last|only) block, which is an? \D*(\d+)", text):
        yield "at an end", lengths[-(found[1] == "last")] == int(found[2])


@pytest.mark.parametrize("letters", NAMES)
def test_a_line_that_fails_is_given_a_true_fault_and_nearly_always_a_plain_one(letters):
    symbols, plain, seen = f".{letters}", Counter(), set()
    for clue, before, after in supposed_lines(letters):
        if not any(arranged(clue, after)):
            states = [state_of(clue, options, symbols) for options in (before, after)]
            fault = plainest_fault(ROW, *states, NAMES[letters])
            plain[fault.difficulty < UNEXPLAINED] += 1
            for kind, holds in fault_claims(fault.clause, clue, after):
                assert holds, (clue, after, fault)
                seen.add(kind)
    assert seen >= {"too long", "shut in", "at an end"}
    assert plain[True] > 20 * plain[False]
