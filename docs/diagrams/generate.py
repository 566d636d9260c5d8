"""Rewrites the diagrams here, and the part of techniques.md that shows them, from the real rules.

Run it with `python docs/diagrams/generate.py`.
"""

from pathlib import Path
from textwrap import fill

from nonokit.drawing.diagrams import key
from nonokit.drawing.layout import side_by_side
from nonokit.drawing.svg import to_svg
from nonokit.logic.lessons import lessons

HERE = Path(__file__).parent
MARKER = "<!-- diagrams/generate.py writes everything below this line. -->\n"
WIDTH = 700


def generated() -> dict[Path, str]:
    page = HERE.parent / "techniques.md"
    text = page.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER
    diagrams = {HERE / "key.svg": key()}
    for lesson in lessons():
        drawings = [picture.drawing for part in lesson.example for picture in part.pictures]
        svg = to_svg(side_by_side(drawings, WIDTH).scaled(1.2), lesson.caption)
        diagrams[HERE / f"{lesson.anchor}.svg"] = svg
        description = fill(f"{lesson.description} The example is `{lesson.level}`.", 100)
        text += (
            f"\n### {lesson.name.capitalize()}\n\n{description}\n\n"
            f"![{lesson.name.capitalize()}](diagrams/{lesson.anchor}.svg)\n"
        )
    return {page: text} | diagrams


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, encoding="utf-8")
