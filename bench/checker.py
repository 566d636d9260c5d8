"""Checks answers against the clues and against each other, with no help from nonokit."""

from collections.abc import Mapping

from bench.cases import DIGITS, Answer, Case, from_picture

SOLUTIONS_SHOWN = {"unique": 1, "multiple": 2, "none": 0, "solved": 1, "unknown": 0}


def fits(case: Case, solution: str) -> bool:
    width = len(case.columns)
    if len(solution) != width * len(case.rows) or not set(solution) <= set(DIGITS):
        return False
    return from_picture(case.name, solution, width, case.colors) == case


def fault(case: Case, answer: Answer) -> str | None:
    """Returns what is wrong with one answer taken alone, if anything."""
    if answer.verdict not in SOLUTIONS_SHOWN:
        return f"{answer.verdict!r} is not a verdict"
    if len(answer.solutions) != SOLUTIONS_SHOWN[answer.verdict]:
        return f"it says {answer.verdict}, but shows {len(answer.solutions)} solution(s)"
    if len(set(answer.solutions)) < len(answer.solutions):
        return "its two solutions are the same"
    if not all(fits(case, solution) for solution in answer.solutions):
        return "a solution does not meet the clues"
    return None


def disagreement(answers: Mapping[str, Answer]) -> str | None:
    """Whether one entrant's `none` or `unique` is refuted by the solutions that others found."""
    found = {solution for answer in answers.values() for solution in answer.solutions}
    verdicts = {answer.verdict for answer in answers.values()}
    if ("none" in verdicts and found) or ("unique" in verdicts and len(found) > 1):
        said = ", ".join(f"{name} says {answer.verdict}" for name, answer in answers.items())
        return f"{said}, with {len(found)} different solution(s) between them"
    return None


def answered(answer: Answer, first: bool) -> bool:
    """Whether the question was settled. One solution is enough only if that is all it asked."""
    return answer.verdict in ("unique", "multiple", "none") or (
        first and answer.verdict == "solved"
    )
