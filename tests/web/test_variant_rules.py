"""The JavaScript's rules for blots and glued triangles, against brute force."""

from itertools import product

import nonokit
from nonokit.clues import least_room
from tests.support import variants
from tests.web.visiting import in_node

KINDS = [kind for kind in variants.KINDS if "triddler" not in kind]
SEEDS = range(25)


def test_the_module_gives_the_verdicts_of_brute_force_and_sound_moves(app_source):
    puzzles = [
        variants.damaged(variants.small_puzzle(kind, seed), seed)
        for kind in KINDS
        for seed in SEEDS
    ]
    script = """
    import { analyse, nextMove } from "./engine/nonokit.mjs";
    output = [];
    for (const puzzle of input) output.push([await analyse(puzzle), await nextMove(puzzle)]);
    """
    answers = in_node(app_source, script, [puzzle.to_fields() for puzzle in puzzles])
    for puzzle, (analysis, move) in zip(puzzles, answers, strict=True):
        solutions = variants.brute_force(puzzle)
        assert analysis["verdict"] == ("none", "unique", "multiple")[min(len(solutions), 2)]
        assert set(map(tuple, analysis["solutions"])) <= solutions
        assert analysis["minutes"] is None
        if len(solutions) == 1:
            assert analysis["grade"] == nonokit.grade(puzzle).level
        assert all(grid[r][c] in value for grid in solutions for r, c, value in move["cells"])
    assert len({analysis["verdict"] for analysis, _ in answers}) == 3


def test_a_game_is_won_by_just_the_solutions(app_source):
    pictures = [variants.small_puzzle(kind, seed) for kind in KINDS for seed in SEEDS]
    cases = []
    for puzzle in pictures:
        cells = "".join(puzzle.goal.rows)
        near = [
            cells[:place] + symbol + cells[place + 1 :]
            for place in range(len(cells))
            for symbol in puzzle.symbols
        ]
        cases.append({"puzzle": puzzle.to_fields(), "grids": near})
    script = """
    import { leastRoom, linesOf, meetsClues, transposed } from "./js/puzzle.js";
    output = input.map(({ puzzle, grids }) => ({
      wins: grids.filter((cells) => meetsClues(puzzle, [...cells])),
      rooms: linesOf(puzzle).map(({ clue, axis }) => leastRoom(clue, axis)),
      turned: transposed(puzzle),
    }));
    """
    answers = in_node(app_source, script, cases)
    for puzzle, case, answer in zip(pictures, cases, answers, strict=True):
        solutions = set(map("".join, variants.brute_force(puzzle)))
        assert set(answer["wins"]) == solutions.intersection(case["grids"])
        assert answer["rooms"] == list(map(least_room, puzzle.clues))
        turned = nonokit.Puzzle(**answer["turned"])
        assert tuple(turned.goal) in variants.brute_force(turned)


def test_the_module_refuses_by_name_what_it_cannot_take(app_source):
    refusals = {
        "cannot take a triddler": {"topleft": [[1]], "topright": [[1]], "bottom": [[1]]},
        'rows[0] has "◣1", but in a row': {"rows": [["◣1"]], "columns": [["◣"], [1]]},
        "cannot also be": {"rows": [["◢"]], "columns": [[["?", "#"]]]},
        "cannot be in colour": {"rows": [["◢"]], "columns": [["◢"]], "palette": {"r": "#ff0000"}},
        "null for a withheld clue": {"rows": [["?"]], "columns": [[1]]},
    }
    script = """
    import { analyse, hint, nextMove, solveNonogram } from "./engine/nonokit.mjs";
    const messageOf = (answer) => answer.then(String, (error) => error.message);
    output = await Promise.all([
      ...input.map((puzzle) =>
        Promise.all([analyse, hint, nextMove].map((ask) => messageOf(ask(puzzle))))),
      messageOf(solveNonogram({ rowsHints: [["◢"]], columnsHints: [["◢"]] })),
    ]);
    """
    *messages, plain = in_node(app_source, script, list(refusals.values()))
    for words, three in zip(refusals, messages, strict=True):
        assert all(words in message for message in three), three
    assert "does not apply to a puzzle with glued triangles" in plain


def test_typed_caps_are_read_as_the_model_reads_them(app_source):
    lines = ["◢2◣ 1", "◥ ◤ ◢◣", "◢0◣", "2◢", "◣2", "◢2◥", "◢◣◣", "◢2r◣"]
    cases = list(product(lines, ("row", "column")))
    script = """
    import { readBox } from "./js/solve/clue-parser.js";
    output = input.map(([line, axis]) => readBox(line, ["#"], axis)[0]);
    """
    for (line, axis), typed in zip(cases, in_node(app_source, script, cases), strict=True):
        blocks = [int(word) if word.isdigit() else word for word in line.split()]
        try:
            puzzle = nonokit.Puzzle(**{"rows": [[]], "columns": [[]], f"{axis}s": [blocks]})
        except nonokit.PuzzleError:
            assert "can only open with" in typed["fault"]
        else:
            assert [typed["clue"]] == puzzle.to_fields()[f"{axis}s"]
