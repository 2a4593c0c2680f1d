"""Find the Cairo library."""

import ctypes
import os
import sys
from ctypes.util import find_library


def cairo_version() -> int:
    """Without the wait for CairoSVG. Raises `OSError` if the library is not found."""
    look_in_homebrew()
    name = "libcairo.so.2" if sys.platform == "linux" else find_library("cairo")
    return int(ctypes.CDLL(name or "libcairo-2.dll").cairo_version())


def look_in_homebrew() -> None:
    if sys.platform == "darwin":  # Python does not look there for libraries.
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib")
