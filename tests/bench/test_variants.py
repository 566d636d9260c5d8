"""The benchmark of the variants."""

import nonokit
from bench.__main__ import main
from tests.support.puzzles import EASY
from tests.support.variants import triddler


def test_a_variant_gets_a_row_and_an_ordinary_puzzle_none(tmp_path, capsys):
    nonokit.write(
        [triddler(1, 1, 1, 1, 1).replace(title="Six"), EASY], path := tmp_path / "p.jsonl"
    )
    assert main(["variants", str(path), "--beside", str(path), "--repeat", "1"]) == 0
    (row,) = capsys.readouterr().out.strip().splitlines()[2:]
    assert row.startswith("| Six | triddler | 6 | ")
