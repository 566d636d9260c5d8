"""Every public result gives the command's JSON fields, and has them as attributes."""

import csv
import json
import pickle

import pytest

import nonokit
from nonokit import PuzzleError, check
from nonokit.cli import main
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE, NEEDS_SEARCH, as_json, puzzle_of

MIRRORED = puzzle_of(["#.#", "###", "#.."])
COLLECTION = [EASY, NEEDS_SEARCH, AMBIGUOUS, IMPOSSIBLE, MIRRORED, puzzle_of(["ab"], "ab")]
TIMES = {"seconds", "engine_seconds"}


def untimed(fields):
    return {name: value for name, value in fields.items() if name not in TIMES}


def is_plain(value):
    """An enum or a tuple would pass through JSON, but not through YAML or a comparison."""
    if type(value) is dict:
        return all(map(is_plain, [*value, *value.values()]))
    if type(value) is list:
        return all(map(is_plain, value))
    return value is None or type(value) in (str, int, float, bool)


@pytest.fixture
def collection(tmp_path):
    path = tmp_path / "collection.jsonl"
    path.write_text("".join(map(as_json, COLLECTION)))
    return path


@pytest.fixture
def printed(capsys):
    def lines(*arguments):
        main(list(map(str, arguments)))
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return lines


@pytest.mark.parametrize("name", ["solve", "explain", "hint", "diagnose"])
def test_a_result_has_the_commands_fields(name, collection, printed):
    lines = printed(name, collection, "--json")
    for index, (puzzle, line) in enumerate(zip(COLLECTION, lines, strict=True)):
        result = getattr(nonokit, name)(puzzle)
        place = {"source": str(collection), "index": index}
        assert untimed(place | result.to_fields()) == untimed(line)
        assert is_plain(result.to_fields())
        assert pickle.loads(pickle.dumps(result)) == result


def test_a_puzzle_and_its_grading_have_the_commands_fields(collection, printed):
    assert [puzzle.to_fields() for puzzle in COLLECTION] == printed("convert", collection)
    explained = printed("explain", collection, "--json")
    for puzzle, line in zip(COLLECTION, explained, strict=True):
        fields = nonokit.grade(puzzle).to_fields()
        assert is_plain(fields)
        assert fields.items() <= line.items()
    generated = [puzzle.to_fields() for puzzle in nonokit.generate(5, count=2)]
    assert is_plain(generated)
    assert generated == printed("generate", "--size", 5, "--count", 2)


def test_a_made_puzzle_and_a_failure_have_the_commands_fields(tmp_path, printed):
    (path := tmp_path / "diagonal.txt").write_text("#..\n.#.\n.##\n")
    pictures = [str(path), str(tmp_path / "gone.txt")]
    fields = [made.to_fields() for made in nonokit.make_many(pictures, jobs=1)]
    assert is_plain(fields)
    assert fields == printed("make", *pictures, "--json", "-j", 1, "-o", f"{tmp_path}/made/")


def test_a_report_has_the_commands_fields(collection, printed):
    reports = list(check([collection, "gone.non"], jobs=1))
    fields = [report.to_fields() for report in reports]
    assert is_plain(fields)
    lines = printed("check", collection, "gone.non", "--json", "--jobs", 1)
    assert list(map(untimed, fields)) == list(map(untimed, lines))
    assert pickle.loads(pickle.dumps(reports[:-1])) == reports[:-1]
    (report,) = check(AMBIGUOUS, undecided=True)
    assert report.to_fields()["undecided"] == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_a_part_of_a_result_has_the_names_that_json_gives_it():
    *_, impossible, mirrored = check([NEEDS_SEARCH, EASY, IMPOSSIBLE, MIRRORED], jobs=1)
    duplicate = mirrored.duplicate
    assert (duplicate.source, duplicate.index, duplicate.how) == (None, 1, "mirrored")
    failed = impossible.result.failed_line
    assert impossible.to_fields()["failed_line"] == {"axis": failed.axis, "line": failed.line}


@pytest.mark.parametrize("form", ["fields", "jsonl", "csv"])
def test_a_check_goes_on_from_earlier_reports(form, collection, tmp_path):
    inputs = ["gone.non", collection]
    whole = [report.to_fields() for report in check(inputs, jobs=1)]
    earlier = whole
    if form != "fields":
        report = tmp_path / f"report.{form}"
        main(["check", *map(str, inputs), "-o", str(report), "--jobs", "1"])
        lines = report.read_text().splitlines()
        earlier = list(csv.DictReader(lines) if form == "csv" else map(json.loads, lines))
    rest = [report.to_fields() for report in check(inputs, jobs=1, resume=earlier[:3])]
    assert list(map(untimed, rest)) == list(map(untimed, whole[3:]))
    assert rest[2]["duplicate"]["index"] == 0


@pytest.mark.parametrize(
    ("puzzles", "options", "message"),
    [
        ([EASY, MIRRORED], {}, "report 2 does not hold: puzzle 2 has changed"),
        ([EASY], {}, "the inputs now end"),
        ([EASY, AMBIGUOUS], {"require": "unique"}, "checked with require=line, not unique"),
        ([EASY], {"resume": [{"index": 0}]}, "the fields of earlier reports"),
        ([EASY], {"resume": True}, "the fields of earlier reports"),
    ],
)
def test_a_check_does_not_go_on_from_reports_that_no_longer_hold(puzzles, options, message):
    earlier = [report.to_fields() for report in check([EASY, AMBIGUOUS], jobs=1)]
    with pytest.raises(PuzzleError, match=message):
        check(puzzles, **{"resume": earlier} | options)


def test_a_check_warns_of_what_it_assumed_in_reading(tmp_path):
    (path := tmp_path / "typed.txt").write_text("1 1\n3\n1\n\n2\n1\n3\n")
    of_check, of_read = [], []
    assert [report.passed for report in check(path, warn=of_check.append)] == [True]
    nonokit.read(path, warn=of_read.append)
    assert of_check == of_read != []
