"""Fetch the networks' weights from their publishers, and find them again."""

import errno
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from generator.basics.frozen import frozen
from generator.basics.reporting import Progress, ignore_progress
from generator.i18n import tr

FILE = "model.safetensors"
_PATIENCE_S = 5
_PARTIAL = ".partial-"
_PROXY_KINDS = "http", "https", "socks5", "socks5h"


class ModelsUnavailable(Exception):
    """Its message is a sentence that says why."""


@frozen
class Published:
    repository: str
    revision: str
    size: int
    sha256: str


DINO = Published(
    "facebook/dinov2-small",
    "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    88_249_960,
    "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
)
SAM = Published(
    "facebook/sam2.1-hiera-tiny",
    "de431c4043854a71d8101e17995dfe596bf101a5",
    155_908_064,
    "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7",
)


@frozen
class ModelFiles:
    dino: Path
    sam: Path


def find_model_files(folder: Path | None) -> ModelFiles | None:
    """What was fetched earlier, judged by size alone. `folder` None is the hub's cache."""
    paths = {source: _place(source, folder) for source in (DINO, SAM)}
    try:
        whole = all(path.stat().st_size == source.size for source, path in paths.items())
    except OSError:
        return None
    return ModelFiles(paths[DINO], paths[SAM]) if whole else None


def fetch_model_files(folder: Path | None, on_progress: Progress = ignore_progress) -> ModelFiles:
    """Check what is there, and download what is missing or damaged. Progress runs from 0 to 1."""
    total, done, furthest = DINO.size + SAM.size, 0, 0.0

    def on_bytes(size: float) -> None:
        nonlocal furthest  # The hub may count bytes received and bytes written, or start again.
        furthest = max(furthest, done + size)
        on_progress(furthest / total)

    for source in (DINO, SAM):
        path = _place(source, folder)
        if not _is_intact(path, source):
            _download(source, folder, on_bytes)
            require_intact(path, source)
        on_bytes(source.size)
        done += source.size
    return ModelFiles(_place(DINO, folder), _place(SAM, folder))


def require_intact(path: Path, source: Published) -> None:
    """A damaged file is removed, so that it is no longer found, and is fetched again."""
    if not _is_intact(path, source):
        with suppress(OSError):
            _remove(path)
        raise ModelsUnavailable(
            tr(
                "The download of the photo model {model} is damaged, so it must be fetched again.",
                model=source.repository,
            )
        )


def _hub_cache() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def _place(source: Published, folder: Path | None) -> Path:
    """A chosen folder holds plain files: the links in the hub's cache seldom survive a copy."""
    name = source.repository.replace("/", "--")
    if folder is not None:
        return folder / name / FILE
    return _hub_cache() / f"models--{name}" / "snapshots" / source.revision / FILE


def _is_intact(path: Path, source: Published) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == source.sha256
    except OSError:
        return False


def _remove(path: Path) -> None:
    if path.is_file():
        path.resolve().unlink()  # The hub's cache links to its files.
        path.unlink(missing_ok=True)


def _download(source: Published, folder: Path | None, on_bytes: Callable[[float], None]) -> None:
    """Into a folder of its own, which goes at the exit or, after a kill, at the next download."""
    from filelock import FileLock

    path, root = _place(source, folder), folder or _hub_cache()
    try:
        (root / ".locks").mkdir(parents=True, exist_ok=True)
        with FileLock(root / ".locks" / "onematch.lock"):
            if _is_intact(path, source):  # Another process has fetched it meanwhile.
                return
            _remove(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            for left_behind in path.parent.glob(f"{_PARTIAL}*"):
                shutil.rmtree(left_behind, ignore_errors=True)
            with tempfile.TemporaryDirectory(
                prefix=_PARTIAL, dir=path.parent, ignore_cleanup_errors=True
            ) as partial:
                _from_the_hub(source, Path(partial), root, on_bytes).replace(path)
    except OSError as error:
        raise ModelsUnavailable(_not_saved(error, root)) from error


def _from_the_hub(
    source: Published, into: Path, root: Path, on_bytes: Callable[[float], None]
) -> Path:
    import huggingface_hub as hub
    from huggingface_hub import constants

    # Not by its variable, which is read too early in a program that has loaded it already.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    address = hub.hf_hub_url(source.repository, FILE, revision=source.revision)
    try:
        # The download itself would retry for a long while where there is no network.
        hub.get_hf_file_metadata(address, token=False, timeout=_PATIENCE_S)
        hub.hf_hub_download(
            source.repository,
            FILE,
            revision=source.revision,
            token=False,  # The models are public, so the user's saved token stays at home.
            cache_dir=into,  # or it would copy from the hub's cache, damage and all
            local_dir=into,
            tqdm_class=_silent_bar(lambda size: on_bytes(min(size, source.size))),
        )
    except Exception as error:  # Its HTTP client, and so its errors, change between versions.
        raise ModelsUnavailable(_why(error, source, root, address)) from error
    return into / FILE


def _host(address: str) -> str:
    """Without the password that a mirror's or a proxy's address may hold."""
    return address.partition("://")[2].rpartition("@")[2].partition("/")[0]


def _why(error: Exception, source: Published, folder: Path, address: str) -> str:
    from huggingface_hub.errors import OfflineModeIsEnabled

    hub = _host(address)
    if isinstance(error, OfflineModeIsEnabled):
        usual = "HF_HUB_OFFLINE"
        return tr(
            "The photo model {model} was not fetched, because {setting} forbids downloads.",
            model=source.repository,
            setting=usual if os.environ.get(usual) else "TRANSFORMERS_OFFLINE",
        )
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return tr(
            "The photo model {model} could not be fetched, because {host} refused it "
            "(HTTP {status}).",
            model=source.repository,
            host=hub,
            status=status,
        )
    if isinstance(error, PermissionError) or _is_disk_full(error):
        return _not_saved(error, folder)
    return _why_unreached(source, address)


def _why_unreached(source: Published, address: str) -> str:
    from urllib.request import getproxies, proxy_bypass

    proxies = {
        scheme: proxy if "://" in proxy else f"http://{proxy}"
        for scheme, proxy in getproxies().items()
        if scheme in ("http", "https", "all")
    }
    for scheme, proxy in proxies.items():  # The client refuses any such, even one it would not use.
        if proxy.partition("://")[0].lower() not in _PROXY_KINDS:
            return tr(
                "The photo model {model} could not be fetched, because the proxy in {setting} "
                "must start with http://, https:// or socks5://.",
                model=source.repository,
                setting=scheme.upper() + "_PROXY",
            )
    used = proxies.get(urlsplit(address).scheme) or proxies.get("all")
    if used and not proxy_bypass(_host(address)):
        return tr(
            "The photo model {model} could not be fetched, because {host} cannot be reached "
            "through the proxy {proxy}.",
            model=source.repository,
            host=_host(address),
            proxy=_host(used),
        )
    return tr(
        "The photo model {model} could not be fetched, because {host} cannot be reached.",
        model=source.repository,
        host=_host(address),
    )


def _is_disk_full(error: Exception) -> bool:
    return getattr(error, "errno", None) == errno.ENOSPC


def _not_saved(error: Exception, folder: Path) -> str:
    if _is_disk_full(error):
        return tr(
            "The photo models cannot be saved, because the disk that holds {folder} is full.",
            folder=folder,
        )
    return tr(
        "The photo models cannot be saved, because {folder} cannot be written to.", folder=folder
    )


def _silent_bar(on_bytes: Callable[[float], None]) -> Any:
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            self.received = options.get("initial", 0)
            super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.received += n or 0
            on_bytes(self.received)

    return Bar
