import pytest

from bench.__main__ import main
from bench.commands.release import differences
from bench.errors import BenchError
from bench.processes import nonokit_command
from tests.bench.marks import measures_a_process


def test_only_the_other_releases_untimed_fields_are_compared():
    ours = '{"verdict": "unique", "seconds": 1, "new": 1}\n{"verdict": "none", "work": 2}'
    theirs = '{"verdict": "unique", "seconds": 2}\n{"verdict": "unique", "work": 3}'
    assert differences(ours, theirs) == {"verdict": 1, "work": 1}
    with pytest.raises(BenchError, match="same number"):
        differences(ours, "{}")


@measures_a_process
def test_a_release_agrees_with_itself(capsys):
    words = ["--", "check", "--json", "examples/verdicts.jsonl"]
    assert main(["release", nonokit_command()[0], "--repeat", "1", *words]) == 0
    assert "timings aside: none." in capsys.readouterr().out
