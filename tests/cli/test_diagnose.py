from tests.support.command import objects, run, shown
from tests.support.puzzles import EASY, as_json, hopeless

WRONG = '{"rows": [[1, 1], [4], [1]], "columns": [[2], [1], [3]]}\n'


def test_it_asks_its_question():
    done = run("diagnose", text=WRONG)
    assert (done.returncode, done.stderr) == (1, "")
    assert "\n1. Row 2 reads 4. Did you mean 3? (a number off by one" in done.stdout


def test_json_has_an_object_for_each_puzzle(file):
    done = run("diagnose", "--json", file(WRONG + '{"rows": 1}\n' + as_json(EASY), "a.jsonl"))
    wrong, unread, right = objects(done)
    wanted = {"axis": "row", "line": 1, "clue": [3], "verdict": "unique", "action": "replace"}
    assert wrong["verdict"] == "none"
    assert wanted.items() <= wrong["fixes"][0].items()
    assert set(unread) == {"source", "index", "error"}
    assert (right["index"], right["verdict"], right["fixes"]) == (2, "unique", [])
    assert done.returncode == 2


def test_exit_codes():
    assert run("diagnose", text=as_json(EASY)).returncode == 0
    assert run("diagnose", "--budget", 10, text=as_json(hopeless())).returncode == 3
    refused = run("diagnose", "--top", 0, text=WRONG)
    assert (refused.returncode, refused.stderr) == (2, "nonokit: --top must be 1 or more, not 0\n")


def test_a_terminal_shows_the_mended_picture(file):
    assert "3 │██████│" in shown("diagnose", file(WRONG), NO_COLOR="1")
