"""The Celery app, on Redis or on a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast
from urllib.parse import quote

from celery import Celery
from redis.connection import parse_url

from worker.problems import GRACE_SECONDS, is_disk_full
from worker.settings import Settings
from worker.store.data_dir import subfolder
from worker.store.jobs import LANES, Lane

TASKS: dict[Lane, str] = {"short": "onematch.build", "long": "onematch.build_long"}
QUEUES: dict[Lane, str] = {"short": "onematch", "long": "onematch-long"}
_KNOWN_TO_KOMBU = (
    "socket_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "health_check_interval",
    "retry_on_timeout",
    "client_name",
)


class QueueUnavailable(Exception):
    pass


class _App(Celery):  # type: ignore[misc]
    """Celery would prefer CELERY_BROKER_URL, which may be meant for another program."""

    def connection_for_read(self, url: str | None = None, **more: Any) -> Any:
        return super().connection_for_read(self.conf.onematch_broker, **more)

    def connection_for_write(self, url: str | None = None, **more: Any) -> Any:
        return super().connection_for_write(self.conf.onematch_broker, **more)


def celery_app(settings: Settings) -> Any:
    app = _App("onematch", set_as_current=False)
    app.backend_cls = "disabled"  # whatever CELERY_RESULT_BACKEND says
    app.conf.update(
        onematch_settings=settings,
        imports=["worker.queue.task"],
        task_default_queue=QUEUES["short"],
        task_routes={TASKS[lane]: {"queue": QUEUES[lane]} for lane in LANES},
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_time_limit=settings.job_seconds + GRACE_SECONDS,
        accept_content=["json"],
    )
    if settings.redis_url:
        app.conf.update(_on_redis(settings.redis_url))
    else:
        folder = str(subfolder(settings.data_dir, "queue"))
        app.conf.onematch_broker = "filesystem://localhost//"
        app.conf.broker_transport = "worker.queue.folder_transport:Transport"
        app.conf.broker_transport_options = {
            "data_folder_in": folder,
            "data_folder_out": folder,
            "control_folder": str(subfolder(settings.data_dir, "queue-control")),
        }
    return app


def _on_redis(url: str) -> dict[str, Any]:
    """The address as redis-py reads it for rates and rooms. Kombu reads its query otherwise."""
    parts = parse_url(url)  # type: ignore[no-untyped-call]
    login = ":".join(quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    host = parts.get("host", "localhost")
    server = f"[{host}]" if ":" in host else host
    tls = {name: value for name, value in parts.items() if name.startswith("ssl_")}
    port, database = parts.get("port", 6379), parts.get("db", 0)
    return {
        "onematch_broker": f"redis://{login}@{server}:{port}/{database}",
        # By itself, Kombu would verify nothing.
        "broker_use_ssl": url.startswith("rediss://") and {"ssl_cert_reqs": "required"} | tls,
        "broker_transport_options": {
            # Without these, a frozen Redis holds a request for over a minute.
            "socket_timeout": 1,
            "socket_connect_timeout": 1,
            **{name: parts[name] for name in _KNOWN_TO_KOMBU if name in parts},
            # An acknowledgement that times out costs the worker a place for good. We need none,
            # as the janitor sends a lost job again.
            "ack_emulation": False,
        },
    }


def settings_of(app: Any) -> Settings:
    return cast(Settings, app.conf.onematch_settings)


class Queue:
    """The sending end."""

    def __init__(self, settings: Settings) -> None:
        self.app = celery_app(settings)

    def send(self, job_id: str, lane: Lane = "short") -> None:
        with self._connection() as connection:
            self.app.send_task(TASKS[lane], [job_id], connection=connection, ignore_result=True)

    def length(self, lane: Lane = "short") -> int:
        """How many messages no worker has taken yet."""
        with self._connection() as connection:
            return int(connection.default_channel.queue_declare(QUEUES[lane]).message_count)

    @contextmanager
    def _connection(self) -> Iterator[Any]:
        try:
            with self.app.connection_for_write() as connection:
                yield connection.ensure_connection(max_retries=0)
        except Exception as error:  # Kombu lets each transport's own errors through.
            if is_disk_full(error):
                raise
            raise QueueUnavailable from error
