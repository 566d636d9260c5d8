"""The packages that the builder fetches, each pinned by its version and its hash.

A hash is checked whenever its file is used, so a damaged cache is caught too.
"""

import hashlib
import sys
import tarfile
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from nonokit.web.builder.cache import Say, SiteError, cached, node_program, run_tool


class NpmPackage(NamedTuple):
    name: str
    version: str
    sha256: str

    def files(self, paths: Collection[str], say: Say) -> dict[str, bytes]:
        """Returns the files at these paths in the package, each under its own name."""
        wanted = {f"package/{path}" for path in paths}
        found = {}
        with tarfile.open(_archive(self, f"{self.name}-{self.version}.tgz", say)) as archive:
            for member in archive:
                if member.name in wanted and (file := archive.extractfile(member)):
                    found[Path(member.name).name] = file.read()
                if len(found) == len(wanted):
                    break
        return found

    def fetch(self, folder: Path) -> None:
        npm = node_program("npm", f"fetches {self.name}")
        command = [npm, "pack", "--ignore-scripts", f"{self.name}@{self.version}"]
        run_tool(f"npm could not fetch {self.name}", command, folder)


class Wheel(NamedTuple):
    name: str
    version: str
    sha256: str
    platform: str = "pyemscripten_2026_0_wasm32"
    """By default it is the platform of the site's Pyodide."""

    def path(self, say: Say) -> Path:
        return _archive(self, f"{self.name}-{self.version}.whl", say)

    def fetch(self, folder: Path) -> None:
        target = ["--platform", self.platform, "--python-version", "3.14", "--only-binary", ":all:"]
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", *target]
        run_tool(f"pip could not fetch {self.name}", [*pip, f"{self.name}=={self.version}"], folder)


ESBUILD = NpmPackage(
    "esbuild", "0.28.2", "e045f94c235c7adc50e77ba2a579c7bec41b496b6b47c3a7845f7c1e19959a88"
)
# The site relies on the experimental snapshots of this very version. After a change, run the
# tests in all three browsers.
PYODIDE = NpmPackage(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
CALAMINE = Wheel(
    "python-calamine", "0.12.0", "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603"
)
# This is the first version that is published for Pyodide.
NUMPY = Wheel(
    "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
ONNX_RUNTIME = NpmPackage(
    "onnxruntime-web", "1.31.1", "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c"
)
# ONNX Runtime's licence and notices are only in its wheels, and any platform's will do.
ONNX_RUNTIME_NOTICES = Wheel(
    "onnxruntime",
    ONNX_RUNTIME.version,
    "0a3998e18cb667ef54287556bd62291a788ed235723dd90c83b2294b24e71d81",
    "win_amd64",
)
LIBHEIF = NpmPackage(
    "libheif-js", "1.23.7", "58c805ba246597339c3d2bc11a3d76884d1c6bb0d483dbb996d003204d763d1a"
)
# This has the standard texts, for the parts whose own packages lack their licences.
LICENSE_TEXTS = NpmPackage(
    "spdx-license-list",
    "6.12.0",
    "54cc8d13086187333ca1457c8edaa06d9a412144f076aa7f7c1b59c4f3b0a1ef",
)


def checked(path: Path, hashes: Collection[str], name: str) -> Path:
    """Returns a cached file if it has one of these hashes. If not, it leaves the cache."""
    if hashlib.sha256(path.read_bytes()).hexdigest() not in hashes:
        path.unlink()
        raise SiteError(
            f"{name} does not match its pinned hash, so it was thrown away; build again to fetch"
            " it afresh, and if that fails too, check where npm and pip get their packages"
        )
    return path


def _archive(download: NpmPackage | Wheel, file_name: str, say: Say) -> Path:
    name = f"{download.name} {download.version}"

    def fetch(scratch: Path) -> None:
        say(f"Fetching {name} (once)...")
        download.fetch(scratch)
        fetched = next(scratch.glob(f"*{Path(file_name).suffix}"), None)
        if fetched is None:
            raise SiteError(f"{name} was asked for, but nothing came")
        fetched.replace(scratch / file_name)

    return checked(cached("downloads", [file_name], fetch)[0], [download.sha256], name)
