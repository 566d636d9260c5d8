from bench.__main__ import main


def test_only_hard_puzzles_are_timed(capsys):
    assert main(["race", "dom:2-3", "dom:8-9", "--work", "3000"]) == 0
    output = capsys.readouterr().out
    assert "dom:8-9" in output
    assert "dom:2-3" not in output


def test_a_set_with_no_hard_puzzle_is_refused(capsys):
    assert main(["race", "dom:2"]) == 2
    assert "--work" in capsys.readouterr().err
