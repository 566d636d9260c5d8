from tests.support.command import objects, run, shown
from tests.support.puzzles import EASY, as_json, hopeless

WRONG = '{"rows": [[1, 1], [4], [1]], "columns": [[2], [1], [3]]}\n'
TWICE_WRONG = '{"rows": [[1, 1], [4], [1]], "columns": [[5], [1], [3]]}\n'


def test_it_asks_its_question():
    done = run("diagnose", text=WRONG)
    assert (done.returncode, done.stderr) == (1, "")
    assert "\n1. Row 2 reads 4. Did you mean 3? (a number off by one" in done.stdout
    assert done.stdout.endswith("against your paper before you trust it.\n")
    assert "paper" not in run("diagnose", text=as_json(EASY)).stdout


def test_it_lists_pairs(file):
    done = run("diagnose", "--top", 1, text=TWICE_WRONG)
    assert (done.returncode, done.stderr) == (1, "")
    assert "Pair 1, which gives one solution:\n- Row 2 reads 4. Did you mean 3?" in done.stdout
    assert "\n- Column 1 reads 5. Did you mean 2?" in done.stdout
    assert "Pair 2" not in done.stdout
    (found,) = objects(run("diagnose", "--json", "--top", 1, text=TWICE_WRONG))
    assert [[fix["clue"] for fix in pair] for pair in found["pairs"]] == [[[3], [2]]]
    screen = shown("diagnose", file(TWICE_WRONG), NO_COLOR="1")
    assert "With the first pair:" in screen and "3 │██████│" in screen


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


def test_each_variant_is_refused_by_name_and_the_batch_goes_on(file):
    variants = [
        '{"rows": [[["?", "#"]]], "columns": [[1]]}',
        '{"goal": ["◢◣", "◥◤"]}',
        '{"topleft": [[1]], "topright": [[1]], "bottom": [[1]]}',
    ]
    path = file("\n".join([*variants, WRONG]), "a.jsonl")
    *refused, wrong = objects(done := run("diagnose", "--json", path))
    names = ["a puzzle with blots", "a puzzle with glued triangles", "a triddler"]
    for fields, name in zip(refused, names, strict=True):
        assert fields["error"].endswith(f"typo finding does not apply to {name}")
        assert fields["error"] in done.stderr
    assert (done.returncode, wrong["fixes"][0]["clue"]) == (2, [3])
