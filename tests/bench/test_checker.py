import pytest

from bench.cases import Answer, from_picture
from bench.checker import disagreement, fault

DIAGONAL = from_picture("diagonal", "1001", 2)


def test_right_answers_pass() -> None:
    assert fault(DIAGONAL, Answer("multiple", 0, ("1001", "0110"))) is None
    assert fault(DIAGONAL, Answer("unknown", 0)) is None


@pytest.mark.parametrize("grid", ["1010", "1100", "100", "100100", "2002", "1?01"])
def test_a_grid_that_misses_its_clues_is_rejected(grid: str) -> None:
    assert fault(DIAGONAL, Answer("solved", 0, (grid,)))


def test_a_verdict_must_show_its_solutions() -> None:
    assert fault(DIAGONAL, Answer("multiple", 0, ("1001", "1001")))
    assert fault(DIAGONAL, Answer("unique", 0))
    assert fault(DIAGONAL, Answer("maybe", 0))


def test_only_contradictions_are_disagreements() -> None:
    unique = Answer("unique", 0, ("1001",))
    assert disagreement({"a": unique, "b": Answer("solved", 0, ("0110",))})
    assert disagreement({"a": unique, "b": Answer("none", 0)})
    assert not disagreement({"a": unique, "b": Answer("solved", 0, ("1001",))})
    assert not disagreement({"a": unique, "b": Answer("unknown", 0)})
