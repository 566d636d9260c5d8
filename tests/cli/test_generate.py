import json

import pytest

import nonokit
from tests.support.command import objects, run


def test_any_number_of_jobs_gives_the_library_s_puzzles_despite_duplicates():
    expected = list(nonokit.generate(3, count=40, seed=5))
    for jobs in 1, 2:
        done = run("generate", "--size", "3x3", "--count", 40, "--seed", 5, "--jobs", jobs)
        assert done.returncode == 0
        assert [nonokit.parse(line) for line in done.stdout.splitlines()] == expected


def test_python_writes_what_the_command_does(tmp_path):
    options = "--size 7x6 --count 3 --style random --density 0.4 --colors 2"
    done = run("generate", *options.split())
    puzzles = nonokit.generate((7, 6), count=3, style="random", density=0.4, colors=2)
    nonokit.write(puzzles, tmp_path / "made.jsonl")
    assert done.stdout == (tmp_path / "made.jsonl").read_text()
    assert {"id", "grade", "effort", "minutes"} < objects(done)[0].keys()


def test_the_grade_and_the_format_are_those_asked_for():
    done = run("generate", "--size", "12x8", "--grade", "Expert", "--to", "non")
    assert nonokit.grade(nonokit.parse(done.stdout, "non")).level == "expert"


@pytest.mark.parametrize("output", ["made.jsonl", "made/"])
def test_json_has_each_difficulty_and_reads_back(output, tmp_path):
    done = run("generate", "--size", 9, "--count", 6, "-o", f"{tmp_path}/{output}")
    assert (done.returncode, done.stderr) == (0, "")
    lines = [
        line for path in sorted(tmp_path.rglob("*.json*")) for line in path.read_text().splitlines()
    ]
    puzzles = list(nonokit.generate(9, count=6))
    assert [
        (each["grade"], each["effort"], each["minutes"]) for each in map(json.loads, lines)
    ] == [
        (grading.level, grading.effort, grading.minutes) for grading in map(nonokit.grade, puzzles)
    ]
    again = run("convert", tmp_path / output)
    assert (again.stdout, again.stderr) == ("".join(map(nonokit.to_text, puzzles)), "")


def test_a_level_s_id_goes_by_its_picture_in_any_series():
    runs = (run("generate", "--size", 3, "--count", 30, "--seed", seed) for seed in (1, 2))
    pairs = {(level["id"], str(level["goal"])) for done in runs for level in objects(done)}
    assert 30 <= len(pairs) == len(dict(pairs)) == len({goal for _, goal in pairs}) < 60


def test_a_shortfall_keeps_what_was_made(tmp_path):
    done = run("generate", "--size", "2x1", "--count", 5, "--margins", "-o", tmp_path / "few.json")
    assert (done.returncode, len(list(nonokit.read_all(tmp_path / "few.json")))) == (3, 2)
    assert "only 2 of 5" in done.stderr


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--size 60x60", 2, "from 1 to 50"),
        ("--density 45", 2, "--density must be a share"),
        ("--density 0.001", 3, "fills no cell"),
    ],
)
def test_a_malformed_order_and_an_impossible_one_exit_differently(options, status, message):
    done = run("generate", *options.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


@pytest.mark.parametrize(("jobs", "format"), [(1, "xml"), (2, "json")])
def test_colour_puzzles_are_the_library_s_and_read_back(jobs, format, tmp_path):
    path = tmp_path / f"made.{format}"
    done = run("generate", "--size", 8, "--count", 3, "--colors", 3, "--jobs", jobs, "-o", path)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(nonokit.read_all(path)) == list(nonokit.generate(8, count=3, colors=3))
