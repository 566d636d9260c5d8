"""What was written against the first release, or stored by it, must keep working.

Nothing in `surface.json` or `stored/` may change. Links and saved games are pinned in tests/web.
"""

import inspect
import json
import shutil

import pytest

import nonokit
from tests.first_release.surface import PARTS, STORED
from tests.support.command import run

SURFACE = json.loads(STORED.with_name("surface.json").read_text(encoding="utf-8"))
READINGS = json.loads(STORED.with_name("readings.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("part", PARTS)
def test_nothing_public_has_gone_or_changed(part):
    assert set(SURFACE[part]) - set(PARTS[part]()) == set()


def test_a_new_argument_has_a_default():
    for name in filter(str.isidentifier, SURFACE["python"]):
        if inspect.isfunction(function := getattr(nonokit, name)):
            for parameter in inspect.signature(function).parameters.values():
                if parameter.default is parameter.empty:
                    old = [line for line in SURFACE["python"] if line.startswith(f"{name}(")]
                    assert any(line.endswith(f"{parameter.name})") for line in old)


@pytest.mark.parametrize("name", READINGS)
def test_a_stored_puzzle_opens_whole(name):
    assert repr(nonokit.read(STORED / name)) == READINGS[name]


def test_every_stored_puzzle_opens_through_the_command():
    # The command, unlike `read`, hands whatever it takes for a picture to the scanner.
    done = run("convert", *(STORED / name for name in READINGS), "--to", "json")
    assert done.returncode == 0
    assert [repr(nonokit.parse(line)) for line in done.stdout.splitlines()] == [*READINGS.values()]


@pytest.mark.parametrize("report", ["report.jsonl", "report.csv"])
def test_a_stored_report_is_resumed(report, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))
    done = run("check", "collection.jsonl", "-o", report, "--resume")
    assert "Kept 9 earlier results." in done.stderr
    assert (tmp_path / "stored" / report).read_bytes() == (STORED / report).read_bytes()


@pytest.mark.parametrize("grade", ["easy", "hard", "lookahead"])
def test_a_seed_gives_the_same_puzzles(grade):
    stored = list(nonokit.read_all(STORED / f"seed-7-{grade}.jsonl"))
    assert list(nonokit.generate(8, count=3, grade=grade, seed=7, margins=True)) == stored
    for old, new in zip(stored, nonokit.generate(8, count=3, grade=grade, seed=7), strict=True):
        assert (old == new) == all((old.rows[0], old.rows[-1], old.columns[0], old.columns[-1]))
