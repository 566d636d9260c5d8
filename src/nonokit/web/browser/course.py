"""What only the course's page asks of nonokit."""

import json
from collections.abc import Mapping
from typing import Any

from nonokit.course.exercises import Exercise, exercise_in
from nonokit.course.judging import Answer, found, judge
from nonokit.course.positions import practice
from nonokit.course.syllabus import BY_NAME
from nonokit.drawing.figures import figure_svg
from nonokit.errors import PuzzleError
from nonokit.grid import Grid, with_marks
from nonokit.logic.steps import as_lists
from nonokit.puzzle import Puzzle
from nonokit.web.browser.replay import scene_fields, swatches


class CourseCalls:
    def practice(self, topic: str, number: int) -> dict[str, Any]:
        return exercise_fields(practice(BY_NAME[topic], number))

    def judge(self, topic: str, puzzle: Puzzle, marks: list[str]) -> dict[str, Any]:
        if not (exercise := exercise_in(BY_NAME[topic], puzzle)):
            raise PuzzleError(f"the easiest move in this position is not {topic}")
        return answer_fields(judge(exercise, Grid(marks)))


def exercise_fields(exercise: Exercise) -> dict[str, Any]:
    """It has the answer to each exact move, so that a right try need not wait for Python."""
    start = exercise.hint.marks
    right = {"".join(with_marks(start, move.cells)): found(move) for move in exercise.moves()}
    return {
        "puzzle": exercise.puzzle.to_fields(),
        "task": exercise.task,
        "lines": [line.to_fields() for line in exercise.lit],
        "scenes": [scene_fields(scene) for scene in exercise.scenes],
        "colors": swatches(exercise.puzzle),
        "answers": ready_answers(right),
    }


def ready_answers(answers: Mapping[str, Answer]) -> list[dict[str, Any]]:
    """Lists each answer once, with the `tries` that get it. A try is all the cells run together."""
    listed: dict[str, dict[str, Any]] = {}
    for cells, answer in answers.items():
        fields = answer_fields(answer)
        listed.setdefault(json.dumps(fields), fields | {"tries": []})["tries"].append(cells)
    return list(listed.values())


def answer_fields(answer: Answer) -> dict[str, Any]:
    scenes = [scene_fields(scene) for scene in answer.scenes]
    if answer.figure:
        scenes[0]["figure"] = figure_svg(answer.figure)
    return {"outcome": answer.outcome.value, "scenes": scenes, "doubted": as_lists(answer.doubted)}
