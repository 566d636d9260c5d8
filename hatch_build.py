"""Compiles the core into the wheel, with the machine's C++ compiler or else with `ziglang`."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import mac_platforms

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


class Target(NamedTuple):
    tag: str
    """The platform in the wheel's name."""
    flags: list[str]
    """What the compiler must be told, so that the tag is true of the library."""


def target(is_zig: bool) -> Target:
    if sys.platform == "darwin":
        return mac_target(is_zig)
    return Target(re.sub("[-.]", "_", sysconfig.get_platform()), [])


def mac_target(is_zig: bool) -> Target:
    """This Mac, unless `MACOSX_DEPLOYMENT_TARGET` or `ARCHFLAGS` asks for others.

    Python's own platform would not do. It names the systems that Python was built for, which may
    be older than this one, or of two architectures.
    """
    chosen = re.findall(r"-arch\s+(\S+)", os.environ.get("ARCHFLAGS", ""))
    architectures = sorted(set(chosen)) or [platform.machine()]
    major, minor = oldest_macos()
    if architectures == ["arm64"]:
        major, minor = max((major, minor), (11, 0))  # No earlier macOS runs on Arm.
    is_universal = architectures == ["arm64", "x86_64"]
    tag = f"macosx_{major}_{minor}_{'universal2' if is_universal else architectures[0]}"
    if not is_zig:
        flags = [flag for architecture in architectures for flag in ("-arch", architecture)]
        return Target(tag, [*flags, f"-mmacosx-version-min={major}.{minor}"])
    if is_universal:
        raise ValueError("ARCHFLAGS names two architectures, which needs Apple's compiler")
    processor = architectures[0].replace("arm64", "aarch64")
    return Target(tag, ["-target", f"{processor}-macos.{major}.{minor}"])


def oldest_macos() -> tuple[int, int]:
    """The first version on which the library is to run."""
    # pip's best tag has the system's true version, which `platform.mac_ver` may give as 10.16.
    version = os.environ.get("MACOSX_DEPLOYMENT_TARGET") or next(mac_platforms())
    major, minor, *_ = map(int, [*re.findall(r"\d+", version), "0"])
    # Since macOS 11, pip accepts only tags whose second number is 0.
    return major, (0 if major >= 11 else minor)


class CoreHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if system_compiler() else ["ziglang>=0.14"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self._scratch = tempfile.TemporaryDirectory()
        # An editable install imports from the checkout, so its library must be there.
        folder = root / "src/nonokit/engine" if version == "editable" else Path(self._scratch.name)
        compiler = system_compiler() or zig_compiler()
        tag, target_flags = target(is_zig=not system_compiler())
        extra = [*shlex.split(os.environ.get("CXXFLAGS", "")), *target_flags]
        source, library = root / "core/nonokit.cpp", folder / LIBRARY
        subprocess.run(
            [*compiler, *FLAGS, f"-I{source.parent}", *extra, str(source), "-o", str(library)],
            check=True,
        )

        build_data["tag"] = f"py3-none-{tag}"
        build_data["pure_python"] = False
        if version != "editable":
            build_data["force_include"][str(library)] = f"nonokit/engine/{LIBRARY}"
            build_data["force_include"][str(root / "core")] = "nonokit/core"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
