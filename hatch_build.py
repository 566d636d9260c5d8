"""Compiles the core into the wheel, with the machine's C++ compiler or else with `ziglang`."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY = "libnonokit" + {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
# Without fused multiply-adds, every processor rounds the beliefs alike.
FLAGS = ["-std=c++20", "-O3", "-fPIC", "-shared", "-fvisibility=hidden", "-ffp-contract=off"]
FLAGS += ["-DNDEBUG"]  # The core's asserts are for its own tests.


def system_compiler() -> list[str] | None:
    """Returns the command in `CXX`, or else `c++`, if that is installed."""
    if sys.platform == "win32":
        return None  # MinGW's libraries need its DLLs at run time, and MSVC lacks vector types.
    command = shlex.split(os.environ.get("CXX", "c++"))
    return command if command and shutil.which(command[0]) else None


def zig_compiler() -> list[str]:
    # Left to itself, zig builds for this very processor, and the wheel would not travel.
    return [sys.executable, "-m", "ziglang", "c++", "-mcpu=baseline", "-s", "-w"]


class CoreHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if system_compiler() else ["ziglang>=0.14"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self._scratch = tempfile.TemporaryDirectory()
        # An editable install imports from the checkout, so its library must be there.
        folder = root / "src/nonokit/engine" if version == "editable" else Path(self._scratch.name)
        compiler = system_compiler() or zig_compiler()
        extra = shlex.split(os.environ.get("CXXFLAGS", ""))
        source, library = root / "core/nonokit.cpp", folder / LIBRARY
        subprocess.run(
            [*compiler, *FLAGS, f"-I{source.parent}", *extra, str(source), "-o", str(library)],
            check=True,
        )

        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["tag"] = f"py3-none-{platform}"
        build_data["pure_python"] = False
        if version != "editable":
            build_data["force_include"][str(library)] = f"nonokit/engine/{LIBRARY}"
            build_data["force_include"][str(root / "core")] = "nonokit/core"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
