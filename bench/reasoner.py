"""Explains puzzles and times hints, under any release's Python: it uses only what all of them have.

It reads a JSON object a line, with a `puzzle` and maybe `marks`, and answers each with one line.
"""

import json
import sys
from time import process_time
from typing import Any

import nonokit


def answer(puzzle: str, marks: list[str] | None = None) -> Any:
    """Returns the steps or, for marks, the seconds that a hint takes."""
    parsed = nonokit.parse(puzzle)
    if marks is None:
        return [step.to_fields() for step in nonokit.explain(parsed).steps]
    started = process_time()
    nonokit.hint(parsed, marks)
    return process_time() - started


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(answer(**json.loads(request))), flush=True)
