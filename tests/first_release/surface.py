"""What a program can rely on, as data. `surface.json` is what this printed for the first release.

It uses only what is public, so that it runs on any release.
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

STORED = Path(__file__).with_name("stored")
COMMANDS = "solve explain hint diagnose check convert make generate print library web"
# Between them these reach every field. The first word is the command.
JSON_RUNS = [
    "solve collection.jsonl --count",
    "solve collection.jsonl --logic",
    "check collection.jsonl",
    "explain collection.jsonl",
    "hint collection.jsonl",
    "diagnose collection.jsonl",
    "make plain.grid",
    "library cat-10",
    "print plain.json -o {scratch}/sheet.svg",
]


def nonokit_says(*arguments):
    command = [sys.executable, "-m", "nonokit", *arguments]
    return subprocess.run(command, cwd=STORED, capture_output=True, encoding="utf-8")


def parameters(name, function):
    """A line for each, with its place if it can be given by place, and its default."""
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
        yield from (members if inspect.isclass(value) else parameters)(name, value)


def flags():
    for command in COMMANDS.split():
        text = nonokit_says(command, "--help").stdout
        yield from (f"{command} {flag}" for flag in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def paths(name, value):
    """Where values lie in an object, each with its type."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from paths(f"{name}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from paths(f"{name}[]", item)
    else:
        yield f"{name}: {type(value).__name__}"


def json_fields():
    with tempfile.TemporaryDirectory() as scratch:
        for run in JSON_RUNS:
            done = nonokit_says(*[word.format(scratch=scratch) for word in run.split()], "--json")
            yield f"{run} exits with {done.returncode}"
            for line in done.stdout.splitlines():
                yield from paths(run.split()[0], json.loads(line))


PARTS = {"python": python_surface, "flags": flags, "json": json_fields}

if __name__ == "__main__":
    print(json.dumps({name: sorted(set(part())) for name, part in PARTS.items()}, indent=0))
