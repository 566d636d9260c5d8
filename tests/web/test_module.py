"""The JavaScript that needs no page: nonokit.mjs, and the format of links."""

import io
import json
import random
import re
import shutil
import subprocess
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import get_args

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit.cli import main
from nonokit.logic.line.line_facts import Ownership, Rule
from nonokit.logic.technique_names import TECHNIQUES
from nonokit.web.builder.serving import Handler
from tests.support import puzzles
from tests.support.oracles import all_solutions
from tests.web.visiting import Visit, in_node, serving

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


@pytest.fixture(scope="module")
def project(site, tmp_path_factory):
    """A game maker's project, with the site installed as a package."""
    folder = tmp_path_factory.mktemp("game")
    (folder / "package.json").write_text("{}")
    checkers = json.loads((HERE.parents[1] / "package.json").read_text())["devDependencies"]
    tools = "vite@8", f"typescript@{checkers['typescript']}"
    run("npm", "install", "--install-links", "--no-audit", site, *tools, folder=folder)
    return folder


def test_the_module_as_npm_installs_it(project):
    cases = [case(seed) for seed in range(200)]
    assert {min(2, len(case["solutions"])) for case in cases} == {0, 1, 2}
    assert any(case["sweeps"] > 1 for case in cases)
    fields = {"cases": cases, "hopeless": hints_of(puzzles.hopeless())}
    (project / "cases.json").write_text(json.dumps(fields))
    package = project / "node_modules/nonokit"
    licenses = set(package.glob("licenses/**/*"))
    assert licenses
    installed = [path.name for path in set(package.rglob("*")) - licenses if path.is_file()]
    needed = [
        *("nonokit.mjs", "nonokit.bundler.mjs", "nonokit.d.mts", "nonokit.wasm", "package.json"),
        *("module-worker.mjs", "snapshot.bin", "nonokit.zip"),
        *("pyodide.mjs", "pyodide.asm.mjs", "interpreter.bin", "python_stdlib.zip"),
    ]
    assert sorted(installed) == sorted(needed)
    # webpack refuses a module that spells out the URL of a file that is not there.
    spelt_out = re.findall(r'new URL\("(.*?)"', (package / "nonokit.mjs").read_text("utf-8"))
    assert set(spelt_out) == {"./nonokit.mjs", "./nonokit.wasm"}
    # That Node ends at all shows that an idle worker does not hold it.
    run("node", shutil.copy(HERE / "module.test.mjs", project), folder=project)


def written_by_command(*arguments):
    with io.TextIOWrapper(io.BytesIO(), "utf-8") as out, redirect_stdout(out):
        main(list(map(str, arguments)))
        return [json.loads(line) for line in out.buffer.getvalue().splitlines()]


def hint_case(folder, puzzle, marks=None, flags="", **options):
    (folder / "puzzle.json").write_text(json.dumps(puzzle.to_fields()))
    arguments = [folder / "puzzle.json", "--json", *flags.split()]
    if marks:
        (folder / "marks.txt").write_text("\n".join(marks))
        arguments += ["--marks", folder / "marks.txt"]
    hints = written_by_command("hint", *arguments)
    for hint in hints:
        del hint["source"], hint["index"]
    answer = hints if "count" in options else hints[0]
    return {"puzzle": puzzle.to_fields(), "marks": marks, "options": options, "answer": answer}


def order_case(flags, **options):
    return {"options": options, "answer": written_by_command("generate", "-j1", *flags.split())}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    """Calls of `hint` and `generate`, each with the command's answer."""
    case = partial(hint_case, tmp_path_factory.mktemp("hints"))
    easy, wrong = puzzles.EASY, ["###", "???", "???"]
    colored = puzzles.puzzle_of(puzzles.random_picture(1, 5, 5, 0.6, "rb"), "rb")
    lookahead = next(nonokit.generate(6, technique="lookahead"))
    hints = [
        case(easy),
        case(easy, wrong),
        case(easy, puzzles.EASY_ROWS),
        case(easy.replace(saved=wrong)),
        case(easy.replace(givens=["#??", "###", "???"]), None, "--skip-obvious", skipObvious=True),
        case(puzzles.AMBIGUOUS),
        case(puzzles.AMBIGUOUS, ["#?", "#?"]),
        case(puzzles.IMPOSSIBLE),
        case(colored, None, "--count 99", count=99),
        case(lookahead, None, "--count 99", count=99),
    ]
    orders = [
        order_case("--seed 1 --count 6", seed=1, count=6),
        order_case("--seed 2 --size 8x6 --grade hard", seed=2, size=[8, 6], grade="hard"),
        order_case("--seed 3 --size 6x8 --colors 3", seed=3, size="6x8", colors=3),
        order_case("--seed 4 --size 3 --count 12", seed=4, size=3, count=12),
        order_case("--seed 5 --size 6 --technique glue", seed=5, size=6, technique="glue"),
        order_case(
            "--seed 6 --size 8 --count 2 --minutes 0.8-1", seed=6, size=8, count=2, minutes=[0.8, 1]
        ),
        order_case(
            "--seed 7 --size 7x5 --style random --density 0.6 --margins",
            seed=7,
            size={"width": 7, "height": 5},
            style="random",
            density=0.6,
            margins=True,
        ),
    ]
    return {"hints": hints, "orders": orders}


def test_hint_and_generate_as_npm_installs_them(project, answers):
    fields = answers | {"hopeless": puzzles.hopeless().to_fields()}
    (project / "answers.json").write_text(json.dumps(fields))
    run("node", shutil.copy(HERE / "module-python.test.mjs", project), folder=project)


TYPED_USE = """
import * as nonokit from "nonokit";

const [puzzle] = await nonokit.generate({ size: "15x10", grade: "hard", minutes: [2, 30] });
await nonokit.analyse(puzzle);
await nonokit.nextMove(puzzle, puzzle.goal);
const hint = await nonokit.hint(puzzle);
const rule: nonokit.Rule | undefined = hint.kind === "step" ? hint.step.facts?.rule : undefined;
const series: nonokit.Hint[] = await nonokit.hint(puzzle, null, { count: 2 });
// @ts-expect-error Only a step has this.
hint.step;
// @ts-expect-error There is no such grade.
nonokit.generate({ grade: "fiendish" });
"""


def test_the_types_suit_real_use_and_real_values(project, answers):
    hints = [case["answer"] for case in answers["hints"]]
    for rare in "conflict", "understood", "reasons", "argument", "chain":
        assert f'"{rare}":' in json.dumps(hints)
    # TypeScript refuses a literal that lacks a field of its type, or that has one too many.
    values = {
        "(nonokit.Hint | nonokit.Hint[])[]": hints,
        "nonokit.GeneratedPuzzle[][]": [case["answer"] for case in answers["orders"]],
        "Record<nonokit.Grade, null>": dict.fromkeys(nonokit.Level),
        "Record<nonokit.Technique, null>": dict.fromkeys(TECHNIQUES),
        "Record<nonokit.Rule, null>": dict.fromkeys(Rule),
        "Record<nonokit.Ownership, null>": dict.fromkeys(get_args(Ownership)),
    }
    checks = [f"({json.dumps(value)}) satisfies {kind};" for kind, value in values.items()]
    (project / "typed.mts").write_text("\n".join([TYPED_USE, *checks]))
    options = "--noEmit", "--strict", "--module", "nodenext"
    run("node", "node_modules/typescript/bin/tsc", *options, "typed.mts", folder=project)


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
import { analyse, hint, nextMove, solveNonogram } from "nonokit";
const out = document.querySelector("output");
const puzzle = { rows: [[[1, "r"], 1]], columns: [[[1, "r"]], [1]], palette: { r: "#ff0000" } };
const hints = { rowsHints: [[1]], columnsHints: [[1]] };
Promise.all([analyse(puzzle), nextMove(puzzle), solveNonogram(hints)]).then(
  ([{ solutions }, { kind }, rows]) => (out.value = `${solutions} ${kind} ${rows}`),
  (error) => (out.value = error.message),
);
window.askForHint = () => hint(puzzle).then(({ text }) => text);
"""
ANSWER = "r# step true"


@pytest.fixture(scope="module")
def bundled(site, project):
    """A game maker's production build, beside the site."""
    (project / "index.html").write_text(
        '<output></output><script type="module" src="app.js"></script>'
    )
    (project / "app.js").write_text(APP)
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
        assert len(visit.requests) <= 4  # the page, its script, the core and the core's worker


class SharedWithAnyOrigin(Handler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


def test_a_hint_after_a_bundler_and_from_another_origin(browser, address, site, bundled):
    with serving(site, SharedWithAnyOrigin) as other, browser.new_page() as page:
        page.goto(f"{address}package.json")
        script = next(bundled.glob("assets/index-*.js"))
        asking = """async (url) => {
          document.body.append(document.createElement("output"));
          await import(url);
          return askForHint();
        }"""
        text = page.evaluate(asking, f"{other}../game/assets/{script.name}")
    assert text == nonokit.hint(nonokit.Puzzle.from_goal(["r#"], palette={"r": "#ff0000"})).text


def test_in_node_a_missing_core_is_named_and_a_renamed_module_works(site, tmp_path):
    shutil.copy(site / "nonokit.mjs", tmp_path / "solver.mjs")
    script = """import("./solver.mjs")
      .then(({ analyse }) => analyse({ rows: [[1]], columns: [[1]] }))
      .then(({ verdict }) => console.log(verdict), ({ message }) => console.log(message))"""
    assert run("node", "-e", script, folder=tmp_path).startswith("nonokit.wasm could not be loaded")
    shutil.copy(site / "nonokit.wasm", tmp_path)
    assert run("node", "-e", script, folder=tmp_path) == "unique\n"


def test_in_node_missing_python_is_named_and_the_next_call_tries_again(site, tmp_path):
    for name in "nonokit.mjs", "nonokit.wasm":
        shutil.copy(site / name, tmp_path)
    (worker,) = (path.relative_to(site) for path in site.glob("app/*/module-worker.mjs"))
    script = """
      import { cpSync } from "node:fs";
      import { hint } from "./nonokit.mjs";
      const ask = () => hint({ rows: [[1]], columns: [[1]] }).catch(String);
      output = [await ask()];
      cpSync(...input);
      output.push(await ask());"""
    alone, with_worker = in_node(tmp_path, script, [str(site / worker), str(worker)])
    assert alone.startswith("NonogramSolverError: Python could not be loaded (Cannot find")
    assert worker.as_posix() in alone
    assert "interpreter.bin" in alone
    assert with_worker.startswith("NonogramSolverError: Python could not be loaded")
    assert with_worker != alone
