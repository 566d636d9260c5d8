"""The solvers in a comparison: nonokit's command line, and peers that speak the protocol."""

import json
import string
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bench import protocol
from bench.cases import DIGITS, Answer, Case, Clue
from bench.errors import BenchError
from bench.processes import Usage, measure, nonokit_command

_LETTERS = ".#" + string.ascii_letters + "+/@$%&*=~^"
"""What nonokit is told to call each colour."""
_TO_DIGITS = str.maketrans(_LETTERS, DIGITS)
_NO_LIMIT = 1_000_000


class Run(NamedTuple):
    answers: list[Answer]
    usage: Usage


@dataclass(frozen=True)
class Entrant:
    name: str
    command: list[str]
    write: Callable[[Case], str]
    read: Callable[[str], Answer]
    statuses: Container[int] = (0,)

    def run(self, cases: Sequence[Case]) -> Run:
        """Answers every case in one process."""
        done = measure(self.command, "".join(self.write(case) + "\n" for case in cases))
        lines = done.output.splitlines()
        if done.status not in self.statuses or len(lines) != len(cases):
            raise BenchError(
                f"{self.name} exited with {done.status} after {len(lines)} of {len(cases)} answers"
                + (f": {done.complaint}" if done.complaint else "")
            )
        answers = []
        for case, line in zip(cases, lines, strict=True):
            try:
                answers.append(self.read(line))
            except (ValueError, KeyError):
                raise BenchError(f"{self.name} answered {case.name} with {line[:200]!r}") from None
        return Run(answers, done.usage)


def peer_entrant(name: str, command: list[str], first: bool, timeout: float | None) -> Entrant:
    limits = ["1" if first else "2", str(timeout or _NO_LIMIT)]
    return Entrant(name, command + limits, protocol.question, protocol.answer)


def nonokit_entrant(
    name: str, options: list[str], first: bool, timeout: float | None, program: Sequence[str] = ()
) -> Entrant:
    command = [*(program or nonokit_command()), "solve", "--json", "--jobs", "1"]
    command += ["--first"] if first else []
    command += ["--timeout", str(timeout)] if timeout else []
    return Entrant(name, command + options, as_json, _from_json, statuses=(0, 1, 3))


def as_json(case: Case) -> str:
    """Returns a case as nonokit reads it."""

    def blocks(clue: Clue) -> list[object]:
        return [length if color == 1 else [length, _LETTERS[color]] for length, color in clue]

    fields: dict[str, object] = {
        "rows": list(map(blocks, case.rows)),
        "columns": list(map(blocks, case.columns)),
    }
    if case.colors > 1:
        letters = _LETTERS[1 : case.colors + 1]
        fields["palette"] = {letter: f"#{i * 0x030201:06x}" for i, letter in enumerate(letters)}
    return json.dumps(fields, separators=(",", ":"))


def _from_json(line: str) -> Answer:
    fields = json.loads(line)
    solutions = tuple("".join(grid).translate(_TO_DIGITS) for grid in fields["solutions"])
    return Answer(fields["verdict"], fields["engine_seconds"], solutions)
