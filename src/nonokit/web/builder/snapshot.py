"""Python for the browser: the package as a zip file, and a snapshot of Pyodide with it imported."""

import gzip
import io
import json
import zipfile
from importlib.metadata import files as installed_files
from pathlib import Path
from typing import Any

from nonokit.web.builder.cache import Say, cached, digest, node_program, run_tool
from nonokit.web.builder.downloads import PYODIDE
from nonokit.web.builder.toolchain import PACKAGE

_SCRIPT = Path(__file__).with_name("make-snapshot.mjs")
_SHARED_SCRIPT = PACKAGE / "web/app/js/pyodide/memory.mjs"
# The browser has no use for other front ends, for native code, or for the site's own files.
_NOT_IN_BROWSER = ("cli/", "core/", "web/app/", "web/builder/", "scanning/models/")
# Reading a file needs these. They are plain Python, once their optional native code is left out.
DEPENDENCIES = ("charset-normalizer", "olefile")


def package_zip() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in (_package_files() | _dependency_files()).items():
            # A bare ZipInfo has a fixed date, so the same source gives the same site.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def snapshot(package: bytes, pyodide: dict[str, bytes], say: Say) -> bytes:
    """Pyodide's memory, gzipped. It is made again only when the package has changed."""

    def make(scratch: Path) -> None:
        node = node_program("node", "starts the page's Python")
        say("Taking a snapshot of the page's Python (ten seconds, once)...")
        for name, data in (pyodide | {"nonokit.zip": package}).items():
            (scratch / name).write_bytes(data)
        command = [node, str(_SCRIPT), str(scratch), json.dumps(empty_lock(pyodide))]
        run_tool("the page's Python did not start", [*command, "nonokit.zip", "memory"], scratch)
        (scratch / "snapshot.bin").write_bytes(_gzipped((scratch / "memory").read_bytes()))

    scripts = {path.name: path.read_bytes() for path in (_SCRIPT, _SHARED_SCRIPT)}
    key = f"snapshot-{PYODIDE.version}-{digest(scripts | {'nonokit.zip': package})}"
    return cached(key, ["snapshot.bin"], make)[0].read_bytes()


def interpreter(pyodide: dict[str, bytes]) -> bytes:
    """Pyodide's WebAssembly, gzipped."""

    def make(scratch: Path) -> None:
        (scratch / "interpreter.bin").write_bytes(_gzipped(pyodide["pyodide.asm.wasm"]))

    return cached(f"pyodide-{PYODIDE.sha256[:12]}", ["interpreter.bin"], make)[0].read_bytes()


def empty_lock(pyodide: dict[str, bytes]) -> dict[str, Any]:
    """Pyodide will not start without a list of its packages, but the site loads none of them."""
    lock = json.loads(pyodide["pyodide-lock.json"])
    return {"info": lock["info"], "packages": {}}


def _gzipped(data: bytes) -> bytes:
    # The highest level takes several times as long, and saves less than one byte in a hundred.
    return gzip.compress(data, compresslevel=6, mtime=0)


def _package_files() -> dict[str, bytes]:
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        is_built = "__pycache__" in name or path.name.startswith((".", "libnonokit"))
        if path.is_file() and not is_built and not name.startswith(_NOT_IN_BROWSER):
            files[f"nonokit/{name}"] = path.read_bytes()
    return files


def _dependency_files() -> dict[str, bytes]:
    """Their source, and the licences that must go with it."""
    return {
        path.as_posix(): path.read_binary()
        for dependency in DEPENDENCIES
        for path in sorted(installed_files(dependency) or ())
        if path.suffix == ".py" or path.name.startswith("LICENSE")
    }
