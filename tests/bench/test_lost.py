from random import Random

from PIL import Image

from bench.__main__ import main

HEADINGS = "picture,size,colors,recognisable\n"


def bench(folder, labels):
    (folder / "labels.csv").write_text(HEADINGS + labels)
    return main(["lost", str(folder), str(folder / "labels.csv")])


def test_it_counts_the_warnings_in_each_folder(tmp_path, capsys):
    (tmp_path / "busy").mkdir()
    lace = Image.frombytes("L", (40, 40), Random(1).randbytes(1600)).resize((200, 200))
    lace.save(tmp_path / "busy/lace.png")
    (tmp_path / "block.txt").write_text("##\n##\n")
    assert bench(tmp_path, "busy/lace.png,8,,no\nblock.txt,,,yes\nblock.txt,,,no\n") == 0
    assert "| busy | 1 of 1 | 0 of 0 |\n| All | 1 of 2 | 0 of 1 |" in capsys.readouterr().out


def test_a_bad_label_is_refused_with_its_line(tmp_path, capsys):
    assert bench(tmp_path, "block.txt,,,maybe\n") == 2
    assert "labels.csv, line 2: expected" in capsys.readouterr().err
