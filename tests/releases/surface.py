"""Lists what a program can rely on, as lines of text that are easy to compare.

A release's `surface.json` holds these lines as they were then. This module uses only what is
public, so that it runs on any release.
"""

import dataclasses
import enum
import inspect
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import nonokit

HERE = Path(__file__).parent
RELEASES = sorted(
    (path.parent for path in HERE.glob("*/surface.json")),
    key=lambda folder: [int(part) for part in folder.name.split(".")],
)
COMMANDS = "solve explain hint diagnose scan check convert make generate print library web"
# Between them these reach every field and exit code. The first word is the command.
JSON_RUNS = [
    "solve collection.jsonl --count",
    "solve collection.jsonl --logic",
    "solve plain.json",
    "solve impossible.json",
    "check collection.jsonl",
    "check plain.json",
    "check impossible.json",
    "explain collection.jsonl",
    "explain impossible.json",
    "hint collection.jsonl",
    "hint collection.jsonl --skip-obvious",
    "hint impossible.json",
    "diagnose collection.jsonl",
    "diagnose impossible.json",
    "scan screenshot.png misprint.png",
    "make plain.grid",
    "make ambiguous.grid",
    "library cat-10",
    "print plain.json -o {scratch}/sheet.svg",
]


def nonokit_says(*arguments, folder=None):
    command = [sys.executable, "-m", "nonokit", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def parameters(name, function):
    """Yields each parameter with its default, and its position if it can be given by position."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        by_place = f"{place}: " if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else ""
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{name}({by_place}{parameter.name}{default})"


def members(name, kind):
    yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:-1])
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{item.name} = {item.value}" for item in kind)
    if dataclasses.is_dataclass(kind):
        yield f"{name} is a dataclass"
    if issubclass(kind, tuple):
        yield f"{name} unpacks as {', '.join(kind._fields)}"
    if inspect.isfunction(vars(kind).get("__init__")) and not issubclass(kind, enum.Enum):
        yield from parameters(name, kind)
    for member in {*vars(kind), *inspect.get_annotations(kind)}:
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if inspect.isroutine(method := getattr(kind, member, None)) and callable(method):
                yield from parameters(f"{name}.{member}", method)


def python_surface():
    for name in nonokit.__all__:
        yield name
        value = getattr(nonokit, name)
        if inspect.isclass(value):
            yield from members(name, value)
        elif inspect.isfunction(value):
            yield from parameters(name, value)
    # The class of a case has no public name, so its attributes are taken from an object.
    puzzle = nonokit.Puzzle([[3], [1, 1], [3], [1, 1]], [[2], [2], [2], [2], [1], [1]])
    case = nonokit.explain(puzzle).steps[0].argument.cases[0]
    yield from (f"Argument.cases[].{name}" for name in dir(case) if not name.startswith("_"))


def flags():
    for command in COMMANDS.split():
        text = nonokit_says(command, "--help").stdout
        yield from (f"{command} {flag}" for flag in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def paths(name, value):
    """Yields the path and the type of every value in a JSON object."""
    yield f"{name}: {type(value).__name__}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from paths(f"{name}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from paths(f"{name}[]", item)


def json_fields(inputs):
    with tempfile.TemporaryDirectory() as scratch:
        for run in JSON_RUNS:
            arguments = [word.format(scratch=scratch) for word in run.split()]
            done = nonokit_says(*arguments, "--json", folder=inputs)
            yield f"{run} exits with {done.returncode}"
            for line in done.stdout.splitlines():
                yield from paths(run.split()[0], json.loads(line))


def module_surface(page):
    """Yields the exports of `nonokit.mjs` and the fields of their results, using a site's page."""
    exports, results = page.evaluate(
        """async () => {
          const module = await import(new URL("nonokit.mjs", location.href));
          const puzzle = { rows: [[1, 1], [3], [1]], columns: [[2], [1], [3]] };
          const hints = { rowsHints: puzzle.rows, columnsHints: puzzle.columns };
          const signal = new AbortController().signal;
          const results = {
            analyse: [
              await module.analyse(puzzle, { signal }),
              await module.analyse({ rows: [[1], [1]], columns: [[1], [1]] }),
            ],
            nextMove: [
              await module.nextMove(puzzle),
              await module.nextMove(puzzle, ["###", "???", "???"], { signal }),
            ],
            solveNonogram: [await module.solveNonogram(hints, { maxIterations: 9, signal })],
          };
          return [Object.keys(module), results];
        }"""
    )
    yield from exports
    for name, values in results.items():
        for value in values:
            yield from paths(name, value)
