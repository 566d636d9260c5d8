import csv
from random import Random

import pytest

import nonokit
from bench.__main__ import main
from bench.playing import Player, hints_for
from tests.support.puzzles import EASY, NEEDS_SEARCH, puzzle_of

PICTURE = ["aab.c", ".abbc", "cc.ba", "a.cba", "bbc.."]
COLORED = puzzle_of(PICTURE, "abc")


def test_it_counts_every_hint_and_samples_each_group_alike(tmp_path, capsys):
    puzzles = {"easy": EASY, "hard": NEEDS_SEARCH, "colour": COLORED}
    for name, puzzle in puzzles.items():
        nonokit.write(puzzle, tmp_path / f"{name}.json")
    paths = [str(tmp_path / f"{name}.json") for name in puzzles]
    samples = []
    for folder in tmp_path / "one", tmp_path / "other":
        assert main(["hints", *paths, "--sample", "6", "--seed", "4", "-o", str(folder)]) == 0
        with (folder / "sample.csv").open(encoding="utf-8") as file:
            samples.append(list(csv.DictReader(file)))
        assert all("<svg" in (folder / row["page"]).read_text("utf-8") for row in samples[-1])
    assert samples[0] == samples[1] and len(samples[0]) == 6
    assert {"easy", "lookahead", "colour"} <= {row["group"] for row in samples[0]}
    hints = [h for p in puzzles.values() for h in hints_for(Player.CAREFUL, p, False, Random(0))]
    short = sum(len(hint.text.split()) <= 70 for hint in hints) / len(hints)
    assert f"| all | {len(hints)} | {short:.2%} |" in capsys.readouterr().out


def test_it_refuses_a_size_that_no_puzzle_has(capsys):
    assert main(["hints", "--largest", "1"]) == 2
    assert "no puzzle of that size" in capsys.readouterr().err


@pytest.mark.parametrize("player", Player)
def test_every_player_marks_only_the_picture(player):
    hints = list(hints_for(player, COLORED, True, Random(0)))
    assert len({hint.marks for hint in hints}) > 3
    assert all(PICTURE[r][c] == value for hint in hints for r, c, value in hint.cells)
