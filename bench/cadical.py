"""CaDiCaL as a peer, on the formula that `nonokit convert --to cnf` writes. Needs python-sat.

  python -m bench compare dom:12 --peer CaDiCaL="python -m bench.cadical"

Only the solving is timed, and not making or loading the clauses.
"""

import sys
from time import process_time

from pysat.formula import CNF
from pysat.solvers import Solver

import nonokit
from bench import protocol
from bench.cases import DIGITS, Answer, Case
from bench.entrants import as_json

_CONFLICTS = 20_000
"""The clock is read after each so many conflicts, because this CaDiCaL cannot be interrupted."""


def answer(case: Case, wanted: int, seconds: float) -> Answer:
    clauses = CNF(from_string=nonokit.to_text(nonokit.parse(as_json(case)), "cnf")).clauses
    area, found, more = len(case.rows) * len(case.columns), list[str](), None
    with Solver(name="cadical195") as solver:
        # python-sat cannot take the empty clause of a clue that is too long for its line.
        solver.append_formula(clauses if all(clauses) else [[1], [-1]])
        started = process_time()
        while more is not False and len(found) < wanted and process_time() - started < seconds:
            solver.conf_budget(_CONFLICTS)
            if more := solver.solve_limited():
                true = set(solver.get_model())
                cells = [v if v in true else -v for v in range(1, area * case.colors + 1)]
                colors = {(v - 1) % area: (v - 1) // area + 1 for v in cells if v > 0}
                found.append("".join(DIGITS[colors.get(cell, 0)] for cell in range(area)))
                solver.add_clause([-v for v in cells])
        spent = process_time() - started
    verdicts = ("none", "unique") if more is False else ("unknown", "solved", "multiple")
    return Answer(verdicts[len(found)], spent, tuple(found))


if __name__ == "__main__":
    for line in sys.stdin:
        verdict, spent, solutions = answer(
            protocol.case(line), int(sys.argv[1]), float(sys.argv[2])
        )
        print(verdict, f"{spent:.6f}", *solutions)
