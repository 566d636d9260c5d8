import pytest

import nonokit
from nonokit import library_puzzles
from tests.support.command import objects, run
from tests.support.times import time_of


def ids(done):
    return [line.split()[0] for line in done.stdout.splitlines()[1:]]


def test_it_lists_every_picture():
    done = run("library")
    assert (done.returncode, done.stderr) == (0, "")
    assert ids(done) == list(library_puzzles())
    time = time_of(library_puzzles()["cat-10"]).split()
    assert ["cat-10", "10x10", "hard", *time, "1", "Cat"] in map(
        str.split, done.stdout.splitlines()
    )


def test_filters():
    done = run("library", "--size", "10x10", "--grade", "Easy", "--no-color", "--mirrors")
    assert ids(done) == list(library_puzzles(size=10, grade="easy", color=False, mirrors=True))


def test_named_puzzles_come_once_each_in_the_order_given():
    done = run("library", "owl-15", "Cat-10-mirrored", "duck-10", "owl-15")
    assert ids(done) == ["owl-15", "cat-10-mirrored", "duck-10"]
    assert ids(run("library", "cat-10", "--mirrors")) == ["cat-10", "cat-10-mirrored"]


def test_json_describes_each_puzzle_and_can_be_solved():
    done = run("library", "--json", "--color", "--mirrors")
    listed, solved = objects(done), objects(run("solve", "--json", text=done.stdout))
    assert [fields["id"] for fields in listed] == list(library_puzzles(color=True, mirrors=True))
    for fields, result in zip(listed, solved, strict=True):
        assert result["solutions"] == [fields["goal"]]
        assert all(fields[name] == result[name] for name in ("title", "width", "height"))
        assert fields["mirror_of"] in (None, fields["id"].removesuffix("-mirrored"))
    last = library_puzzles(color=True, mirrors=True)[listed[-1]["id"]]
    assert listed[-1]["minutes"] == nonokit.grade(last).minutes


def test_a_variant_is_listed_when_it_is_asked_for_or_named_and_has_no_time():
    assert ids(run("library", "--variant", "Blots")) == list(library_puzzles(variant="blots"))
    listed = run("library", "fir-tree-6").stdout.splitlines()[1]
    assert listed.split() == ["fir-tree-6", "6x6", "easy", "-", "1", "Fir", "tree"]
    done = run("library", "magnet-7", "yacht-10", "--json")
    solved = objects(run("solve", "--json", text=done.stdout))
    for fields, result in zip(objects(done), solved, strict=True):
        assert (fields["minutes"], result["solutions"]) == (None, [fields["goal"]])


def test_exporting_to_standard_output():
    done = run("library", "cat-10", "--to", "non")
    assert nonokit.parse(done.stdout) == library_puzzles()["cat-10"]


def test_exporting_to_a_file(tmp_path):
    assert run("library", "-o", tmp_path / "all.json").returncode == 0
    assert list(nonokit.read_all(tmp_path / "all.json")) == list(library_puzzles().values())


def test_a_folder_gets_a_file_named_for_each_id(tmp_path):
    assert run("library", "--size", 5, "--to", "non", "-o", f"{tmp_path}/five/").returncode == 0
    written = {path.stem: nonokit.read(path) for path in (tmp_path / "five").iterdir()}
    assert written == library_puzzles(size=5)


def test_a_sheet_holds_the_chosen_pictures(tmp_path):
    run("library", "owl-15", "cat-10", "--sheet", "-o", tmp_path / "two.svg")
    sheet = (tmp_path / "two.svg").read_text(encoding="utf-8")
    assert [title in sheet for title in (">Owl<", ">Cat<", ">Duck<")] == [True, True, False]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["owl"], "no puzzle 'owl'; did you mean owl-15?"),
        (["pengiun-10"], "did you mean penguin-10?"),
        (["\x1b[31m"], r"no puzzle '\x1b[31m'; 'nonokit library' lists them"),
        (["--size", "7"], "no puzzle in the library fits"),
        (["--size", "big"], "'big'"),
        (["--grade", "search"], "invalid choice"),
        (["--json", "--to", "non"], "--to cannot be used with --json"),
        (["--json", "-o", "all/"], "use --to json"),
        (["cat-10", "dragon-25", "--to", "taai", "-o", "two.txt"], "dragon-25: taai holds only"),
        (["--variant", "any", "--to", "non", "-o", "all/"], "non cannot hold a puzzle with blots"),
        (["--sheet", "-o", "sheet.png"], "must end in .svg"),
        (["--to", "taai", "-o", "all/"], "taai cannot hold colour; add --no-color"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_written(
    arguments, message, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    done = run("library", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []
