"""Capping the memory of processes that open what strangers upload, and giving memory back."""

import ctypes
import resource
from contextlib import suppress
from pathlib import Path


def cap_memory(megabytes: int) -> None:
    """Allow this much more than the process has now. Past it, allocations raise MemoryError.

    RLIMIT_DATA counts writable memory only. RLIMIT_AS would also count the 64 MB that glibc
    reserves, untouched, for every thread, and so would depend on the number of cores.
    """
    with suppress(OSError, ValueError):  # macOS has no /proc, and enforces no such limit.
        pages = int(Path("/proc/self/statm").read_text().split()[5])
        limit = pages * resource.getpagesize() + megabytes * 1_000_000
        resource.setrlimit(
            resource.RLIMIT_DATA, (limit, resource.getrlimit(resource.RLIMIT_DATA)[1])
        )


def resident_megabytes(pid: int) -> float:
    """Infinite where it cannot be told."""
    with suppress(OSError, ValueError):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6
    return float("inf")


def give_back_memory() -> None:
    """glibc keeps what is freed among blocks that are still in use, until it is asked."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def is_out_of_memory(error: BaseException) -> bool:
    """Libraries in C report it in their own ways."""
    signs = "Insufficient memory", "bad_alloc", "can't start new thread", "Cannot allocate memory"
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in signs)
