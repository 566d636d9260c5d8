"""The JavaScript that needs no page: nonokit.mjs, and the format of links."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import nonokit
from tests.support import puzzles
from tests.support.oracles import all_solutions

HERE = Path(__file__).parent


def run(program, *arguments, folder):
    command = [shutil.which(program), *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def hints_of(puzzle):
    rows, columns = (
        [[block.length for block in clue] for clue in clues]
        for clues in (puzzle.rows, puzzle.columns)
    )
    return {"rowsHints": rows, "columnsHints": columns}


def case(seed):
    rng = random.Random(seed)
    puzzle = puzzles.puzzle_of(puzzles.random_picture(seed, rng.randint(1, 5), 4, 0.45))
    if seed % 3 == 0:
        puzzle = puzzle.replace(rows=rng.sample(puzzle.rows, 4))
    solutions = [",".join(rows) for rows in all_solutions(puzzle)]
    sweeps = nonokit.grade(puzzle).sweeps if solutions else 0
    return {"hints": hints_of(puzzle), "solutions": solutions, "sweeps": sweeps}


def test_the_module_as_npm_installs_it(site, tmp_path):
    cases = [case(seed) for seed in range(200)]
    assert {min(2, len(case["solutions"])) for case in cases} == {0, 1, 2}
    assert any(case["sweeps"] > 1 for case in cases)
    fields = {"cases": cases, "hopeless": hints_of(puzzles.hopeless())}
    (tmp_path / "cases.json").write_text(json.dumps(fields))
    (tmp_path / "package.json").write_text("{}")
    run("npm", "install", "--install-links", "--offline", "--no-audit", site, folder=tmp_path)
    installed = {path.name for path in (tmp_path / "node_modules/nonokit").iterdir()}
    assert installed == {"nonokit.mjs", "nonokit.d.mts", "nonokit.wasm", "package.json"}
    # That Node ends at all shows that an idle worker does not hold it.
    run("node", shutil.copy(HERE / "module.test.mjs", tmp_path), folder=tmp_path)


def test_the_module_in_a_browser(visit):
    page = visit("techniques.html")
    answers = page.evaluate(
        """async ([easy, impossible, hopeless]) => {
          const { solveNonogram } = await import("./nonokit.mjs");
          const name = (error) => error.name;
          return Promise.all([
            solveNonogram(hopeless, { signal: AbortSignal.timeout(300) }).catch(name),
            solveNonogram(impossible).catch(name),
            solveNonogram(easy),
          ]);
        }""",
        [hints_of(puzzle) for puzzle in (puzzles.EASY, puzzles.IMPOSSIBLE, puzzles.hopeless())],
    )
    solution = nonokit.Grid(puzzles.EASY_ROWS).to_bools()
    assert answers == ["TimeoutError", "NonogramSolverError", solution]
    assert len(page.workers) == 1


def test_links(site):
    run("node", HERE / "links.test.mjs", folder=HERE)
