"""The folder in which the builder keeps what it has fetched or made, and how it runs a tool."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from platformdirs import user_cache_dir

from nonokit.errors import NonogramError

Say = Callable[[str], None]


class SiteError(NonogramError):
    """The site cannot be built or served."""


def cache_folder() -> Path:
    return Path(os.environ.get("NONOKIT_CACHE") or user_cache_dir("nonokit", False)).absolute()


def cached(key: str, names: Sequence[str], make: Callable[[Path], None]) -> list[Path]:
    """The named files. Unless they are kept under this key, `make` writes them into a folder."""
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


def digest(files: Mapping[str, bytes]) -> str:
    """A short name that changes whenever any of the files does."""
    hashed = hashlib.sha256()
    for name, data in sorted(files.items()):
        hashed.update(name.encode() + b"\0" + data)
    return hashed.hexdigest()[:12]


def node_program(name: str, purpose: str) -> str:
    """The path of `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise SiteError(f"the first build {purpose} with {name}, so install Node.js first")
    return path


def run_tool(failure: str, command: Sequence[str | Path], folder: Path) -> None:
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        causes = [line for line in lines if "error" in line.lower()] or lines
        raise SiteError(f"{failure}: {'; '.join(causes[:3]) or f'exit code {done.returncode}'}")
