"""The site's binary parts, such as Pyodide and the core. Each is made once and kept."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path
from zipfile import ZipFile

from platformdirs import user_cache_dir

from nonokit.errors import NonogramError
from nonokit.extras import require

PYODIDE = "314.0.8"
CALAMINE = "0.12.0"
NUMPY = "2.6.0rc1"  # the first that is published for Pyodide
ONNX_RUNTIME = "1.31.1"
LIBHEIF = "1.23.7"
_WHEELS = "pyemscripten_2026_0_wasm32"  # the platform of that Pyodide
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_ONNX_FILES = ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm")
_HEIF_FILES = ("libheif-wasm/libheif-bundle.mjs", "libheif-wasm/LICENSE")
_UNUSED_IN_NUMPY = r"^numpy/(.*/)?(tests|include|random|fft|f2py|testing)/|\.(pyi|pxd|a)$"
_FLAGS = (
    "--target=wasm32-wasi -mexec-model=reactor -std=c++20 -O3 -DNDEBUG -msimd128"
    " -ffp-contract=off -fno-exceptions -fno-rtti -fvisibility=hidden -s -w -Wl,--export-dynamic"
)
PACKAGE = Path(__file__).parents[2]

Say = Callable[[str], None]


class SiteError(NonogramError):
    """The site cannot be built or served."""


def cache_folder() -> Path:
    return Path(os.environ.get("NONOKIT_CACHE") or user_cache_dir("nonokit", False)).absolute()


def pyodide_files(say: Say) -> list[Path]:
    note = f"Fetching Pyodide {PYODIDE} with npm (6 MB, once)..."
    return _from_npm("pyodide", PYODIDE, _PYODIDE_FILES, lambda: say(note))


def workbook_reader(say: Say) -> Path:
    """python-calamine, as its makers build it for Pyodide."""

    def fetch(scratch: Path) -> None:
        say("Fetching the page's reader of workbooks with pip (1 MB, once)...")
        _wheel("python-calamine", CALAMINE, scratch).rename(scratch / "workbooks.zip")

    return _cached(f"calamine-{CALAMINE}-{_WHEELS}", ("workbooks.zip",), fetch)[0]


def scanner_files(say: Say) -> list[Path]:
    """numpy, the runtime for the networks, the networks, and a decoder of HEIC with its licence."""

    def fetch_numpy(scratch: Path) -> None:
        say("Fetching numpy for the page's scanner with pip (5 MB, once)...")
        with (
            ZipFile(_wheel("numpy", NUMPY, scratch)) as wheel,
            ZipFile(scratch / "numpy.zip", "w") as slim,
        ):
            for member in wheel.infolist():
                if not re.search(_UNUSED_IN_NUMPY, member.filename):
                    slim.writestr(member, wheel.read(member))

    note = "Fetching {} for the page's scanner with npm (once)...".format
    return [
        *_cached(f"numpy-{NUMPY}-{_WHEELS}", ("numpy.zip",), fetch_numpy),
        *_from_npm("onnxruntime-web", ONNX_RUNTIME, _ONNX_FILES, lambda: say(note("ONNX Runtime"))),
        *_from_npm("libheif-js", LIBHEIF, _HEIF_FILES, lambda: say(note("libheif"))),
        *sorted((PACKAGE / "scanning" / "models").glob("*.onnx")),
    ]


def _from_npm(
    package: str, version: str, members: tuple[str, ...], announce: Callable[[], None]
) -> list[Path]:
    names = tuple(member.rpartition("/")[2] for member in members)

    def fetch(scratch: Path) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise SiteError(f"the first build fetches {package} with npm, so install Node.js first")
        announce()
        _run(f"npm could not fetch {package}", [npm, "pack", f"{package}@{version}"], scratch)
        with tarfile.open(scratch / f"{package}-{version}.tgz") as archive:
            for member, name in zip(members, names, strict=True):
                file = archive.extractfile(f"package/{member}")
                assert file
                (scratch / name).write_bytes(file.read())

    return _cached(f"{package}-{version}", names, fetch)


def _wheel(package: str, version: str, scratch: Path) -> Path:
    target = ["--platform", _WHEELS, "--python-version", "3.14", "--only-binary", ":all:"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", *target]
    _run(f"pip could not fetch {package}", [*pip, f"{package}=={version}"], scratch)
    return next(scratch.glob("*.whl"))


def core_module(say: Say) -> Path:
    source = core_source()
    digest = hashlib.sha256(_FLAGS.encode())
    for path in sorted(source.rglob("*.[ch]*")):
        digest.update(path.name.encode() + b"\0" + path.read_bytes())

    def compile_core(scratch: Path) -> None:
        require("ziglang", "web")
        say("Compiling the solver to WebAssembly (up to two minutes, once)...")
        zig = [sys.executable, "-m", "ziglang", "c++", *_FLAGS.split()]
        command = [*zig, f"-I{source}", str(source / "nonokit.cpp"), "-o", "nonokit.wasm"]
        _run("the solver did not compile", command, scratch)

    return _cached(f"core-{digest.hexdigest()[:16]}", ("nonokit.wasm",), compile_core)[0]


def core_source() -> Path:
    """The core's folder: inside the package in a wheel, and beside `src` in a checkout."""
    for folder in PACKAGE / "core", PACKAGE.parents[1] / "core":
        if (folder / "nonokit.cpp").is_file():
            return folder
    raise SiteError("the solver's source is missing, so install nonokit again")


def _cached(key: str, names: tuple[str, ...], make: Callable[[Path], None]) -> list[Path]:
    folder = cache_folder() / key
    paths = [folder / name for name in names]
    if not all(path.is_file() for path in paths):
        folder.mkdir(parents=True, exist_ok=True)
        # Each file arrives whole, so an interrupted or concurrent build spoils nothing.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            make(Path(scratch))
            for path in paths:
                Path(scratch, path.name).replace(path)
    return paths


def _run(failure: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = done.stderr.strip().splitlines()
        causes = [line.strip() for line in lines if "error" in line.lower()] or lines
        raise SiteError(f"{failure}: {'; '.join(causes[:3]) or f'exit code {done.returncode}'}")
