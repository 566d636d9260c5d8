"""`analyse` and `nextMove`, and the line that the page names before Python has loaded."""

import json
import random
import subprocess
from collections import Counter
from copy import deepcopy

import pytest

import nonokit
from nonokit.engine.limits import Limits
from nonokit.logic.grading import solve_for_difficulty
from nonokit.logic.minutes import minutes_note, minutes_text
from nonokit.web.browser.bridge import fields_of
from tests.logic import rules
from tests.logic.test_hints import check_hint
from tests.support import oracles, puzzles
from tests.web.visiting import in_node

# A job is a function's name and its arguments. `pageMove` is what the play page asks the core.
CALLER = """
import { readFileSync } from "node:fs";
const [, module, engine] = process.argv;
const functions = { ...(await import(module)) };
const { cellsIn, encoded } = await import(`${engine}/encoding.js`);
const { runnerHere } = await import(`${engine}/threads.js`);
functions.pageMove = async (given, grid, skipObvious) => {
  const puzzle = encoded(given);
  const details = { marks: cellsIn(grid, "marks", puzzle), skipObvious };
  return (await runnerHere()).attempt({ name: "move", puzzle, details }, Infinity).value;
};
functions.follow = async (puzzle) => {
  const marks = puzzle.rows.map(() => puzzle.columns.map(() => "?"));
  for (const levels = []; ; ) {
    const grid = marks.map((row) => row.join(""));
    const { kind, cells, level } = await functions.nextMove(puzzle, grid);
    if (kind !== "step") return { kind, grid, levels };
    levels.push(level);
    for (const [r, c, value] of cells) marks[r][c] = value;
  }
};
const call = ([name, ...values]) => functions[name](...values).catch((e) => `${e}`);
console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0, "utf8")).map(call))));
"""


@pytest.fixture
def answers(site, app_source):
    def ask(name, *cases):
        places = (site / "nonokit.mjs").as_uri(), (app_source / "engine").as_uri()
        jobs = json.dumps([[name, *case] for case in cases], default=fields_of)
        command = ["node", "--input-type=module", "-e", CALLER, *places]
        done = subprocess.run(command, input=jobs, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return ask


def tiny(seed):
    """A puzzle and marks. Some have colour, given cells, a withheld or a foreign clue, or slips."""
    rng = random.Random(seed)
    letters, height = rng.choice([("#", 5), ("#", 4), ("ab", 3), ("#bc", 3)])
    picture, other = (puzzles.random_picture(rng.random(), 4, height, 0.5, letters) for _ in "12")
    puzzle = puzzles.puzzle_of(picture, letters)
    rows = list(puzzle.rows)
    rows[0] = rng.choice([None, oracles.runs(other[0]), *[rows[0]] * 6])
    givens = puzzles.some_cells(rng, picture, 0.2, puzzle.symbols) if seed % 4 == 0 else None
    share, slips = rng.choice([0, 0.3, 0.6, 1]), rng.choice([0, 0, 0.3])
    marks = [
        "".join(
            "?"
            if rng.random() >= share
            else rng.choice(puzzle.symbols)
            if rng.random() < slips
            else c
            for c in row
        )
        for row in picture
    ]
    return puzzle.replace(rows=rows, givens=givens), marks


TINY = [tiny(seed) for seed in range(500)]


def test_analyse_agrees_with_enumeration(answers):
    seen = set()
    for (puzzle, _), found in zip(TINY, answers("analyse", *[[p] for p, _ in TINY]), strict=True):
        solutions, given = oracles.all_solutions(puzzle), list(map(tuple, found["solutions"]))
        grade = rules.grade_of(puzzle) if len(solutions) == 1 else None
        assert (found["verdict"], found["grade"]) == (oracles.verdict_for(len(solutions)), grade)
        assert found["lineSolvable"] == (grade in rules.LEVELS)
        assert set(given) <= solutions and len(set(given)) == min(2, len(solutions))
        assert found["differing"] == [
            [r, c]
            for r in range(puzzle.height)
            for c in range(puzzle.width)
            if len({rows[r][c] for rows in given}) > 1
        ]
        seen |= {found["verdict"], grade}
    assert seen >= {"unique", "multiple", "none", "easy", "medium", "hard", "lookahead"}


def test_analyse_gives_exactly_the_grade_effort_and_minutes_of_the_package(answers):
    cases = [puzzles.puzzle_of(puzzles.random_picture(n, 14, 14, 0.5)) for n in range(400)]
    for seed, letters in enumerate(["rb", "#rb"] * 15):
        cases.append(
            puzzles.puzzle_of(puzzles.random_picture(seed, 9 + seed, 8, 0.8, letters), letters)
        )
    cases += nonokit.library_puzzles(challenges=True).values()
    cases += [puzzle for puzzle, _ in TINY[:100]]
    told = [
        (one["grade"], one["effort"], one["minutes"]) for one in answers("analyse", *zip(cases))
    ]
    assert told == [solve_for_difficulty(puzzle, Limits()) for puzzle in cases]
    assert {None, "easy", "medium", "hard", "expert", "lookahead"} <= {grade for grade, *_ in told}


def test_the_site_words_minutes_as_the_package_does(app_source):
    minutes = [n / 4 for n in range(1, 500)] + list(range(125, 6200, 5))
    cases = [(each, "hard") for each in minutes]
    cases += [(each, level) for each in (0.3, 1, 75, 2e7) for level in nonokit.Level]
    script = """
    const { minutesNote, minutesText } = await import("./js/minutes.js");
    output = input.map(([minutes, grade]) => [minutesText(minutes, grade), minutesNote([grade])]);
    """
    expected = [[minutes_text(each, grade), minutes_note([grade])] for each, grade in cases]
    assert in_node(app_source, script, cases) == expected


def marked_options(puzzle, marks):
    mine = oracles.options_of(nonokit.Grid(marks), puzzle.symbols)
    pairs = zip(oracles.given_options(puzzle), mine, strict=True)
    return [list(map(set.intersection, given, row)) for given, row in pairs]


def count_decided(options):
    return sum(len(cell) == 1 for row in options for cell in row)


def is_painted(options, solutions):
    """Whether a solution is left once every open cell is taken as blank."""
    closed = [[cell if len(cell) == 1 else cell & {"."} for cell in row] for row in options]
    return any(oracles.allows(closed, rows) for rows in solutions)


def test_next_move_finds_every_wrong_mark_or_else_the_lowest_step(answers):
    kinds = set()
    for (puzzle, marks), move in zip(TINY, answers("nextMove", *TINY), strict=True):
        solutions, options = oracles.all_solutions(puzzle), marked_options(puzzle, marks)
        kinds.add(move["kind"])
        if not any(oracles.allows(options, rows) for rows in solutions):
            made = [[r, c, m] for r, row in enumerate(marks) for c, m in enumerate(row) if m != "?"]
            wrong = [[r, c, m] for r, c, m in made if all(s[r][c] != m for s in solutions)]
            assert (move["kind"], move["cells"]) == (
                ("mistake", wrong) if solutions else ("stuck", [])
            )
            continue
        if is_painted(options, solutions):
            assert (move["kind"], move["cells"]) == ("solved", [])
            continue
        for level in rules.LEVELS:
            rules.to_fixpoint(puzzle, known := deepcopy(options), level)
            if count_decided(known) > count_decided(options):
                assert (move["kind"], move["level"]) == ("step", level)
                assert {cell[move["axis"] == "column"] for cell in move["cells"]} == {move["line"]}
                assert all(known[r][c] == {v} != options[r][c] for r, c, v in move["cells"])
                break
        else:
            assert move["kind"] == "stuck"
    assert kinds == {"step", "mistake", "solved", "stuck"}


def test_next_move_alone_finishes_every_library_puzzle_at_its_grade(answers):
    library = list(nonokit.library_puzzles().values())
    for puzzle, end in zip(library, answers("follow", *zip(library)), strict=True):
        painted = tuple(row.replace("?", ".") for row in end["grid"])
        assert (end["kind"], painted) == ("solved", puzzle.goal.rows)
        assert max(end["levels"], key=rules.LEVELS.index) == nonokit.grade(puzzle).level


def test_next_move_on_a_puzzle_beyond_the_search_says_that_it_did_not_check(answers):
    picture = puzzles.random_picture(1, 150, 150, 0.45)
    (move,) = answers("nextMove", [puzzles.puzzle_of(["#" * 150, *picture[1:]])])
    assert (move["kind"], move["axis"], move["line"], move["complete"]) == ("step", "row", 0, False)


def test_malformed_input_is_refused_with_its_place(answers):
    easy = fields_of(puzzles.EASY)
    cases = {
        "rows must be": [None],
        "columns[1] must be": [easy | {"columns": [[2], [1.5], [3]]}],
        'rows[0] has the colour "r"': [easy | {"rows": [[[1, "r"]]]}],
        'The palette has "1"': [easy | {"palette": {"1": "#ff0000"}}],
        "givens must be an array of 3": [easy | {"givens": ["???"]}],
        "marks[1] must be a string of 3": [easy, ["???", "??", "???"]],
        'marks[2] has "X"': [easy, ["???", "???", "?X?"]],
    }
    for cause, error in zip(cases, answers("nextMove", *cases.values()), strict=True):
        assert error.startswith(f"NonogramSolverError: {cause}")


def played(seed):
    """A puzzle that is partly marked, now and then wrongly."""
    rng, letters = random.Random(seed), ["#", "ab", "abc"][seed % 3]
    picture, other = (puzzles.random_picture(n, 6, 6, 0.55, letters) for n in (seed, seed + 1000))
    source = [*picture[:5], other[5]] if seed % 7 == 0 else picture
    marks = puzzles.some_cells(rng, source, rng.choice([0, 0.2, 0.5, 0.9]), "." + letters).rows
    if seed % 2:
        marks = [row.replace(".", "?") for row in marks]
    return puzzles.puzzle_of(picture, letters), marks


@pytest.mark.parametrize(
    ("asker", "skipping"), [("nextMove", False), ("pageMove", False), ("pageMove", True)]
)
def test_the_module_the_page_and_python_give_the_same_hint(answers, asker, skipping):
    cases = [played(seed) for seed in range(300)]
    extra = [skipping] if asker == "pageMove" else []
    moves, kinds = answers(asker, *[[*case, *extra] for case in cases]), Counter()
    for (puzzle, marks), move in zip(cases, moves, strict=True):
        hint = nonokit.hint(puzzle, marks, timeout=None, skip_obvious=skipping)
        cells = set(map(tuple, move["cells"]))
        kinds[move["kind"]] += 1
        if move["kind"] == "mistake":
            assert (hint.kind, set(hint.cells)) == ("mistake", cells)
        elif move["kind"] == "step":
            assert (hint.step.axis, hint.step.line) == (move["axis"], move["line"])
            assert set(hint.cells) <= cells
            options = marked_options(puzzle, marks)
            for r, c, value in hint.understood:
                options[r][c] &= set(value)
            check_hint(puzzle, options, hint)
        elif not skipping:
            assert hint.kind == move["kind"] or hint.step.level == "lookahead"
    assert kinds["step"] > 200 and kinds["mistake"] > 10
