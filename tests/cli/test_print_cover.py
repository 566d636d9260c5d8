"""A book and its cover are written both or neither."""

import errno
from argparse import ArgumentParser
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from nonokit import NonogramError
from nonokit.cli.commands import print as command
from nonokit.formats.files import saving
from tests.support.command import run
from tests.support.puzzles import EASY, as_json


@pytest.fixture
def printed(file, capsys):
    """Runs the command in this process, and returns its exit code, its messages and the files."""

    def run_here(*words, puzzles=None):
        command.add_arguments(parser := ArgumentParser())
        name = file(puzzles or as_json(EASY), "puzzles.jsonl")
        words = [str(name), "-o", "book.pdf", "--cover", "cover.pdf", *words]
        try:
            code, said = command.run(parser.parse_args(words)), ""
        except (NonogramError, OSError) as error:
            code, said = 2, str(error)
        files = {path.name: path.read_bytes()[:4] for path in Path().iterdir() if path.is_file()}
        del files["puzzles.jsonl"]
        return code, capsys.readouterr().err + said, files

    return run_here


@pytest.mark.slow
def test_both_are_written(file):
    file("earlier", "book.pdf")
    Image.new("RGB", (30, 20), "red").save("art.png")
    words = "-o book.pdf --trim 6x9in --stock cream --cover cover.pdf --cover-picture art.png"
    done = run("print", *words.split(), text=as_json(EASY))
    (cover,), pages = PdfReader("cover.pdf").pages, len(PdfReader("book.pdf").pages)
    assert cover.mediabox.width / 72 == pytest.approx(12.25 + 0.0025 * pages)
    assert (done.returncode, len(cover.images), "KDP wants 300" in done.stderr) == (0, 1, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "a cover is for a book"),
        (["-o", "sheet.svg"], "--cover is for a booklet"),
        (["--trim", "6x9in", "--cover", "./book.pdf"], "is the book itself"),
        (["--trim", "6x9in", "-o", "new.pdf", "--cover", "New.PDF"], "is the book itself"),
        (["--trim", "6x9in", "--cover", "-"], "end its name with .pdf"),
        (["--trim", "6x9in", "--cover", "no/cover.pdf"], "no/cover.pdf"),
        (["--trim", "6x9in", "-o", "no/book.pdf"], "no/book.pdf"),
        (["--trim", "6x9in", "--marks", "cover.pdf"], "cover.pdf is one of the inputs"),
        (["--trim", "6x9in", "--cover-picture", "book.pdf"], "book.pdf: this is not a picture"),
    ],
)
def test_a_refusal_comes_before_any_puzzle_and_loses_nothing(printed, file, words, message):
    file("kept", "book.pdf"), file("kept", "cover.pdf")
    code, said, files = printed(*words, puzzles="{}")
    assert (code, files) == (2, {"book.pdf": b"kept", "cover.pdf": b"kept"})
    assert message in said and "puzzles.jsonl" not in said


@pytest.mark.parametrize("earlier", ["book.pdf", "cover.pdf", None])
def test_a_run_with_a_bad_puzzle_writes_neither_if_one_is_there(printed, file, earlier):
    if earlier:
        file("kept", earlier)
    code, _, files = printed("--trim", "6x9in", puzzles=as_json(EASY) + "{}\n")
    assert code == 2
    assert files == ({earlier: b"kept"} if earlier else {"book.pdf": b"%PDF", "cover.pdf": b"%PDF"})


@pytest.mark.parametrize("name", ["book.pdf", "cover.pdf"])
@pytest.mark.parametrize("fault", ["the disk is full", "another program has it open"])
def test_if_one_cannot_be_saved_neither_is(printed, file, monkeypatch, name, fault):
    file("kept", "book.pdf"), file("kept", "cover.pdf")
    copy, replace = saving._copy_to_replace, Path.replace

    def fail_at(path, work, *arguments):
        if Path(path).name == name:
            raise OSError(errno.ENOSPC if work is copy else errno.EACCES, fault)
        return work(*arguments)

    if fault == "the disk is full":
        monkeypatch.setattr(saving, "_copy_to_replace", lambda *to: fail_at(to[0], copy, *to))
    else:
        monkeypatch.setattr(Path, "replace", lambda *move: fail_at(move[1], replace, *move))
    code, said, files = printed("--trim", "6x9in")
    assert (code, files) == (2, {"book.pdf": b"kept", "cover.pdf": b"kept"})
    assert name in said and fault in said
