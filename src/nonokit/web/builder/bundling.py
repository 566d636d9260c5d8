"""Bundles the app's scripts and styles with esbuild."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nonokit.web.builder.cache import run_tool


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes]
    imports: dict[str, list[str]]
    """For each file, the others that must be loaded before it can run."""
    sources: list[str]
    """The paths of all that went into it."""


def bundle(
    esbuild: Path,
    source: Path,
    entries: Mapping[str, str],
    *options: str,
    constants: Mapping[str, object] | None = None,
) -> Bundle:
    """`entries` has the path within `source` for each output's name, which lacks its suffix."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, report = Path(scratch, "bundle"), Path(scratch, "report.json")
        command: list[str | Path] = [
            esbuild,
            *(f"{name}={path}" for name, path in entries.items()),
            *(f"--define:{name}={json.dumps(value)}" for name, value in (constants or {}).items()),
            "--bundle",
            "--format=esm",
            *options,
            "--charset=utf8",
            # The settings of a project in some folder above must not change the site.
            "--tsconfig-raw={}",
            f"--outdir={folder}",
            f"--metafile={report}",
        ]
        run_tool("the site's scripts could not be bundled", command, source)
        files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
        described = json.loads(report.read_bytes())
    imports = {
        Path(path).name: [
            Path(imported["path"]).name
            for imported in output["imports"]
            if imported["kind"] == "import-statement"
        ]
        for path, output in described["outputs"].items()
    }
    return Bundle(files, imports, sorted(described["inputs"]))
