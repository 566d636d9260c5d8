"""Assembles the static site."""

import hashlib
import io
import json
import shutil
import zipfile
from importlib.metadata import files as installed_files
from pathlib import Path
from string import Template

from nonokit import __version__
from nonokit.drawing.diagrams import key
from nonokit.formats.files.saving import whole_file
from nonokit.web.builder import content
from nonokit.web.builder.modules import graph, joined
from nonokit.web.builder.toolchain import (
    PACKAGE,
    PYODIDE,
    Say,
    SiteError,
    core_module,
    pyodide_files,
    scanner_files,
    workbook_reader,
)

_HERE = Path(__file__).parents[1]
_MARK = "nonokit.zip"  # which shows that a folder holds a site
_APP = "app/BUILD"  # in the pages, until they have helped to name their folder
_PAGES = {"index": "Solve", "play": "Play", "make": "Make", "techniques": "Techniques"}
# What the browser has no use for: other front ends, native code, and the site's own files.
_NOT_IN_BROWSER = ("cli", "core", "web/app", "web/builder", "scanning/models")
# What reading a file needs. Both are plain Python, once their optional native code is left out.
_DEPENDENCIES = ("charset-normalizer", "olefile")
_MODULE = {
    "name": "nonokit",
    "version": __version__,
    "description": "A fast nonogram solver for Node and browsers",
    "license": "MIT",
    "type": "module",
    "exports": {".": {"types": "./nonokit.d.mts", "default": "./nonokit.mjs"}},
    "files": ["nonokit.mjs", "nonokit.d.mts", "nonokit.wasm"],
    "engines": {"node": ">=18"},
}


def build_site(folder: Path, say: Say = lambda message: None) -> None:
    """Writes the site into a folder. It replaces an earlier site, and no other file."""
    if folder.exists() and not folder.is_dir():
        raise SiteError(f"{folder} is a file, and the site needs a folder")
    files = _site_files(say)
    if not (any(folder.glob(f"app/*/{_MARK}")) or (folder / _MARK).exists()):
        for name in files:
            if (folder / name).exists():
                raise SiteError(f"{folder / name} is in the way, so choose another folder")
    # The mark goes first, so that a broken-off build can be redone. Visitors meanwhile find
    # nothing that names a file before it is there.
    for name in sorted(files, key=lambda name: not name.endswith(_MARK)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with whole_file(folder / name) as file:
            file.write(files[name])
    # The build before this one stays, for pages that are still open or in a browser's cache.
    for mark in f"app/*/{_MARK}", "scanner/*/finder.onnx":
        earlier = [
            path for path in folder.glob(mark) if path.relative_to(folder).as_posix() not in files
        ]
        for path in sorted(earlier, key=lambda path: path.stat().st_mtime)[:-1]:
            shutil.rmtree(path.parent)


def _site_files(say: Say) -> dict[str, bytes]:
    """A new build has a new folder, so that no cache can give a page the scripts of another."""
    files = {f"pyodide/{PYODIDE}/{path.name}": path.read_bytes() for path in pyodide_files(say)}
    parts = _files_in(_HERE / "app") | {_MARK: _package_zip()}
    parts = {name: data for name, data in parts.items() if not name.startswith("pages/")}
    parts["engine/nonokit.wasm"] = core_module(say).read_bytes()
    parts["library.json"] = json.dumps(content.library(), separators=(",", ":")).encode()
    parts["js/python-worker.js"] = parts["js/python-worker.js"].replace(
        b"PYODIDE_VERSION", PYODIDE.encode()
    )
    try:
        parts["workbooks.zip"] = workbook_reader(say).read_bytes()
    except SiteError as error:  # as in an environment without pip
        say(f"The page will not open .xlsx or .ods files, as {error}.")
    try:
        weight = {path.name: path.read_bytes() for path in scanner_files(say)}
    except SiteError as error:
        weight = {}
        say(f"The page will not scan pictures, as {error}.")
    scanner = _digest(weight)
    parts["js/scan/downloads.js"] = parts["js/scan/downloads.js"].replace(
        b"SCANNER_VERSION", scanner.encode()
    )
    pages = {f"{name}.html": _page(name) for name in _PAGES}
    app = f"app/{_digest(parts | {name: page.encode() for name, page in pages.items()})}"

    service_worker = parts.pop("offline.js")
    files |= {f"{app}/{name}": data for name, data in parts.items()}
    files |= {
        "nonokit.mjs": joined("engine/nonokit.mjs").encode(),
        "nonokit.d.mts": parts["engine/nonokit.d.mts"],
        "nonokit.wasm": parts["engine/nonokit.wasm"],
        "package.json": json.dumps(_MODULE, indent=2).encode() + b"\n",
        "library.json": parts["library.json"],
    }
    files |= {name: page.replace(_APP, app).encode() for name, page in pages.items()}
    kept = sorted(name for name in files if not name.endswith((".d.mts", "package.json")))
    site = json.dumps({"app": app, "files": kept}).encode()
    files |= {f"scanner/{scanner}/{name}": data for name, data in weight.items()}
    return files | {"offline.js": service_worker.replace(b'{ app: "", files: [""] }', site)}


def _digest(files: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(name.encode() + data)
    return digest.hexdigest()[:12]


def _files_in(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def _page(name: str) -> str:
    def template(name: str) -> Template:
        return Template((_HERE / "app/pages" / f"{name}.html").read_text(encoding="utf-8"))

    links = "".join(
        f'<a href="{page}.html"{" aria-current=page" * (page == name)}>{title}</a>'
        for page, title in _PAGES.items()
    )
    body = template(name).substitute(
        app=_APP,
        rules=content.rules(),
        rule_links=content.rule_links(),
        key=key(),
        formats=content.format_options(),
        replay=template("replay").template,
        scan=template("scan").template,
        saver=template("saver").substitute(formats=content.format_options()),
    )
    title = _PAGES[name]
    return template("layout").substitute(
        app=_APP,
        title=title,
        page=title.lower(),
        scripts=_scripts(f"js/{title.lower()}/main.js"),
        links=links,
        body=body,
        version=__version__,
    )


def _scripts(main: str) -> str:
    """A page asks for all its modules at once, and not import by import."""
    if not (_HERE / "app" / main).exists():
        return ""
    tags = [f'<link rel="modulepreload" href="{_APP}/{path}" />' for path in graph(main)]
    tags.append(f'<link rel="preload" as="fetch" crossorigin href="{_APP}/engine/nonokit.wasm" />')
    return "\n    ".join([*tags, f'<script type="module" src="{_APP}/{main}"></script>'])


def _package_zip() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in (_package_files() | _dependency_files()).items():
            # A bare ZipInfo has a fixed date, so the same source gives the same site.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _package_files() -> dict[str, bytes]:
    unused = tuple(f"{folder}/" for folder in _NOT_IN_BROWSER)
    return {
        f"nonokit/{name}": data
        for name, data in _files_in(PACKAGE).items()
        if not name.startswith(unused) and "libnonokit" not in name
    }


def _dependency_files() -> dict[str, bytes]:
    """Their source, and the licences that must go with it."""
    return {
        path.as_posix(): path.read_binary()
        for dependency in _DEPENDENCIES
        for path in sorted(installed_files(dependency) or ())
        if path.suffix == ".py" or path.name.startswith("LICENSE")
    }
