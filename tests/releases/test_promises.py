"""What was written against a release, or stored by it, must keep working.

Each release has a folder of data, which it wrote itself. Nothing in those folders may change.
"""

import inspect
import json
import shutil

import pytest

import nonokit
from tests.releases import surface
from tests.releases.surface import RELEASES
from tests.support.command import objects, run
from tests.support.extras import HAS_SCANNER


def frozen(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
READINGS = {
    release / "stored" / name: reading
    for release in RELEASES
    for name, reading in frozen(release, "readings.json").items()
}
SEEDS = {
    path.parent / "stored" / name: options
    for path in sorted(surface.HERE.glob("*/seeds.json"))
    for name, options in frozen(path.parent, path.name).items()
}


def file_id(path):
    return f"{path.parents[1].name}/{path.name}"


def promised(part):
    return {line for release in RELEASES for line in frozen(release, "surface.json")[part]}


def test_no_python_name_has_gone_or_changed():
    assert promised("python") - set(surface.python_surface()) == set()


def test_no_flag_has_gone():
    assert promised("flags") - set(surface.flags()) == set()


def test_no_json_field_or_exit_code_has_gone_or_changed():
    expected = {line for line in promised("json") if HAS_SCANNER or not line.startswith("scan")}
    assert expected - set(surface.json_fields(RELEASES[-1] / "stored")) == set()


def test_a_new_argument_has_a_default():
    lines = promised("python")
    for name in filter(str.isidentifier, lines):
        if inspect.isfunction(function := getattr(nonokit, name)):
            for parameter in inspect.signature(function).parameters.values():
                if parameter.default is parameter.empty:
                    old = [line for line in lines if line.startswith(f"{name}(")]
                    assert any(line.endswith(f"{parameter.name})") for line in old)


@pytest.mark.parametrize("path", READINGS, ids=file_id)
def test_a_stored_puzzle_opens_whole(path):
    assert repr(nonokit.read(path)) == READINGS[path]


def test_every_stored_puzzle_opens_through_the_command():
    # The command, unlike `read`, hands whatever it takes for a picture to the scanner.
    done = run("convert", *READINGS, "--to", "json")
    assert done.returncode == 0
    assert [repr(nonokit.parse(line)) for line in done.stdout.splitlines()] == [*READINGS.values()]


@each_release
@pytest.mark.parametrize("report", ["report.jsonl", "report.csv"])
def test_a_stored_report_is_resumed(release, report, tmp_path, monkeypatch):
    stored = release / "stored"
    monkeypatch.chdir(shutil.copytree(stored, tmp_path / "stored"))
    done = run("check", "collection.jsonl", "-o", report, "--resume")
    count = len((stored / "collection.jsonl").read_bytes().splitlines())
    assert f"Kept {count} earlier results." in done.stderr
    assert (tmp_path / "stored" / report).read_bytes() == (stored / report).read_bytes()


@each_release
def test_verdicts_grades_and_efforts_are_those_of_the_stored_report(release):
    lines = (release / "stored/report.jsonl").read_text(encoding="utf-8").splitlines()
    today = objects(run("check", release / "stored/collection.jsonl", "--json"))
    judged = {"verdict", "line_solvable", "grade", "effort", "sweeps", "first_sweep", "passed"}
    for old, new in zip(map(json.loads, lines), today, strict=True):
        names = judged & old.keys()
        assert {name: new[name] for name in names} == {name: old[name] for name in names}


@pytest.mark.parametrize("path", SEEDS, ids=file_id)
def test_a_seed_gives_the_same_puzzles_with_the_same_grades_and_efforts(path):
    stored = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    today = objects(run("generate", *SEEDS[path].split(), "--jobs", 1))
    for old, new in zip(stored, today, strict=True):
        assert {name: new[name] for name in old} == old


@pytest.mark.parametrize("grade", ["easy", "hard", "lookahead"])
def test_a_seed_gives_the_first_releases_puzzles_unless_their_border_was_empty(grade):
    stored = nonokit.read_all(RELEASES[0] / f"stored/seed-7-{grade}.jsonl")
    for old, new in zip(stored, nonokit.generate(8, count=3, grade=grade, seed=7), strict=True):
        assert (old == new) == all((old.rows[0], old.rows[-1], old.columns[0], old.columns[-1]))
