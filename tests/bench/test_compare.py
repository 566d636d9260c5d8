import json
import shlex
import sys
from pathlib import Path

import pytest

from bench.__main__ import main
from bench.cases import from_picture
from bench.protocol import question
from tests.bench.marks import measures_a_process

pytestmark = measures_a_process


def test_questions_follow_the_protocol() -> None:
    assert question(from_picture("", "101111", 3)) == "2 3 2 1 1 1 3 1 2 1 1 1 2"
    assert question(from_picture("", "12", 2, 2)) == "colors 2 1 2 2 1 1 1 2 1 1 1 1 1 2"


@pytest.mark.parametrize(
    ("line", "status"),
    [("unique 0.1 1111", 0), ("unique 0.1 1110", 1), ("none 0.1", 1), ("nonsense", 2)],
)
def test_the_exit_code_judges_a_peer(line: str, status: int) -> None:
    peer = shlex.join([sys.executable, "-c", f"print({line!r})"])
    assert main(["compare", "random:2:1:1", "--peer", f"canned={peer}"]) == status


def test_every_puzzle_is_saved(tmp_path: Path) -> None:
    path = tmp_path / "times.json"
    assert main(["compare", "color:6:0.5:3:2", "--forms", "--each", "--save", str(path)]) == 0
    [record] = json.loads(path.read_text())
    assert len(record["puzzles"]) == 8
