"""Makes files of words for tests, without the code that reads them."""

import json
import re
import tomllib
from pathlib import Path

import nonokit

ENGLISH = Path(nonokit.__file__).parent.joinpath("printing", "words.toml").read_text("utf-8")
TABLES = {name: table for name, table in tomllib.loads(ENGLISH).items() if isinstance(table, dict)}
KEYS = [f"{name}.{key}" for name, table in TABLES.items() for key in table]


def translated(path, translate):
    """Writes a file in which each text is `translate(key)`, followed by its placeholders."""
    lines = ["version = 2", 'language = "xx-YY"']
    for name, table in TABLES.items():
        lines.append(f"[{name}]")
        for key, text in table.items():
            parts = [translate(f"{name}.{key}"), *re.findall(r"\{\w+\}", text)]
            lines.append(f"{key} = {json.dumps(' '.join(parts), ensure_ascii=False)}")
    path.write_text("\n".join(lines), "utf-8")
    return path
