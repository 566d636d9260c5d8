from pathlib import Path
from runpy import run_path
from xml.etree import ElementTree

from nonokit.logic.lessons import lessons


def test_the_manual_shows_what_the_rules_do():
    script = Path(__file__).parents[2] / "docs/diagrams/generate.py"
    for path, content in run_path(str(script))["generated"]().items():
        assert path.read_text(encoding="utf-8") == content, f"run python {script}"


def test_each_diagram_is_labelled():
    for lesson in lessons():
        assert lesson.svgs
        assert all(ElementTree.fromstring(svg).get("aria-label") for svg in lesson.svgs)
