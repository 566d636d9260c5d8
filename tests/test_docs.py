"""The README and the manual: their examples run, and their links and lists are true."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nonokit
from tests.support.command import run
from tests.support.extras import HAS_SCANNER

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text_of(page))


def prose(page):
    """The page without its code blocks, in which `# ` starts no heading and `](` no link."""
    return re.sub(r"(?ms)^```.*?^```$", "", text_of(page))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]*)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


def options(text):
    return set(re.findall(r"--[a-z][a-z-]+", text)) - {"--help"}


def shell(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path}
    return subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, text=True)


@pytest.fixture
def folder(tmp_path):
    """Examples write files for the next one to read, so they run outside the checkout."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return tmp_path


@each_page
def test_python_examples(page, folder, monkeypatch):
    monkeypatch.chdir(folder)
    # A closing fence ends an example's output, as a blank line does.
    text = re.sub(r"(?m)^```$", "", text_of(page))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0
    for script in blocks(page, "python"):
        if not script.startswith(">>>"):
            exec(script, {})


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@each_page
def test_console_examples(page, folder):
    if page.name == "scanning.md" and not HAS_SCANNER:
        pytest.skip("the scan extra needs an older Python")
    for block in blocks(page, "console"):
        for example in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, expected = example.partition("\n")
            run = shell(command, folder)
            assert run.stdout == expected, run.stderr
            if not expected:
                # Only the exit code shows whether a command that prints nothing has worked.
                assert run.returncode == 0, run.stderr


@each_page
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_a_missing_page_or_heading_is_a_broken_link(tmp_path):
    (tmp_path / "other.md").write_text("## Exit codes\n\n```sh\n# comment\n```\n")
    good = ["other.md", "other.md#exit-codes", "#title"]
    bad = ["gone.md", "other.md#gone", "other.md#comment", "#exit-codes"]
    page = tmp_path / "page.md"
    page.write_text("# Title\n\n" + " ".join(f"[link]({link})" for link in good + bad))
    assert broken_links(page) == bad


def test_the_readme_lists_every_page():
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


def test_every_public_name_is_documented():
    manual = "".join(map(prose, MANUAL))
    assert set(nonokit.__all__) <= set(re.findall(r"`(?:nonokit\.)?(\w+)", manual))


def test_the_documented_options_are_the_real_ones():
    assert options(text_of("docs/command.md")) == options(run("solve", "--help").stdout)


def test_every_option_of_every_command_is_named():
    commands = re.findall(r"(?m)^    (\w+)  ", run("--help").stdout)
    assert "solve" in commands
    documented = options("".join(map(text_of, MANUAL)))
    for command in commands:
        # The usage paragraph has each option once, without its other spellings.
        usage = run(command, "--help").stdout.split("\n\n")[0]
        assert options(usage) - documented == set(), command


def test_every_json_field_is_documented():
    fields = json.loads(run("solve", "--json", "--count", ROOT / "examples/sailboat.non").stdout)
    assert set(fields) <= set(re.findall(r"`(\w+)`", text_of("docs/command.md")))


def test_the_readme_example_has_one_solution():
    example = blocks("README.md", "sh")[0].split()[-1]
    assert nonokit.solve(nonokit.read(ROOT / example)).verdict == "unique"
