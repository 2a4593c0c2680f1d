"""Compiles the packer's inner loops whenever a wheel is built, and so at every install.

`python hatch_build.py` compiles them for a checkout without installing it.
"""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

ROOT = Path(__file__).parent
LIBRARY: Path = runpy.run_path(str(ROOT / "generator/layout/native/naming.py"))["library_path"]()

# With no fused multiply-add, and no fast-math, every compiler rounds alike.
FLAGS = ["-std=c11", "-O3", "-ffp-contract=off", "-fno-math-errno", "-shared", "-fPIC"]
ZIG_WHEEL = "ziglang>=0.14,<0.18"
# Zig would otherwise use all that this processor can do, and an image may run on another.
ZIG = [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline", "-s"]


class CompileError(Exception):
    pass


def forbids_programs(folder: Path | str) -> bool:
    """Whether it is mounted `noexec`. Then no library loads from it either."""
    return hasattr(os, "ST_NOEXEC") and bool(os.statvfs(folder).f_flag & os.ST_NOEXEC)


def scratch_folder() -> TemporaryDirectory[str]:
    """One that a library can be loaded from, if there is any."""
    for parent in gettempdir(), ROOT, sys.prefix, os.path.expanduser("~"):  # noqa: PTH111
        with suppress(OSError):
            if not forbids_programs(parent):
                return TemporaryDirectory(prefix=".onematch-", dir=parent)
    return TemporaryDirectory()


def compile_with(compiler: list[str], folder: Path) -> Path:
    """The library, in `folder`, once it is seen to load into this Python."""
    library, sources = folder / LIBRARY.name, sorted(LIBRARY.parent.glob("[a-z]*.c"))
    compiling = [*compiler, *FLAGS, *map(str, sources), "-o", str(library), "-lm"]
    loading = [sys.executable, "-c", "import ctypes, sys; ctypes.CDLL(sys.argv[1])", str(library)]
    if forbids_programs(folder):
        loading = [sys.executable, "-c", "import sys; open(sys.argv[1]).close()", str(library)]
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(folder / "cache"))
    for command in compiling, loading:
        try:
            done = subprocess.run(command, env=os.environ | caches, capture_output=True)
        except OSError as error:
            raise CompileError(f"{compiler[0]}: {error}") from error
        if done.returncode:
            raise CompileError(f"{shlex.join(command)}\n{done.stderr.decode(errors='replace')}")
    return library


def compile_with_any(compilers: list[list[str]], folder: Path) -> Path:
    failures = []
    for compiler in compilers:
        try:
            return compile_with(compiler, folder)
        except CompileError as failure:
            failures.append(str(failure))
    advice = "The packer could not be compiled. Install GCC or Clang, or name one in CC."
    if forbids_programs(gettempdir()):
        advice += (
            f" The fetched compiler cannot run in {gettempdir()}, which is mounted noexec."
            " To use it, set TMPDIR to another folder."
        )
    raise CompileError("\n".join([*failures, advice]))


def system_compilers() -> list[list[str]]:
    named = shlex.split(os.environ.get("CC", ""), posix=os.name == "posix")
    return [named] if named else [["cc"], ["gcc"], ["clang"]]


def keep_beside_sources(library: Path) -> None:
    # By renaming, since a running process may have the earlier file in its memory.
    Path(shutil.copy(library, LIBRARY.with_suffix(f".{os.getpid()}.bin"))).replace(LIBRARY)
    for outdated in set(LIBRARY.parent.glob("loops-????????.bin")) - {LIBRARY}:
        with suppress(OSError):  # Windows refuses while it is in use.
            outdated.unlink()


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        """A compiler from PyPI, only where the system has none that works."""
        with scratch_folder() as folder, suppress(CompileError):
            compile_with_any(system_compilers(), Path(folder))
            return []
        return [ZIG_WHEEL]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = scratch_folder()
        library = compile_with_any([*system_compilers(), ZIG], Path(self._scratch.name))
        if version == "editable":
            keep_beside_sources(library)
            return
        # Python started in the checkout imports it, and not the installed copy.
        with suppress(OSError):
            keep_beside_sources(library)
        build_data["force_include"][str(library)] = LIBRARY.relative_to(ROOT).as_posix()
        # Loaded by ctypes, it suits any Python 3. Nothing has checked it against manylinux's rules.
        platform = next(tag for tag in platform_tags() if not tag.startswith(("many", "musl")))
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


if __name__ == "__main__":
    with scratch_folder() as scratch:
        keep_beside_sources(compile_with_any([*system_compilers(), ZIG], Path(scratch)))
