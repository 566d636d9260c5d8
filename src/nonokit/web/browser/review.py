"""What the play page asks of nonokit to review a game."""

import json
from functools import lru_cache
from time import perf_counter
from typing import Any

from nonokit.errors import PuzzleError
from nonokit.logic.steps import as_lists
from nonokit.puzzle import Puzzle
from nonokit.review.attempts import read_attempt
from nonokit.review.judging import Judge
from nonokit.review.report import Report, Stop
from nonokit.web.browser.replay import scene_fields, swatches

_BATCH_SECONDS = 0.25


class ReviewCalls:
    def review(
        self, puzzle: Puzzle, attempt: Any, skip_obvious: bool = True, stop: int | None = None
    ) -> dict[str, Any]:
        """Judges a batch of moves. Until all are judged, the answer has only the `progress`.

        After that it has the review or, for a `stop`, the scenes of that stop's reason. Asking for
        those goes the same way, since Python may have started again in the meantime.
        """
        judge = _judge_of(puzzle, json.dumps(attempt), skip_obvious)
        deadline = perf_counter() + _BATCH_SECONDS
        while not judge.is_done:
            judge.judge_next()
            if perf_counter() > deadline:
                return {"progress": judge.judged / len(judge.attempt.log)}
        report = _report_of(judge)
        if stop is not None:
            return _reason_fields(report.stops[stop])
        return {
            "stops": [_stop_fields(each) for each in report.stops],
            "counts": report.counts,
            "worst": report.worst and report.worst.number,
            "won": judge.solutions.is_won,
            "solution": report.solution and report.solution._asdict(),
            "colors": swatches(puzzle),
        }


@lru_cache(maxsize=1)
def _judge_of(puzzle: Puzzle, attempt: str, skip_obvious: bool) -> Judge:
    return Judge(puzzle, read_attempt(puzzle, json.loads(attempt)), skip_obvious)


_report_of = lru_cache(maxsize=1)(Report)


def _stop_fields(stop: Stop) -> dict[str, Any]:
    return {
        "kind": stop.kind,
        "label": stop.label,
        "text": stop.text,
        "ms": stop.ms,
        "places": [*stop.changes],
        "to": "".join(stop.changes.values()),
        "move": stop.move,
        "inTrial": stop.in_trial,
        "outlined": [*stop.outlined],
        "wrong": stop.are_wrong,
        "lines": [line.to_fields() for line in stop.lines],
        "topic": stop.topic,
        "hasReason": stop.reason is not None,
    }


def _reason_fields(stop: Stop) -> dict[str, Any]:
    if not stop.reason:
        raise PuzzleError("the reason for this move was not found in time")
    position, scenes, understood = stop.reason()
    return {
        "position": position,
        "scenes": [scene_fields(scene) for scene in scenes],
        "understood": as_lists(understood),
    }
