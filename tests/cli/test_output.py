"""No command loses a file."""

import os
from pathlib import Path

import pytest
from PIL import Image

from nonokit import NonogramError, read, read_all, to_text, write
from nonokit.cli import main
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE, as_json, puzzle_of
from tests.support.windows import symbolic_link

NON = to_text(EASY, "non")


@pytest.fixture
def run(file, capsys):
    """Runs a command here, and returns its exit code and its messages."""
    file(NON, "a.non")
    file(to_text(IMPOSSIBLE, "text"), "typo.txt")
    file("hello", "broken.non")

    def run_here(command):
        return main(command.split()), capsys.readouterr().err

    return run_here


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "solve typo.txt -o typo.txt",
        "solve a.non --json -o ./a.non",
        "solve a.non --to grid -o inner/../a.non",
        "solve a.non --to taai -o soft",
        "solve soft -o hard",
        "solve . --json -o typo.txt",
        "solve --rows rows.txt --columns 2/1/3 -o rows.txt",
        "explain a.non -o a.non",
        "check a.non -o hard",
        "check sourced.json -o sourced.json",
        "print a.non --to svg -o a.non",
        "print a.non --marks marks.svg -o marks.svg",
        "convert titled.non --to nin -o titled.non",
        "convert noted.non -o noted.non",
        "convert black.xml -o black.xml",
        "make cat.png -o cat.png",
        "make cat.png --to json -o cat.png",
        "make loose.json -o loose.json",
    ],
)
def test_an_input_is_not_replaced_under_any_name(run, file, command):
    Path("inner").mkdir()
    if "soft" in command:
        symbolic_link("soft", "a.non")
    os.link("a.non", "hard")
    file("1 1\n3\n1", "rows.txt")
    file("???\n???\n???", "marks.svg")
    file('{"source": "a book", "rows": [[1]], "columns": [[1]]}', "sourced.json")
    file(f'title "Four"\n{NON}', "titled.non")
    file(f"# from my aunt\n{NON}", "noted.non")
    file(to_text(AMBIGUOUS), "loose.json")
    image = "<solution><image>|.X|</image></solution>"
    file(f'<puzzleset><puzzle backgroundcolor="black">{image}</puzzle></puzzleset>', "black.xml")
    Image.radial_gradient("L").save("cat.png")
    before = files()
    status, said = run(command)
    assert (status, files()) == (2, before)
    assert "is one of the inputs" in said


@pytest.mark.parametrize("command", ["solve a.non", "solve a.non --json", "check a.non"])
@pytest.mark.parametrize("name", ["new.pdf", "new.SVG", "new.xlsx"])
def test_text_is_not_written_under_the_name_of_a_picture_or_a_document(run, command, name):
    status, said = run(f"{command} -o {name}")
    assert (status, "these results are text" in said, Path(name).exists()) == (2, True, False)


def test_standard_input_may_be_the_file(run):
    from subprocess import run as run_process

    from tests.support.command import COMMAND

    with Path("a.non").open() as puzzle:
        done = run_process([*COMMAND, "explain", "-o", "a.non"], stdin=puzzle, capture_output=True)
    assert (done.returncode, Path("a.non").read_text()) == (2, NON)


def test_a_puzzle_is_rewritten_in_place_when_nothing_of_it_is_lost(run):
    assert run("solve a.non -o a.non")[0] == 0
    assert read("a.non") == EASY.replace(goal=["#.#", "###", "..#"])


@pytest.mark.parametrize(
    "command",
    [
        *(
            f"{command} {inputs} -o old"
            for command in ("solve", "solve --json", "solve --to non", "check", "check --csv")
            for inputs in ("nosuch.non", "broken.non")
        ),
        "solve typo.txt -o old",
        "check a.non nosuch.non -o old",
        "explain nosuch.non --json -o old",
        "explain a.non broken.non -o old",
        "convert a.non broken.non --to non -o old",
        "print a.non broken.non --to svg -o old",
        "make nosuch.png --to non -o old",
    ],
)
def test_a_run_that_fails_leaves_an_earlier_output(run, file, command):
    file("an hour's work", "old")
    before = files()
    assert run(command)[0] in (1, 2)
    assert files() == before


def test_solutions_that_may_not_replace_an_earlier_output_are_saved_beside_it(run, file):
    file("earlier", "old.txt")
    status, said = run("solve a.non broken.non -o old.txt")
    assert (status, Path("old.txt").read_text()) == (2, "earlier")
    assert "old-2.txt" in said and Path("old-2.txt").read_text().startswith("X X\n")


def test_an_unreadable_puzzle_among_others_is_one_of_a_checks_findings(run, file):
    file("earlier", "report.csv")
    assert run("check broken.non a.non -o report.csv")[0] == 2
    assert [line.split(",")[0] for line in Path("report.csv").read_text().splitlines()] == [
        "source",
        "broken.non",
        "a.non",
    ]


def test_a_second_run_adds_to_a_folder_and_a_repeat_changes_nothing(run):
    run("generate --size 6 --count 2 -o g/")
    first = list(read_all("g"))
    assert "0003.json" in run("generate --size 6 --count 2 --seed 1 -o g/")[1]
    both = files()
    assert list(read_all("g"))[:2] == first and len(set(read_all("g"))) == 4
    run("generate --size 6 --count 2 --seed 1 -o g/")
    assert files() == both


def test_converting_a_folder_into_itself_keeps_every_puzzle(run, file):
    file(as_json(AMBIGUOUS), "set/cat.json")
    file(NON, "set/cat.non")
    assert run("convert set --to non -o set/")[0] == 0
    assert (Path("set/cat.non").read_text(), read("set/cat-2.non")) == (NON, AMBIGUOUS)


def test_a_file_in_a_folder_is_replaced_by_more_of_the_same_puzzle_and_never_by_less(run):
    for command in "convert", "solve":
        run(f"{command} a.non --to non -o out/")
    assert [puzzle.goal is not None for puzzle in read_all("out")] == [True]
    run("convert a.non --to non -o out/")
    assert read("out/a.non").goal


@pytest.mark.parametrize(
    "command", ["solve", "check", "explain", "convert --to non", "print --to svg"]
)
def test_a_read_only_file_is_not_replaced(run, file, command):
    Path(file("keep", "old")).chmod(0o444)
    status, said = run(f"{command} a.non -o old")
    assert (status, Path("old").read_text()) == (2, "keep")
    assert "read-only" in said


def test_write_follows_the_same_rules(tmp_path):
    others = [AMBIGUOUS, puzzle_of(["r"], "r")]
    write(EASY, f"{tmp_path}/")
    write(others, f"{tmp_path}/")
    assert list(read_all(tmp_path)) == [EASY, *others]
    (tmp_path / "0001.json").chmod(0o444)
    with pytest.raises(NonogramError, match="read-only"):
        write(AMBIGUOUS, tmp_path / "0001.json")
    assert read(tmp_path / "0001.json") == EASY
