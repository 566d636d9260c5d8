"""Files that are not Unicode, and files that are rewritten in place. No byte is ever lost."""

from pathlib import Path

import pytest

import nonokit
from tests.support.command import objects, run

CLUES = "width 3\nheight 2\n\nrows\n1,1\n3\n\ncolumns\n2\n1\n2\n"

pytestmark = pytest.mark.usefixtures("file")


def saved(title, encoding, name="cat.non"):
    (path := Path(name)).write_bytes(f'title "{title}"\n{CLUES}'.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_needs_no_word(encoding):
    done = run("convert", saved("Кошка", encoding), "--to", "json")
    assert (objects(done)[0]["title"], done.stderr) == ("Кошка", "")


@pytest.mark.parametrize(("title", "encoding"), [("Кошка", "cp1251"), ("猫と犬", "shift_jis")])
def test_a_code_page_is_named_and_never_guessed(title, encoding):
    path = saved(title, encoding)
    done = run("convert", path, "--to", "json")
    assert objects(done)[0]["title"].encode("cp1252") == title.encode(encoding)
    assert "Windows-1252" in done.stderr and "--encoding" in done.stderr
    done = run("convert", path, "--to", "json", "--encoding", encoding)
    assert (objects(done)[0]["title"], done.stderr) == (title, "")
    assert nonokit.read(path, encoding=encoding).title == title


@pytest.mark.parametrize("command", ["solve", "check", "hint", "explain", "diagnose"])
def test_every_command_takes_an_encoding(command):
    lines = ["Столбцы", "2", "1", "2", "Строки", "1 1", "3"]
    Path("cat.txt").write_bytes("\n".join(lines).encode("cp1251"))
    done = run(command, "cat.txt", "--encoding", "cp1251")
    assert done.returncode == 0 and "Windows-1252" not in done.stderr


def test_a_byte_that_means_nothing_is_an_error_at_its_line():
    Path("cat.non").write_bytes(f'{CLUES}title "'.encode() + b'\x81\x8d"\n')
    done = run("solve", "cat.non")
    assert done.returncode == 2
    assert all(words in done.stderr for words in ("line 12", "0x81", "--encoding"))


def test_a_wrong_name_for_an_encoding_is_refused():
    done = run("solve", saved("Cat", "ascii"), "--encoding", "klingon")
    assert done.returncode == 2 and "'klingon' is not a name for an encoding" in done.stderr


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("cat.non", f'title "Café"\n{CLUES}'.encode("cp1252")),
        ("cat.non", f'title "Café"\n{CLUES}====\n'.encode() + f'title "É"\n{CLUES}'.encode("l1")),
        ("cat.non", f"# v2\n{CLUES}".encode()),
        ("cat.non", f"{CLUES}difficulty 7\n".encode()),
        ("cat.json", b'{"id": 41, "rows": [[1, 1], [3]], "columns": [[2], [1], [2]]}'),
        ("cat.json", b'{"rows": [[1, 1], [3]], "columns": [[2], [1], [2]], "stars": [4, 5]}'),
        ("cat.txt", b"2\n1\n2\n\n1 1\n3\n"),
    ],
)
def test_a_rewrite_in_place_is_refused_after_a_guess_or_with_a_loss(name, data):
    Path(name).write_bytes(data)
    done = run("convert", name, "-o", name)
    assert done.returncode == 2 and name in done.stderr
    assert Path(name).read_bytes() == data


def test_a_rewrite_in_place_is_allowed_when_all_is_kept():
    path = saved("Кошка", "cp1251")
    assert run("convert", path, "-o", path, "--encoding", "cp1251").returncode == 0
    assert 'title "Кошка"' in path.read_text(encoding="utf-8")
