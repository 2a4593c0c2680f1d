"""Compiling the packer. test_wheel.py installs the result."""

import os
import subprocess
import sys

import pytest

import hatch_build
from generator.layout import native
from generator.options import SetupError


def needs():
    return hatch_build.CompileHook("", {}, None, None, "", "wheel").dependencies()


@pytest.mark.parametrize("compiler", ["no-such-compiler", "false", "true"])
def test_a_compiler_is_fetched_where_none_gives_a_library(compiler, monkeypatch):
    monkeypatch.setenv("CC", compiler)
    assert needs() == [hatch_build.ZIG_WHEEL]


def test_none_is_fetched_where_one_works(monkeypatch):
    monkeypatch.setattr(hatch_build, "compile_with", lambda _, folder: folder)
    assert needs() == []


def test_a_missing_library_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setattr(native, "library_path", lambda: tmp_path / "loops.bin")
    with pytest.raises(SetupError, match="Install Onematch again"):
        native._library.__wrapped__()


def test_it_compiles_where_the_temporary_folder_is_noexec(tmp_path):
    mounted = ["unshare", "--mount", "--map-root-user", "sh", "-c"]
    mounted += ['mount -t tmpfs -o noexec tmpfs "$TMPDIR" && "$@"', "sh"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    if sys.platform != "linux" or subprocess.run([*mounted, "true"], env=env).returncode:
        pytest.skip("This system lets nobody mount a folder of their own.")
    script = "from tests.test_hatch_build import needs; print(needs())"
    done = subprocess.run([*mounted, sys.executable, "-c", script], env=env, capture_output=True)
    assert done.stdout == b"[]\n", done.stderr
