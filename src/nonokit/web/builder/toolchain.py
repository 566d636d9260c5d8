"""The tools and binary parts that the builder unpacks or compiles. Each is made once and kept."""

import json
import re
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

from nonokit.extras import require
from nonokit.web.builder.cache import Say, SiteError, cached, digest, node_program, run_tool
from nonokit.web.builder.downloads import ESBUILD, LIBHEIF, NUMPY, ONNX_RUNTIME, PYODIDE, checked

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_ONNX_FILES = ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm")
_HEIF_FILES = ("libheif-wasm/libheif-bundle.mjs",)
_UNUSED_IN_NUMPY = r"^numpy/(.*/)?(tests|include|random|fft|f2py|testing)/|\.(pyi|pxd|a)$"
_FLAGS = (
    "--target=wasm32-wasi -mexec-model=reactor -std=c++20 -O3 -DNDEBUG -msimd128"
    " -ffp-contract=off -fno-exceptions -fno-rtti -fvisibility=hidden -s -w -Wl,--export-dynamic"
)
PACKAGE = Path(__file__).parents[2]


def esbuild(say: Say) -> Path:
    """The bundler is a native program, so once it has been fetched it needs no Node.js."""
    name = "esbuild.exe" if sys.platform == "win32" else "esbuild"
    # The pinned package has no program, but it has the hash of the one for each platform.
    manifest = json.loads(ESBUILD.files(["package.json"], say)["package.json"])

    def fetch(scratch: Path) -> None:
        npm = node_program("npm", "fetches esbuild")
        say("Fetching esbuild's program for this machine (once)...")
        # npm picks the package that holds the program for this platform.
        options = ["--prefix", ".", "--ignore-scripts", "--include=optional", "--no-audit"]
        command = [npm, "install", *options, f"esbuild@{ESBUILD.version}"]
        run_tool("npm could not fetch esbuild", command, scratch)
        program = next(scratch.glob(f"node_modules/@esbuild/**/{name}"), None)
        if program is None:
            raise SiteError("npm has no esbuild for this kind of machine")
        program.rename(scratch / name)

    (program,) = cached(f"esbuild-{ESBUILD.version}-{sysconfig.get_platform()}", [name], fetch)
    return checked(program, manifest["esbuild.binaryHashes"].values(), "esbuild's program")


def pyodide_files(say: Say) -> dict[str, bytes]:
    return PYODIDE.files(_PYODIDE_FILES, say)


def scanner_files(say: Say) -> dict[str, bytes]:
    """numpy, the runtime for the networks, the networks, and a decoder of HEIC."""

    def slim_numpy(scratch: Path) -> None:
        with ZipFile(NUMPY.path(say)) as wheel, ZipFile(scratch / "numpy.zip", "w") as slim:
            for member in wheel.infolist():
                if not re.search(_UNUSED_IN_NUMPY, member.filename):
                    slim.writestr(member, wheel.read(member))

    paths = cached(f"numpy-{NUMPY.sha256[:12]}", ["numpy.zip"], slim_numpy)
    paths += sorted((PACKAGE / "scanning" / "models").glob("*.onnx"))
    files = {path.name: path.read_bytes() for path in paths}
    return files | ONNX_RUNTIME.files(_ONNX_FILES, say) | LIBHEIF.files(_HEIF_FILES, say)


def core_module(say: Say) -> Path:
    source = core_source()
    files = {
        path.relative_to(source).as_posix(): path.read_bytes() for path in source.rglob("*.[ch]*")
    }
    key = f"core-{digest(files | {'flags': _FLAGS.encode()})}"

    def compile_core(scratch: Path) -> None:
        require("ziglang", "web")
        say("Compiling the solver to WebAssembly (up to two minutes, once)...")
        zig = [sys.executable, "-m", "ziglang", "c++", *_FLAGS.split()]
        command = [*zig, f"-I{source}", str(source / "nonokit.cpp"), "-o", "nonokit.wasm"]
        run_tool("the solver did not compile", command, scratch)

    return cached(key, ("nonokit.wasm",), compile_core)[0]


def core_source() -> Path:
    """The core's folder: inside the package in a wheel, and beside `src` in a checkout."""
    for folder in PACKAGE / "core", PACKAGE.parents[1] / "core":
        if (folder / "nonokit.cpp").is_file():
            return folder
    raise SiteError("the solver's source is missing, so install nonokit again")
