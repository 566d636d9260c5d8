"""The JavaScript that needs no page: nonokit.mjs, and the format of links."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import nonokit
from tests.support import puzzles
from tests.support.oracles import all_solutions
from tests.web.visiting import Visit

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


APP = """
import { analyse, nextMove, solveNonogram } from "nonokit";
const out = document.querySelector("output");
const puzzle = { rows: [[[1, "r"], 1]], columns: [[[1, "r"]], [1]], palette: { r: "#ff0000" } };
const hints = { rowsHints: [[1]], columnsHints: [[1]] };
Promise.all([analyse(puzzle), nextMove(puzzle), solveNonogram(hints)]).then(
  ([{ solutions }, { kind }, rows]) => (out.value = `${solutions} ${kind} ${rows}`),
  (error) => (out.value = error.message),
);
"""
ANSWER = "r# step true"


@pytest.fixture(scope="module")
def bundled(site, tmp_path_factory):
    """A game maker's production build, beside the site."""
    project = tmp_path_factory.mktemp("game")
    (project / "package.json").write_text("{}")
    (project / "index.html").write_text(
        '<output></output><script type="module" src="app.js"></script>'
    )
    (project / "app.js").write_text(APP)
    run("npm", "install", "--install-links", "--no-audit", site, "vite@8", folder=project)
    run("npx", "vite", "build", "--base", "./", "--outDir", site / "../game", folder=project)
    return site.with_name("game")


@pytest.mark.parametrize(
    ("missing", "answer", "workers"),
    [
        ("nothing", ANSWER, 1),
        ("*.mjs", ANSWER, 0),
        ("*.wasm", "nonokit.wasm could not be loaded", 0),
    ],
)
def test_the_module_after_a_bundler(browser, address, bundled, missing, answer, workers):
    name = f"game-without-{missing.strip('*.')}"
    shutil.copytree(bundled, bundled.with_name(name), ignore=shutil.ignore_patterns(missing))
    with Visit(browser, address.replace("/path/", f"/{name}/")) as visit:
        page = visit.open("")
        expect(page.locator("output")).to_contain_text(answer)
        assert len(page.workers) == workers


def test_in_node_a_missing_core_is_named_and_a_renamed_module_works(site, tmp_path):
    shutil.copy(site / "nonokit.mjs", tmp_path / "solver.mjs")
    script = """import("./solver.mjs")
      .then(({ analyse }) => analyse({ rows: [[1]], columns: [[1]] }))
      .then(({ verdict }) => console.log(verdict), ({ message }) => console.log(message))"""
    assert run("node", "-e", script, folder=tmp_path).startswith("nonokit.wasm could not be loaded")
    shutil.copy(site / "nonokit.wasm", tmp_path)
    assert run("node", "-e", script, folder=tmp_path) == "unique\n"
