from tests.support.command import objects, run
from tests.support.puzzles import EASY, IMPOSSIBLE, as_json


def test_a_player_can_stop_at_any_stage():
    stages = run("hint", text=as_json(EASY)).stdout.splitlines()
    assert (len(stages), stages[0]) == (3, "Look at row 2.")
    assert run("hint", "--stage", 2, text=as_json(EASY)).stdout.splitlines() == stages[:2]


def test_json(file):
    def hint(marks):
        done = run("hint", "--json", "--marks", file(marks, "marks.txt"), text=as_json(EASY))
        assert done.returncode == 0
        return objects(done)[0]

    mistake, step = hint("?#?\n???\n???\n"), hint("#.#\n###\n..?\n")
    assert (mistake["kind"], mistake["cells"], "step" in mistake) == (
        "mistake",
        [[0, 1, "#"]],
        False,
    )
    assert (step["kind"], step["cells"]) == ("step", [[2, 2, "#"]])
    assert step["step"]["cells"] == step["cells"]
    assert hint("#.#\n###\n..#\n")["kind"] == "solved"


def test_bad_marks_are_named(file):
    for name, fault in (file("???\n??\n", "marks.txt"), "marks.txt, line 2"), ("lost", "lost"):
        done = run("hint", "--marks", name, text=as_json(EASY))
        assert (done.returncode, done.stdout) == (2, "")
        assert fault in done.stderr
    assert "cannot both" in run("hint", "--marks", "-", text=as_json(EASY)).stderr


def test_a_puzzle_without_a_solution():
    assert run("hint", text=as_json(IMPOSSIBLE)).returncode == 1


def test_obvious_crosses_are_skipped_only_when_asked(file):
    marks = "--marks", file("???\n###\n???\n", "marks.txt")
    [plain] = objects(run("hint", "--json", *marks, text=as_json(EASY)))
    [skipping] = objects(run("hint", "--json", "--skip-obvious", *marks, text=as_json(EASY)))
    assert (plain["cells"], "understood" in plain) == ([[0, 0, "#"], [0, 2, "#"]], False)
    assert skipping["understood"] == [[0, 1, "."], [2, 1, "."]]
    assert {value for *_, value in skipping["cells"]} == {"#"}
    assert "Obvious crosses" in skipping["text"]
