import shlex
import sys

from bench import protocol
from bench.__main__ import main
from bench.sets import load
from tests.bench.marks import measures_a_process


def test_a_question_reads_back():
    for case in load("color:6:0.4:3:2", 1) + load("mixed:3-9:0.2-0.6:4", 1):
        assert protocol.case(protocol.question(case)) == case._replace(name="")


@measures_a_process
def test_cadical_answers_every_puzzle_as_nonokit_does(capsys):
    peer = f"CaDiCaL={shlex.quote(sys.executable)} -m bench.cadical"
    assert main(["compare", "color:7:0.3:2:5", "dom:3-7", "--slips", "2", "--peer", peer]) == 0
    assert capsys.readouterr().out.count("20/20") == 2


def test_every_picture_of_three_by_three(capsys):
    assert main(["exhaustive", "--side", "3", "--jobs", "1"]) == 0
    assert [word for word in capsys.readouterr().out.split() if word.isdigit()][::2] == [
        "512",
        "384",
        "0",
    ]
